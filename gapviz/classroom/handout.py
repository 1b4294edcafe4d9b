"""Notebooks without their hints and solutions, and how to tell a folder of them."""

import re
from collections.abc import Container, Sequence
from pathlib import Path

import nbformat

from ..copies import HANDOUT_RECORD, RECORD
from ..release import chapter_files
from .notebook_files import code_cells, exercises_in, notebooks_in, saved_verdicts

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


def _unfolded(text: str) -> str:
    """Without any <details>, from the innermost out. One that is never closed runs to the end."""
    innermost = r"(?is)<details(?:(?!<details).)*?(?:</details>|\Z)"
    while re.search(innermost, text):
        text = re.sub(innermost, "", text)
    return re.sub(r" Hints and a solution are folded[^.]*\.", "", text)


def _require_blanks(file: Path, cells: Sequence[nbformat.NotebookNode]) -> None:
    """Before each call of `grade`, a `...` must stand for the answer."""
    since_the_last = ""
    for cell in (it for it in cells if it.cell_type == "code"):
        since_the_last += cell.source
        is_right = "right" in dict(saved_verdicts(cell)).values()
        if names := exercises_in([cell.source]):
            if is_right or "..." not in since_the_last:
                raise ValueError(
                    f"{file} seems to hold an answer to {names[0]}. Give that cell the tag "
                    "'solution', or put ... in the answer's place, run it and save."
                )
            since_the_last = ""


def _handout(file: Path, included: Container[str]) -> bytes:
    code_cells(file)  # refuses what is no notebook
    notebook = nbformat.reads(file.read_text(encoding="utf-8-sig"), as_version=4)
    notebook.metadata[MARK] = True
    is_tagged = lambda cell: "solution" in str(cell.metadata.get("tags")).lower()
    cells = [cell for cell in notebook.cells if not is_tagged(cell)]
    _require_blanks(file, cells)
    keep_if_included = lambda link: link[0] if link[2] in included else link[1]
    for cell in cells:
        if cell.cell_type == "markdown":
            links = r"\[([^\[\]]+)\]\(([\w-]+\.ipynb)\)"
            cell.source = re.sub(links, keep_if_included, _unfolded(cell.source))
        elif "add_exercise(" in cell.source:
            cell.metadata["jupyter"] = {"source_hidden": True}
    notebook.cells = [cell for cell in cells if cell.source.strip()]
    if file not in chapter_files():
        _clear_its_run(notebook)
    return nbformat.writes(notebook).encode()


def _clear_its_run(notebook: nbformat.NotebookNode) -> None:
    """A lecturer's outputs may come from the solution."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.get("language_info", {}).pop("version", None)
    for cell in (it for it in notebook.cells if it.cell_type == "code"):
        cell.update(outputs=[], execution_count=None)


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
