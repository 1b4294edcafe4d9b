"""Which earlier cells of a notebook a cell needs, by the names in their code."""

import builtins
import dis
import warnings
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from types import CodeType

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
            code = compile(source, "cell", "exec")
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return needs, sets
    for it in _instructions(code):
        if it.opname == "STORE_NAME":
            sets.add(it.argval)
        elif it.opname in ("LOAD_NAME", "LOAD_GLOBAL") and it.argval not in sets:
            needs.add(it.argval)
    return needs - ALWAYS_THERE, sets


def places_needed(sources: Sequence[str], wanted: Collection[int]) -> list[int]:
    """Those of the wanted cells, and of each earlier one that touches a name which they need.

    One setting may hold another, which a cell between them then changes. So the names that a
    cell needs count for the later cells too.
    """
    chosen = set(wanted)
    earlier = [_names(source) for source in sources[: max(wanted, default=-1) + 1]]
    while True:
        names = {name for place in chosen for name in earlier[place][0]}
        touching = {n for n, (needs, sets) in enumerate(earlier) if names & (sets | needs - SHARED)}
        if touching <= chosen:
            return sorted(chosen)
        chosen |= touching
