"""The notebooks that readers hold from earlier releases, on today's package."""

import json
from pathlib import Path

import nbformat
import pytest

from gapviz import Setting
from tools.notebooks import NOTEBOOKS, executed, read

from .notebooks.answers import solutions

TESTS = Path(__file__).parent


def code_of(path):
    notebook = read(path)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"], solutions(notebook)


@pytest.mark.long
@pytest.mark.parametrize(
    "path",
    sorted(TESTS.glob("format_*/course/*.ipynb")),
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def test_a_released_chapter_runs_and_its_right_answers_pass(path):
    if any(today.name == path.name and code_of(today) == code_of(path) for today in NOTEBOOKS):
        pytest.skip("Its code is today's, which the tests of the chapters run.")
    notebook = read(path)
    answers = solutions(notebook)
    notebook.cells += map(nbformat.v4.new_code_cell, answers.values())
    cells = executed(notebook).cells
    verdicts = [cell.outputs[-1].data["text/plain"] for cell in cells[-len(answers) :]]
    assert verdicts == [f"Exercise {number}: right." for number in answers]
    for cell in cells:
        outputs = cell.get("outputs", [])
        assert "stderr" not in [output.get("name") for output in outputs], cell.source
        marks = {
            m
            for output in outputs
            for m in output.get("metadata", {}).get("gapviz", {}).get("marks", {})
        }
        assert marks <= {"proved", "cited"} or "fails" in cell.metadata.tags, cell.source


def test_what_a_released_notebook_can_cite_has_the_same_statement_and_names():
    released = json.loads((TESTS / "format_2/citable.json").read_text(encoding="utf-8"))
    for name, then in released.items():
        now = Setting.results[name]
        assert now["statement"] == then["statement"], name
        assert {*now["definitions"], *now["facts"]} == set(then["givens"]), name
