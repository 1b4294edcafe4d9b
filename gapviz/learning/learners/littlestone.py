"""The Littlestone dimension of a finite class, and the learner that it suggests."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..games.validation import refuse_above
from .experts import Consistent

MOST_ROWS = MOST_COLUMNS = 4096
MOST_SPLITS = 5 * 10**6  # a second or two


class Node(NamedTuple):
    """Of a mistake tree: a row of the table, and the trees for 0 and 1. A leaf is a column."""

    question: int
    branches: tuple["Node | int", ...]


def _bits(advice: Any) -> Array:
    wanted = "a table of bits, with a row for each question and a column for each hypothesis"
    try:
        table = np.asarray(advice, float)
    except (TypeError, ValueError):
        raise InputError(f"A class is {wanted}. All rows must be equally long.") from None
    if table.ndim != 2:
        raise InputError(f"A class is {wanted}, and this has the shape {table.shape}.")
    refuse_above(MOST_ROWS, "questions", table.shape[0])
    refuse_above(MOST_COLUMNS, "hypotheses", table.shape[1])
    for row, column in np.argwhere((table != 0) & (table != 1))[:1]:
        raise InputError(f"A class is {wanted}, but [{row}, {column}] is {table[row, column]:g}.")
    return table.astype(bool)


class _Search:
    """A set of hypotheses is a whole number, with a bit for each column."""

    def __init__(self, table: Array) -> None:
        self.says_one = [
            int.from_bytes(np.packbits(row, bitorder="little"), "little") for row in table
        ]
        self.known: dict[tuple[int, int], Node | int | None] = {}
        self.splits = 0

    def tree(self, members: int, depth: int, rows: Sequence[int]) -> Node | int | None:
        """One of that depth which these hypotheses shatter, if any. Only `rows` can split them."""
        if depth == 0:
            return members.bit_length() - 1
        if (members, depth) not in self.known:
            self.known[members, depth] = self._from_some_root(members, depth, rows)
        return self.known[members, depth]

    def _from_some_root(self, members: int, depth: int, rows: Sequence[int]) -> Node | None:
        self.splits += len(rows)
        if self.splits > MOST_SPLITS:
            raise InputError(
                f"This class needs more than the limit of {MOST_SPLITS:,} splits. The dimension is "
                "hard to compute in general: take fewer questions or hypotheses."
            )
        size = members.bit_count()
        ones_in = {row: (members & self.says_one[row]).bit_count() for row in rows}
        smaller = {row: min(n, size - n) for row, n in ones_in.items() if 0 < n < size}
        useful = list(smaller)
        # Each part needs a hypothesis for each of its leaves. Even splits are the most promising.
        roots = [row for row in useful if smaller[row] >= 2 ** (depth - 1)]
        for root in sorted(roots, key=lambda row: -smaller[row]):
            says_one = members & self.says_one[root]
            zeros = self.tree(members - says_one, depth - 1, useful)
            ones = None if zeros is None else self.tree(says_one, depth - 1, useful)
            if zeros is not None and ones is not None:
                return Node(root, (zeros, ones))
        return None


def deepest_tree(advice: Any) -> tuple[int, Node | int | None]:
    """A deepest complete tree that the class shatters, with its depth. An empty class has none."""
    table = _bits(advice)
    if not table.shape[1]:
        return -1, None
    first_of_its_kind: dict[bytes, int] = {}
    for column, hypothesis in enumerate(np.packbits(table, 0).T):
        first_of_its_kind.setdefault(hypothesis.tobytes(), column)
    members = sum(1 << column for column in first_of_its_kind.values())
    search = _Search(table)
    rows = range(len(table))
    depth = 0
    while search.tree(members, depth + 1, rows) is not None:
        depth += 1
    return depth, search.tree(members, depth, rows)


def littlestone_dimension(advice: Any) -> int:
    """Of a table of bits: a row for each question, a column for each hypothesis. With none, -1."""
    return deepest_tree(advice)[0]


class StandardOptimal(Consistent):
    """Predict the answer whose survivors have the larger dimension. A tie goes to 1."""

    def __init__(self, table: Any) -> None:
        self.table = _bits(table)

    def start(self, N: int, T: int) -> None:
        if self.table.shape[1] != N:
            raise InputError(f"The class has {self.table.shape[1]} hypotheses, and the game {N}.")
        super().start(N, T)

    def predict(self, advice: Array) -> int:
        zeros = self.table[:, self.alive & np.equal(advice, 0)]
        ones = self.table[:, self.alive & np.equal(advice, 1)]
        return int(littlestone_dimension(ones) >= littlestone_dimension(zeros))

    def update(self, advice: Array, y: int) -> None:
        if not (self.table == advice).all(1).any():
            raise InputError(
                "This question is no row of the learner's table, so its bound would fail."
            )
        super().update(np.asarray(advice), y)
