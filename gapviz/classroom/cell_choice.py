"""Run only some cells of a notebook, with those that they need."""

import builtins
import dis
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

from ..exercises import grading
from ..exercises.answers import failure

ALWAYS_THERE = {*dir(builtins), "display"}
SHARED = {"gv", "np"}  # nearly every cell uses these, and none changes them


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The cell's own come first, for its functions run later."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (it for it in _instructions(inner) if it.opname != "STORE_NAME")


@cache
def _names(source: str) -> tuple[set[str], set[str]]:
    """The names that a cell needs, and those that it sets."""
    needs: set[str] = set()
    sets: set[str] = set()
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(TransformerManager().transform_cell(source), "cell", "exec")
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return needs, sets
    for it in _instructions(code):
        if it.opname == "STORE_NAME":
            sets.add(it.argval)
        elif it.opname in ("LOAD_NAME", "LOAD_GLOBAL") and it.argval not in sets:
            needs.add(it.argval)
    return needs - ALWAYS_THERE, sets


def needed(sources: Sequence[str], is_wanted: Callable[[str], bool]) -> list[str]:
    """The wanted cells, and each earlier one that touches a name which they need."""
    names: set[str] = set()
    chosen = []
    for source in reversed(sources):
        needs, sets = _names(source)
        if is_wanted(source) or names & (sets | (needs - SHARED)):
            names |= needs
            chosen.append(source)
    return chosen[::-1]


def add_checks(notebooks: Mapping[Path, Sequence[str]]) -> list[str]:
    """Run the cells that add a lecturer's exercises, and return their names. No others stay added."""
    grading.ADDED.clear()
    for file, sources in notebooks.items():
        variables = {"__name__": "__main__"}
        try:
            for source in needed(sources, lambda it: "add_exercise(" in it):
                exec(TransformerManager().transform_cell(source), variables)
        except Exception as error:
            raise ValueError(f"The checks in {file} fail. {failure(error)}") from None
    return list(grading.ADDED)
