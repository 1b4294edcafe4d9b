"""The notebooks that readers hold from the first release, on today's package."""

from pathlib import Path

import nbformat
import pytest

from tools.notebooks import executed, read

from .notebooks.answers import solutions

RELEASED = sorted((Path(__file__).parent / "format_1/course").glob("*.ipynb"))


@pytest.mark.long
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_chapter_runs_and_its_right_answers_pass(path):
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
            m for it in outputs for m in it.get("metadata", {}).get("gapviz", {}).get("marks", {})
        }
        assert marks <= {"proved", "cited"} or "fails" in cell.metadata.tags, cell.source
