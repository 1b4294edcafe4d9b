"""Which statements of a notebook give a statement its names.

Marking may run too much, but a handout must not keep too much. So here a statement that only reads
a name does not count as changing it.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cells.dependencies import names_in
from ..cells.statements import parsed

FILLING_METHODS = {"add", "append", "extend", "insert", "setdefault", "update"}


class Statement(NamedTuple):
    cell: int
    text: str


def _filled(text: str) -> set[str]:
    """The containers that it adds to."""
    names = set()
    for top in parsed(text):
        for node in () if isinstance(top, ast.FunctionDef | ast.ClassDef) else ast.walk(top):
            is_store = isinstance(getattr(node, "ctx", None), ast.Store)
            is_method = isinstance(node, ast.Attribute) and node.attr in FILLING_METHODS
            if isinstance(node, ast.Subscript | ast.Attribute) and (is_store or is_method):
                names |= names_in(ast.unparse(node.value)).read
    return names


def givers(statements: Sequence[Statement], place: int, name: str) -> Iterator[int]:
    for earlier in reversed(range(place)):
        text = statements[earlier].text
        if name in names_in(text).assigned:
            yield earlier
            return
        if name in _filled(text):
            yield earlier
    # A function may use what is defined after it.
    for later in range(place + 1, len(statements)):
        cell, text = statements[later]
        if cell == statements[place].cell and name in names_in(text).assigned:
            yield later


def needs(statements: Sequence[Statement], place: int) -> set[int]:
    """The places of all that it rests on, with its own."""
    found = {place}
    waiting = [place]
    while waiting:
        reader = waiting.pop()
        for name in names_in(statements[reader].text).read:
            new = set(givers(statements, reader, name)) - found
            found |= new
            waiting += new
    return found


def read_when_called(text: str) -> set[str]:
    """The names that its functions look up only when they run."""
    nodes = (node for top in parsed(text) for node in ast.walk(top))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
    inside = (node for function in functions for node in ast.walk(function))
    return {node.id for node in inside if isinstance(node, ast.Name)} & names_in(text).read
