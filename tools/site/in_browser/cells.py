"""Run one cell of a chapter, after the earlier cells that it needs."""

import ast
import itertools
import json
import linecache
import textwrap
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from gapviz.classroom.cell_needs import places_needed

from .outputs import CELL, Outputs, as_html

Cell = tuple[str, str]  # its id, and its source
_runs = itertools.count(1)


@dataclass(eq=False)
class Session:
    """The variables after some cells have run."""

    variables: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    ran: list[Cell] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def leads_to(self, earlier: list[Cell], target: str) -> bool:
        """Whether it has run nothing but the first of these cells, and then only the target."""
        in_order = all(done == due for done, due in zip(self.ran, earlier, strict=False))
        return in_order and all(cell == target for cell, _ in self.ran[len(earlier) :])

    def run(self, cell: str, source: str) -> Outputs:
        self.ran.append((cell, source))
        outputs = Outputs()
        self.variables["display"] = outputs.display
        try:
            with redirect_stdout(outputs), redirect_stderr(outputs):
                if (value := _evaluate(source, self.variables)) is not None:
                    outputs.display(value)
        except BaseException as error:  # exit() too
            outputs.fail(error)
            # An earlier cell may define something, and then draw a picture.
            if not isinstance(error, ModuleNotFoundError):
                self.failed.append(cell)
        return outputs


def _evaluate(source: str, variables: dict[str, Any]) -> Any:
    """The value of the last line, if that is an expression."""
    name = f"{CELL}, run {next(_runs)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, CELL)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), variables)
    return last and eval(compile(ast.Expression(last.value), name, "eval"), variables)


# Kept, so that going back to a proof does not check all its lemmas again.
_sessions: deque[Session] = deque(maxlen=8)


def _session_for(earlier: list[Cell], target: str) -> Session:
    usable = [it for it in _sessions if it.leads_to(earlier, target)]
    if session := max(usable, key=lambda it: len(it.ran), default=None):
        _sessions.remove(session)
    _sessions.append(session or Session())
    return _sessions[-1]


def run(cells: list[Cell], tell: Callable[[int, int], None]) -> dict[str, Any]:
    """`cells` end with the one to run. `tell` hears how many of those that it needs are done."""
    sources = [textwrap.dedent(source) for _, source in cells]
    *earlier, target = [(cells[n][0], sources[n]) for n in places_needed(sources, {len(cells) - 1})]
    session = _session_for(earlier, target[0])
    for done in range(len(session.ran), len(earlier)):
        tell(done, len(earlier))
        session.run(*earlier[done])
    tell(len(earlier), len(earlier))
    outputs = session.run(*target).kept
    return {
        "outputs": outputs,
        "html": "".join(map(as_html, outputs)),
        "needs": [cell for cell, _ in earlier],
        "failed": [cell for cell, _ in earlier if cell in session.failed],
    }


def answer(question: str, tell: Callable[[int, int], None]) -> str:
    return json.dumps(run(json.loads(question), tell))
