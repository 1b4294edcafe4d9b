"""Notebooks without their hints and solutions."""

import re
from collections.abc import Container, Sequence
from pathlib import Path
from urllib.parse import unquote

import nbformat

from ..cells.reading import code_cells
from ..release import COURSE, LOOK_IT_UP, TOUR, notebook_files
from .checks import adds_a_check, origin_of, require_distinct_names
from .folders import MARK, ORIGIN
from .readiness import require_ready
from .sealing import has_tag, seal

NAMED = {"tour": TOUR, "look-it-up": LOOK_IT_UP}
CHINESE_SUMMARY = '<details class="gapviz-chinese">'  # the one fold that gives nothing away


def _source(wanted: str) -> Path:
    """A chapter by its number, the tour or the glossary by its name, or a lecturer's notebook."""
    if wanted in NAMED:
        return COURSE / NAMED[wanted]
    if not wanted.isdecimal():
        if Path(wanted).suffix != ".ipynb":
            raise ValueError(
                f"{wanted} is neither a chapter's number nor a file ending in .ipynb. "
                f"The course also has {' and '.join(NAMED)}."
            )
        return Path(wanted)
    numbered = (file for file in notebook_files() if file.name not in NAMED.values())
    chapters = {int(file.name[:2]): file for file in numbered}
    if int(wanted) not in chapters:
        raise ValueError(f"There is no chapter {wanted}. They run from 0 to {max(chapters)}.")
    return chapters[int(wanted)]


def _unfolded(file: Path, text: str) -> str:
    """Without any <details>, from the innermost out."""
    innermost = r"(?is)<details(?:(?!<details).)*?</details>"
    while re.search(innermost, text):
        text = re.sub(innermost, "", text)
    if re.search("(?i)</?details", text):
        raise ValueError(f"In {file}, each <details> must be closed in its own cell.")
    return text


def _handout(file: Path, included: Container[str], folder: Path) -> bytes:
    code_cells(file)  # refuses what is no notebook
    notebook = nbformat.reads(file.read_text(encoding="utf-8-sig"), as_version=4)
    notebook.metadata[MARK] = True
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if any(adds_a_check(cell.source) for cell in code):
        seal(file, code)
        notebook.metadata[ORIGIN] = origin_of(file, folder)
    cells = [cell for cell in notebook.cells if not has_tag(cell, "solution")]
    keep_if_included = lambda link: link[0] if link[2] in included else link[1]
    for cell in cells:
        if cell.cell_type == "markdown" and not cell.source.startswith(CHINESE_SUMMARY):
            links = r"\[([^\[\]]+)\]\(([\w-]+\.ipynb)\)"
            cell.source = re.sub(links, keep_if_included, _unfolded(file, cell.source))
            for name in list(cell.get("attachments", ())):
                if name not in unquote(cell.source):
                    del cell.attachments[name]
    notebook.cells = [cell for cell in cells if cell.source.strip()]
    if file not in notebook_files():
        require_ready(file, code)
        _clear_its_run(notebook)
    return nbformat.writes(notebook).encode()


def _clear_its_run(notebook: nbformat.NotebookNode) -> None:
    """A lecturer's outputs may come from the solution."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)


def handouts(wanted: Sequence[str], folder: Path) -> dict[str, bytes]:
    """The files for this folder, by name. Links to any other notebook become plain text."""
    chosen: dict[str, Path] = {}
    for file in map(_source, wanted):
        if chosen.setdefault(file.name, file) != file:
            raise ValueError(f"Two of the notebooks are called {file.name}. Rename one.")
    require_distinct_names(chosen.values())
    return {name: _handout(file, chosen, folder) for name, file in chosen.items()}
