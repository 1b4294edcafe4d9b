"""Prepare a chapter for the site, and describe its cells to the page's scripts."""

import ast
import itertools
import re
from dataclasses import asdict
from typing import Any

from nbformat import NotebookNode

import gapviz
from gapcourse.cells.dependencies import with_dependencies

from .in_browser.explorer import draw
from .in_browser.outputs import as_html
from .wording import reword

# Our source listings need IPython, and the digits come with scikit-learn.
NOT_IN_A_BROWSER = re.compile(r"show_source\(|digits\(|^(from|import) (pandas|sklearn)", re.M)
EXPLORER = re.compile(r"gv\.gap_explorer(\([\w=., ]*\))")


def is_live(cell: NotebookNode) -> bool:
    """Whether the reader can edit and run it on the page."""
    outputs = cell.get("outputs", [])
    has_a_picture = any("image/png" in output.get("data", {}) for output in outputs)
    shows_something = bool(outputs) or ".prove(" in cell.source
    return shows_something and not has_a_picture and not NOT_IN_A_BROWSER.search(cell.source)


def _explorer(source: str) -> dict[str, Any] | None:
    """Its sliders are those of the notebook's picture."""
    if not (call := EXPLORER.fullmatch(source)):
        return None
    picture = eval(f"picture{call[1]}", {"picture": gapviz.gap_explorer.draw})
    sliders = picture.controls
    return {
        "sliders": [*map(asdict, sliders)],
        "start": draw(*(slider.value for slider in sliders)),
    }


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def described_cells(notebook: NotebookNode) -> list[dict[str, Any]]:
    cells = _code_cells(notebook)
    sources = [cell.source for cell in cells]
    return [
        {
            "id": cell.id,
            "source": cell.source,
            "dependencies": [cells[n].id for n in with_dependencies(sources, {place})[:-1]],
            "isLive": is_live(cell),
            "explorer": _explorer(cell.source),
        }
        for place, cell in enumerate(cells)
    ]


def _before_the_blanks(source: str) -> str:
    first = next(
        statement for statement in ast.parse(source).body if "..." in ast.unparse(statement)
    )
    return "".join(source.splitlines(keepends=True)[: first.lineno - 1])


def _complete_solutions(notebook: NotebookNode) -> None:
    """A solution does not repeat its exercise's givens. Here it must, to be pasted over the cell."""
    for exercise, solution in itertools.pairwise(notebook.cells):
        if "exercise" in exercise.metadata.get("tags", []) and "Setting(" in exercise.source:
            before, fence, code = solution.source.rpartition("```python\n")
            solution.source = before + fence + _before_the_blanks(exercise.source) + code


def prepare(notebook: NotebookNode) -> None:
    reword(notebook)
    _complete_solutions(notebook)
    for cell in _code_cells(notebook):
        cell.metadata.tags = [*cell.metadata.get("tags", []), f"id-{cell.id}"]
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.tags.append("hide-input")
        if is_live(cell):  # so that it looks the same before and after it is run
            html = "".join(map(as_html, cell.outputs))
            shown = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
            cell.outputs = [NotebookNode(shown)]
        elif cell.outputs and not (EXPLORER.fullmatch(cell.source) or "show_source" in cell.source):
            cell.metadata.tags.append("lab-only")
