import re
from functools import cache

import nbformat
import pytest

from tools.notebooks import CHAPTERS, executed, keep_unchanged_pictures, read

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)


@cache
def rerun(path):
    return executed(read(path))


@each_chapter
def test_stored_outputs_match_the_code(path):
    stored, fresh = read(path), rerun(path)
    keep_unchanged_pictures(stored, fresh)
    stale = [old.source for old, new in zip(stored.cells, fresh.cells, strict=False) if old != new]
    assert not stale, "run make notebooks"
    assert stored.metadata == fresh.metadata


@each_chapter
def test_a_chapter_reads_without_a_kernel(path):
    notebook, text = read(path), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert len(text) < 1_100_000
    assert not re.search(r'widget-view|<style|"stderr"|pip install|plt\.', text)
    assert "image/png" in text
    for target in re.findall(r"\]\(([^)#]+\.ipynb)", text):
        assert (path.parent / target).exists()
