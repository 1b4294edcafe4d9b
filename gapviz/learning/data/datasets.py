"""Read features and labels together, and refuse the columns and rows that are not data."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .features import as_cells, as_numbers, as_table, blocks
from .frames import row_names
from .labels import read_labels

FEWEST_ROWS = 20  # in fewer, a measurement looks like a row number too often
IDENTIFIER = r"(?i:unnamed: \d+|index|level_0|row|(.*[ _])?id)|.*[a-z]I[Dd]|.*[编学序]号"


def _leak(name: Any, what: str) -> InputError:
    return InputError(
        f"Column {name!r} of the features {what}. It can make even noise look learnable, so drop "
        f"it. If it really is a feature, add keep_columns=[{name!r}]."
    )


def _counts_the_rows(values: Array, name: Any) -> bool:
    """Whole numbers that hardly repeat: in order, or mostly consecutive, or named as an identifier."""
    for part in (values[:FEWEST_ROWS], values):  # most columns fail on the first rows
        distinct = np.unique(part).astype(float)
        if len(distinct) < 0.95 * max(len(part), FEWEST_ROWS) or (distinct % 1).any():
            return False
    in_order = (values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all()
    consecutive = np.mean(np.diff(distinct) == 1) > 0.6
    return bool(in_order or consecutive or re.fullmatch(IDENTIFIER, str(name)))


def _fixed_by_the_label(table: Array, y: Array) -> tuple[Array, Array]:
    """The columns that have one value in each class, and the first row of each class."""
    _, firsts, places = np.unique(y, return_index=True, return_inverse=True)
    first_rows = table[firsts]
    columns = np.arange(table.shape[1])
    for now, rows in blocks(table):
        columns = columns[(rows[:, columns] == first_rows[:, columns][places[now]]).all(0)]
        if not len(columns):
            break
    return columns, first_rows


def _refuse_leaks(table: Array, y: Array, names: list[Any], kept: set[Any], is_named: bool) -> None:
    counters = [k for k, name in enumerate(names) if _counts_the_rows(table[:, k], name)]
    fixed, first_rows = _fixed_by_the_label(table, y)
    if not is_named and len({*counters, *fixed}) == len(names):
        return  # a stream that was made by hand, such as x = e_y: there is no noise to mistake
    for k in counters:
        if names[k] not in kept:
            raise _leak(names[k], "has a new whole number in each row, as an id or a time has")
    K = len(first_rows)
    if K < 2 or len(y) - np.bincount(y).max() < K + 5:
        return  # too few rows outside the largest class to rule out chance
    suspects = [k for k in fixed if names[k] not in kept and np.ptp(first_rows[:, k])]
    for k in suspects:
        if len(np.unique(first_rows[:, k])) == K:
            raise _leak(names[k], "is the label again: each class has its own value there")
    if is_named and suspects and len(np.unique(first_rows[:, suspects], axis=0)) == K:
        raise _leak(names[suspects[0]], "spells out the label, together with other columns")


def _refuse_totals(table: Array, y: Array, features: Any) -> None:
    """A last row such as "Total" is a class of its own, and dwarfs all the other rows."""
    alone = np.bincount(y)[y] == 1
    if not alone[-1] or (~alone).sum() < 10:
        return
    sums = table.sum(0, dtype=float, where=~alone[:, None])
    for what, expected in {"sum": sums, "mean": sums / (~alone).sum()}.items():
        if np.mean(np.isclose(table[-1], expected, rtol=1e-3, atol=0) & (sums != 0)) > 1 / 2:
            row = row_names(features, len(y))[-1]
            raise InputError(f"Row {row!r} is the {what} of the others. Drop it, and its label.")


def read_data(
    features: Any, labels: Any, classes: Any, keep_columns: Iterable[Any]
) -> tuple[Array, Array, Array]:
    """The T×d table, the classes, and each row's label as a position among them."""
    features = as_table(features)
    cells = as_cells(features)
    classes, y = read_labels(labels, features, len(cells), classes)
    names = list(getattr(features, "columns", range(cells.shape[1])))
    kept = {keep_columns} if isinstance(keep_columns, str | int) else set(keep_columns)
    positions = kept - set(names)
    kept |= {name for k, name in enumerate(names) if k in positions}
    source = getattr(labels, "name", None)
    if isinstance(source, str) and source in set(names) - kept:
        raise _leak(source, "is the one that the labels came from")
    table = as_numbers(features, cells, names)
    _refuse_totals(table, y, features)
    _refuse_leaks(table, y, names, kept, hasattr(features, "columns"))
    return table, classes, y
