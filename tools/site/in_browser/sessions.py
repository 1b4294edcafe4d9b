"""Variables that are just what some cells make, when they run once and in order.

A notebook keeps the names of a cell's earlier tries. Here that would mark a deleted answer right.
"""

import ast
import itertools
import linecache
from collections import deque
from collections.abc import MutableMapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

from gapproof.checking import reruns
from gapproof.checking.proof import Proof
from gapproof.rendering.markdown import badge
from gapproof.setting import Setting

from .outputs import CELL, Outputs

Cell = tuple[str, str]  # its id, and its source
Saved = list[tuple[MutableMapping[Any, Any], dict[Any, Any]]]  # each with what it held
CAN_BE_RESTORED = str | int | float | ModuleType | FunctionType | Proof | Setting
_runs = itertools.count(1)


def _saved(variables: dict[str, Any]) -> Saved | None:
    """None if a cell could change them in a way that we cannot undo."""
    values = [it for name, it in variables.items() if name not in ("__builtins__", "display")]
    if not all(isinstance(it, CAN_BE_RESTORED) for it in values):
        return None
    parts: list[MutableMapping[Any, Any]] = [variables]
    for givens in (it.givens for it in values if isinstance(it, Setting)):
        parts += [*givens.lemmas.maps, givens.proved_needs]
    return [(part, dict(part)) for part in parts]


def _lemmas(variables: dict[str, Any]) -> dict[int, Proof]:
    settings = (it for it in variables.values() if isinstance(it, Setting))
    return {id(proof): proof for it in settings for proof in it.proofs.values()}


def _show_hidden_failures(proofs: list[Proof], outputs: Outputs) -> None:
    """A cell may prove lemmas that only the appendix displays."""
    shown = str(outputs.kept)
    outputs.display(*(it for it in proofs if it.broken_lines() and badge(it.status) not in shown))


def _evaluate(source: str, variables: dict[str, Any]) -> Any:
    """The value of the last line, if that is an expression."""
    name = f"{CELL}, run {next(_runs)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    tree = ast.parse(source, CELL)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), variables)
    return last and eval(compile(ast.Expression(last.value), name, "eval"), variables)


@dataclass(eq=False)
class Session:
    variables: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    ran: list[Cell] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # by cell, its error
    before_the_last: Saved | None = None

    def usable_for(self, cells: list[Cell]) -> int:
        """How many of these cells it has done. It may undo its last one, and no more."""
        for done in (self.ran, self.ran[:-1]) if self.before_the_last else (self.ran,):
            if done == cells[: len(done)]:
                return len(done)
        return 0

    def undo(self) -> None:
        for part, held in self.before_the_last or ():
            part.clear()
            part.update(held)
        self.before_the_last = None
        self.failed.pop(self.ran.pop()[0], None)

    def run(self, cell: str, source: str) -> Outputs:
        self.before_the_last = _saved(self.variables)
        self.ran.append((cell, source))
        reruns.forget()
        earlier = _lemmas(self.variables)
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
                self.failed[cell] = str(error)[:300]
        proved = [it for key, it in _lemmas(self.variables).items() if key not in earlier]
        _show_hidden_failures(proved, outputs)
        return outputs


# Kept, so that another try at a proof does not check all its lemmas again.
_sessions: deque[Session] = deque(maxlen=8)


def session_for(cells: list[Cell]) -> Session:
    """One that has run as many as possible of these cells, and nothing else."""
    best = max(_sessions, key=lambda it: it.usable_for(cells), default=Session())
    done = best.usable_for(cells)
    if done <= 1:  # the imports cost nothing, so another line of work need not be lost
        best = Session()
    else:
        _sessions.remove(best)
        if done < len(best.ran):
            best.undo()
    _sessions.append(best)
    return best
