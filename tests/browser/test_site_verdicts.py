"""The checker in the browser against the checker here, on every proof and every solution."""

import re

import pytest

from tools.notebooks import NOTEBOOKS
from tools.site.chapter_pages import is_live, prepare
from tools.site.in_browser import cells as native

from ..notebooks.answers import solutions, tagged
from .site import Cell, chapter

MARK = re.compile(r"[✓✗?≈§] (?:not )?[a-z]+(?=<)|(?<=>)(?:given|assumed)(?=<)")


def verdicts(outputs):
    """All that is shown. The two versions of Z3 may break a false line with different values."""
    data = [
        output.get("data", {"text/plain": output.get("text", output.get("evalue"))})
        for output in outputs
    ]
    texts = [bundle.get("text/markdown", bundle["text/plain"]) for bundle in data]
    return [MARK.findall(text) if "✗ refuted" in text else text for text in texts]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_verdict_is_the_native_one(visit, path):
    notebook = chapter(path)
    page = visit(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    live = list(filter(is_live, code))
    proofs = [cell for cell in code if "gapviz-proof" in str(cell.outputs)]
    assert [
        cell.source for cell in [*proofs, *tagged(notebook, "exercise")] if cell not in live
    ] == []
    for cell in live:
        (shown := Cell(page, cell)).run()
        if cell.outputs:  # or else a later cell shows its proofs
            assert verdicts(shown.saved_outputs()) == verdicts(cell.outputs), cell.source

    sources = {cell.id: cell.source for cell in code}
    prepare(as_on_the_site := chapter(path))
    answers = solutions(as_on_the_site).items()
    for cell, (exercise, solution) in zip(tagged(notebook, "exercise"), answers, strict=True):
        sources[cell.id] = solution
        here = native.run([*sources.items()][: code.index(cell) + 1], lambda *_: None)
        shown = Cell(page, cell)
        assert f"Exercise {exercise}: right." in shown.run(solution).inner_text()
        assert verdicts(shown.saved_outputs()) == verdicts(here["outputs"]), solution
