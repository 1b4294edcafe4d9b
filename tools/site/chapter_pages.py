"""Prepare a chapter for the site, and describe its cells to the page's scripts."""

import ast
import itertools
import re
from dataclasses import asdict
from typing import Any

from nbformat import NotebookNode

import gapviz
from gapcourse.cells.dependencies import with_dependencies
from gapviz.showing.picture import View

from .in_browser.explorer import draw
from .in_browser.outputs import as_html
from .stills import html_output, is_still

# Our source listings need IPython, and the digits come with scikit-learn.
NOT_IN_A_BROWSER = re.compile(r"show_source\(|digits\(|^(from|import) (pandas|sklearn)", re.M)
# A design, say, would give the picture other curves than the browser draws.
EXPLORER_ARGUMENTS = {"eta", "strength", "power", "views"}


def _tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def is_live(cell: NotebookNode) -> bool:
    """Whether the reader can edit and run it on the page."""
    outputs = cell.get("outputs", [])
    has_a_picture = any(map(is_still, outputs))
    shows_something = bool(outputs) or ".prove(" in cell.source
    return shows_something and not has_a_picture and not NOT_IN_A_BROWSER.search(cell.source)


def _explorer_call(cell: NotebookNode) -> ast.Call | None:
    """If the cell is one call of the K = 2 picture, with its arguments written out."""
    match ast.parse(cell.source).body:
        case [ast.Expr(ast.Call() as call)] if ast.unparse(call.func) == "gv.gap_explorer":
            parts = (part for given in [*call.args, *call.keywords] for part in ast.walk(given))
            has_variables = any(isinstance(part, ast.Name) for part in parts)
            if not has_variables and {given.arg for given in call.keywords} <= EXPLORER_ARGUMENTS:
                return call
    return None


def _explorer(cell: NotebookNode) -> dict[str, Any] | None:
    """Its sliders and views are those of the notebook's picture. It starts at the first view."""
    if not (call := _explorer_call(cell)):
        return None
    call.func = ast.Name("picture")
    picture = eval(ast.unparse(call), {"picture": gapviz.gap_explorer.draw})
    views = picture.views or [View("", tuple(slider.value for slider in picture.controls))]
    return {
        "sliders": [*map(asdict, picture.controls)],
        "views": [view._asdict() | {"picture": draw(*view.values)} for view in views],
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
            "explorer": _explorer(cell),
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
        if "exercise" in _tags(exercise) and "Setting(" in exercise.source:
            before, fence, code = solution.source.rpartition("```python\n")
            solution.source = before + fence + _before_the_blanks(exercise.source) + code


def _keep_possible_invitations(notebook: NotebookNode) -> None:
    """An invitation to play is about the code cell before it."""
    kept = []
    can_be_played = False
    for cell in notebook.cells:
        if cell.cell_type == "code":
            can_be_played = is_live(cell) or bool(_explorer_call(cell))
        elif "play" in _tags(cell):
            if not can_be_played:
                continue
            cell.source = f'<aside class="play if-served">\n\n{cell.source}\n\n</aside>'
        kept.append(cell)
    notebook.cells = kept


def _stored_html(cell: NotebookNode, output: NotebookNode) -> str:
    """An exercise's result asks for an answer, which only a served page can take."""
    if "exercise" in _tags(cell) and output.output_type == "execute_result":
        return f'<div class="if-served">{as_html(output)}</div>'
    return as_html(output)


def prepare(notebook: NotebookNode) -> None:
    _complete_solutions(notebook)
    _keep_possible_invitations(notebook)
    for cell in _code_cells(notebook):
        cell.metadata.tags = [*_tags(cell), f"id-{cell.id}"]
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.tags.append("hide-input")
        if is_live(cell):  # so that it looks the same before and after it is run
            cell.outputs = [html_output("".join(_stored_html(cell, out) for out in cell.outputs))]
        elif cell.outputs and not (
            any(map(is_still, cell.outputs)) or "show_source" in cell.source
        ):
            cell.metadata.tags.append("lab-only")  # it looks like the cells that do run
