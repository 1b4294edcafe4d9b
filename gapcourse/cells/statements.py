"""A cell as plain Python, one statement at a time."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

from .dependencies import with_dependencies

UNREADABLE = (MemoryError, RecursionError, SyntaxError, ValueError)
# These magics only time or silence the code that they wrap. IPython would hide it in a string.
WRAPS_A_CELL = re.compile(r"^[ \t]*%%(time|timeit|prun|capture)\b.*", re.M)
WRAPS_A_LINE = re.compile(r"^([ \t]*(?:\w+ *= *)?)%(?:time|timeit|prun) +(?:-\w *\d* +)*", re.M)


@cache
def _as_python(source: str) -> str:
    """Without IPython's own syntax. A cell that IPython cannot read stays as it is."""
    unwrapped = WRAPS_A_LINE.sub(r"\1", WRAPS_A_CELL.sub("", source))
    try:
        with warnings.catch_warnings(action="ignore"):
            return TransformerManager().transform_cell(unwrapped)
    except UNREADABLE:
        return source


def parsed(python: str) -> list[ast.stmt]:
    """Nothing, if it has a syntax error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python).body
    except UNREADABLE:
        return []


def is_a(statement: str, *kinds: type[ast.stmt]) -> bool:
    return any(isinstance(node, kinds) for node in parsed(statement))


def _apart(node: ast.stmt) -> list[ast.stmt]:
    """Or `import torch, math` would lose math."""
    return [ast.Import([name]) for name in node.names] if isinstance(node, ast.Import) else [node]


@cache
def statements_of(source: str) -> tuple[str, ...]:
    """Without comments. A cell with a syntax error is one statement."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.parse(_as_python(source)).body
        return tuple(ast.unparse(part) for node in nodes for part in _apart(node))
    except UNREADABLE:
        return (source,)


def answer_names(statement: str) -> dict[str, str]:
    """By exercise, the variable that is handed in, as in gv.grade("1.1", regret)."""
    names = {}
    for node in (node for top in parsed(statement) for node in ast.walk(top)):
        match node:
            case ast.Call(
                ast.Attribute(attr="grade") | ast.Name("grade"),
                [ast.Constant(str(exercise)), ast.Name(name)],
            ):
                names[exercise] = name
    return names


def cells_to_run(sources: Sequence[str], is_wanted: Callable[[str], bool]) -> list[int]:
    """The places of the wanted cells, and of those that they depend on."""
    wanted = {index for index, source in enumerate(sources) if is_wanted(source)}
    return with_dependencies([*map(_as_python, sources)], wanted)
