"""Run one cell of a chapter, after the earlier cells that it needs."""

import json
import textwrap
from collections.abc import Callable
from typing import Any

from gapcourse.cells.dependencies import with_dependencies

from .outputs import as_html
from .sessions import Cell, session_for


def run(cells: list[Cell], tell: Callable[[int, int], None]) -> dict[str, Any]:
    """`cells` end with the one to run. `tell` hears how many of those that it needs are done."""
    sources = [textwrap.dedent(source) for _, source in cells]
    *earlier, target = [
        (cells[n][0], sources[n]) for n in with_dependencies(sources, {len(cells) - 1})
    ]
    session = session_for(earlier)
    for done in range(len(session.ran), len(earlier)):
        tell(done, len(earlier))
        session.run(*earlier[done])
    tell(len(earlier), len(earlier))
    outputs = session.run(*target).kept
    return {
        "outputs": outputs,
        "html": "".join(map(as_html, outputs)),
        "dependencies": [cell for cell, _ in earlier],
        "failed": [(cell, error) for cell, error in session.failed.items() if cell != target[0]],
    }


def answer(question: str, tell: Callable[[int, int], None]) -> str:
    return json.dumps(run(json.loads(question), tell))
