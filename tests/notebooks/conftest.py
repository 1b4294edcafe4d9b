import re
from functools import cache

import pytest

from tools.notebooks import CHAPTERS, read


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
        variables = {"display": lambda *shown: None}
        for cell in read(path).cells:
            wanted = re.search(r"^import |Setting\(|\.prove\(|\.by_", cell.source, re.M)
            if (
                cell.cell_type == "code"
                and wanted
                and not {"exercise", "fails"} & {*cell.metadata.get("tags", [])}
            ):
                exec(cell.source, variables)
        return variables

    return run
