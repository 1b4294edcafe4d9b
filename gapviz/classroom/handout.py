"""Notebooks without their hints and solutions, and how to tell a folder of them."""

import re
from collections.abc import Container, Sequence
from pathlib import Path

import nbformat

from ..copies import HANDOUT_RECORD, RECORD
from ..release import chapter_files
from .notebook_files import code_cells, notebooks_in, saved_verdicts

MARK = "gapviz-handout"  # in a notebook's metadata, so that it survives being mailed


def _source(wanted: str) -> Path:
    """A chapter by its number, or a notebook of the lecturer's own."""
    if not wanted.isdecimal():
        if Path(wanted).suffix != ".ipynb":
            raise ValueError(f"{wanted} is neither a chapter's number nor a file ending in .ipynb.")
        return Path(wanted)
    chapters = {int(file.name[:2]): file for file in chapter_files()}
    if int(wanted) not in chapters:
        raise ValueError(f"There is no chapter {wanted}. They run from 0 to {max(chapters)}.")
    return chapters[int(wanted)]


def _is_a_solution(cell: nbformat.NotebookNode) -> bool:
    return "solution" in cell.metadata.get("tags", []) or cell.source.lstrip().startswith(
        "<details"
    )


def _handout(file: Path, included: Container[str]) -> bytes:
    code_cells(file)  # refuses what is no notebook
    notebook = nbformat.reads(file.read_text(encoding="utf-8-sig"), as_version=4)
    notebook.metadata[MARK] = True
    notebook.cells = [cell for cell in notebook.cells if not _is_a_solution(cell)]
    keep_if_included = lambda link: link[0] if link[2] in included else link[1]
    for cell in notebook.cells:
        for name in (name for name, status in saved_verdicts(cell) if status == "right"):
            raise ValueError(
                f"{file} shows a right answer to {name}. Give that cell the tag 'solution', "
                "or put the ... back, run it and save."
            )
        if cell.cell_type == "markdown":
            text = re.sub(r" Hints and a solution are folded[^.]*\.", "", cell.source)
            cell.source = re.sub(r"\[([^\[\]]+)\]\(([\w-]+\.ipynb)\)", keep_if_included, text)
        elif "add_exercise(" in cell.source:
            cell.metadata["jupyter"] = {"source_hidden": True}
    return nbformat.writes(notebook).encode()


def handouts(wanted: Sequence[str]) -> dict[str, bytes]:
    """The files, by name. Links to any other notebook become plain text."""
    chosen: dict[str, Path] = {}
    for file in map(_source, wanted):
        if chosen.setdefault(file.name, file) != file:
            raise ValueError(f"Two of the notebooks are called {file.name}. Rename one.")
    return {name: _handout(file, chosen) for name, file in chosen.items()}


def _contents(folder: Path) -> dict[str, bytes]:
    """As bytes, so that a damaged notebook counts too."""
    return {file.name: file.read_bytes() for file in notebooks_in(folder) if file.is_file()}


def holds_a_handout(folder: Path) -> bool:
    """Those of format 1 have no mark, but they have exercises and no solutions."""
    if (folder / RECORD).exists():
        return False
    return (folder / HANDOUT_RECORD).exists() or any(
        MARK.encode() in it or (b'"exercise"' in it and b'"solution"' not in it)
        for it in _contents(folder).values()
    )


def require_no_solutions(folder: Path) -> None:
    """Students would get whatever else is in the folder."""
    full = [
        name for name, it in _contents(folder).items() if re.search(rb'"solution"|<details', it)
    ]
    if full or (folder / RECORD).exists():
        what = f"solutions, in {full[0]}" if full else "a copy of the course"
        raise ValueError(f"{folder} holds {what}. Nothing was written. Name a new folder.")
