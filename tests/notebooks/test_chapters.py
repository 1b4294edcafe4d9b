import re
from functools import cache

import nbformat
import pytest

from tools.notebooks import LOOK_IT_UP, NOTEBOOKS, executed, keep_unchanged_pictures, read

from .answers import solutions, tagged

# A group shares a process, so each chapter is run once.
each_chapter = pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=pytest.mark.xdist_group(path.stem))
        for path in NOTEBOOKS
    ],
)


@cache
def rerun(path):
    """The chapter, followed by each folded solution."""
    notebook = read(path)
    for source in solutions(notebook).values():
        notebook.cells.append(nbformat.v4.new_code_cell(source, metadata={"tags": ["right"]}))
    return executed(notebook)


@each_chapter
def test_solutions_pass_and_blanks_are_not_attempted(path):
    notebook = rerun(path)
    assert len(solutions(notebook)) == len(tagged(notebook, "exercise"))
    assert len(solutions(notebook)) >= 3 or path == LOOK_IT_UP
    for tag, status in {"exercise": "not attempted", "right": "right"}.items():
        for cell in tagged(notebook, tag):
            assert f": {status}." in cell.outputs[-1].data["text/plain"], cell.source


@each_chapter
def test_only_the_lines_that_are_meant_to_fail_do(path):
    for cell in read(path).cells:
        marks = {
            m
            for out in cell.get("outputs", [])
            for m in out.get("metadata", {}).get("gapviz", {}).get("marks", {})
        }
        if "fails" in cell.metadata.get("tags", []):
            assert "✗ refuted" in str(cell.outputs), cell.source
        else:
            assert marks <= {"proved", "cited"}, cell.source


@each_chapter
def test_stored_outputs_match_the_code(path):
    stored = read(path)
    fresh = rerun(path)
    keep_unchanged_pictures(stored, fresh)
    stale = [old.source for old, new in zip(stored.cells, fresh.cells, strict=False) if old != new]
    assert not stale, "run make notebooks"
    assert stored.metadata == fresh.metadata


@each_chapter
def test_a_chapter_reads_without_a_kernel(path):
    notebook = read(path)
    text = path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert len(text) < 1_100_000
    assert not re.search(r'widget-view|<style|"stderr"|pip install|plt\.', text)
    assert "image/png" in text or path == LOOK_IT_UP
    for target in re.findall(r"\]\(([^)#]+\.ipynb)", text):
        assert (path.parent / target).exists()
