"""Chapters without their hints and solutions."""

import re
from collections.abc import Sequence

import nbformat

from .release import chapter_files


def handouts(numbers: Sequence[int]) -> dict[str, bytes]:
    """The files of these chapters, by name. Links to any other chapter become plain text."""
    chapters = {int(file.name[:2]): file for file in chapter_files()}
    if missing := set(numbers) - chapters.keys():
        raise ValueError(f"There is no chapter {min(missing)}. They run from 0 to {max(chapters)}.")
    chosen = {chapters[number].name: chapters[number] for number in sorted(numbers)}
    keep_if_included = lambda link: link[0] if link[2] in chosen else link[1]
    files = {}
    for name, file in chosen.items():
        notebook = nbformat.read(file, as_version=4)
        notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
        for cell in notebook.cells:
            cell.source = re.sub(r" A hint and a solution are folded[^.]*\.", "", cell.source)
            cell.source = re.sub(
                r"\[([^\[\]]+)\]\(([\w-]+\.ipynb)\)", keep_if_included, cell.source
            )
        files[name] = nbformat.writes(notebook).encode()
    return files
