"""Which earlier cells of a notebook a cell depends on, by the names in their code.

The site runs this file in the browser, so it imports only the standard library.
"""

import builtins
import dis
import warnings
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from types import CodeType
from typing import NamedTuple

ALWAYS_THERE = {*dir(builtins), "display"}
SHARED = {"gv", "np"}  # nearly every cell uses these, and none changes them


class Names(NamedTuple):
    read: set[str]  # before the cell itself assigns them
    assigned: set[str]

    @property
    def touched(self) -> set[str]:
        """A cell may change whatever it reads."""
        return self.assigned | (self.read - SHARED)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The cell's own come first, for its functions run later."""
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            for instruction in _instructions(inner):
                if instruction.opname != "STORE_NAME":
                    yield instruction


@cache
def names_in(source: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(source, "cell", "exec")
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return Names(set(), set())
    read = set()
    assigned = set()
    for instruction in _instructions(code):
        name = instruction.argval
        if instruction.opname == "STORE_NAME":
            assigned.add(name)
        elif instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and name not in assigned:
            read.add(name)
    return Names(read - ALWAYS_THERE, assigned)


def with_dependencies(sources: Sequence[str], wanted: Collection[int]) -> list[int]:
    """The indices of the wanted cells, and of each earlier one that touches a name which they read.

    One setting may hold another, which a cell between them then changes. So the names that a
    cell reads count for the later cells too.
    """
    chosen = set(wanted)
    cells = [names_in(source) for source in sources[: max(wanted, default=-1) + 1]]
    while True:
        read = {name for index in chosen for name in cells[index].read}
        touching = {index for index, names in enumerate(cells) if read & names.touched}
        if touching <= chosen:
            return sorted(chosen)
        chosen |= touching
