from functools import cache

import pytest

from tools.notebooks import CHAPTERS, read, run_proof_cells


def pytest_collection_modifyitems(items):
    """The quick tests that use `proofs_of` share a process, so each chapter is proved once."""
    for test in items:
        marks = {mark.name for mark in test.iter_markers()}
        if "proofs_of" in test.fixturenames and marks.isdisjoint({"long", "xdist_group"}):
            test.add_marker(pytest.mark.xdist_group("proofs"))


@pytest.fixture
def says(request):
    """Asserts that the chapter whose number ends the test's name contains each phrase."""
    (path,) = (path for path in CHAPTERS if path.name[:2] == request.node.name[-2:])
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")

    def check(*phrases):
        assert [phrase for phrase in phrases if phrase not in prose] == []

    return check


@pytest.fixture(scope="session")
def proofs_of():
    """The variables of a chapter after its own cells of settings and proofs have run."""

    @cache
    def run(number):
        (path,) = (path for path in CHAPTERS if path.name[:2] == number)
        return run_proof_cells(path, skip={"exercise", "fails"})

    return run
