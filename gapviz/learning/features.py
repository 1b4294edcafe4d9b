"""Turn the features that people have into an array of numbers, or say what is wrong and what to do."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .arrays import Array
from .errors import BadInput

# Scores and learning rates involve X² and 1/X², which must fit in a float.
NORM_RANGE = (1e-140, 1e140)
SEPARATORS = 'give read_csv the file\'s separator, such as sep=";" or sep="\\t"'
# What a cell of text looks like, what it is, and the remedy. The first that fits counts.
TEXT_IN_A_CELL = (
    (r".*[;\t].*\d.*", "looks like a whole line of the file", f"To split it, {SEPARATORS}"),
    (
        r"[-+]?[1-9]\d{0,2},\d{3}",
        "has a comma",
        'Read the file with decimal="," if that marks decimals, or with thousands="," if not',
    ),
    (r"[-+]?\d*,\d+([eE][-+]?\d+)?", "has a decimal comma", 'Read the file with decimal=","'),
    (
        r"[-+]?\d{1,3}(?P<mark>[.,'\s])\d{3}((?P=mark)\d{3})*([.,]\d+)?",
        "has a mark between its thousands",
        "Read the file with thousands={mark!r}, and with decimal= if that is not a point",
    ),
    (
        r".*\d\s*%",
        "is a percentage",
        'Remove the sign: table[{column!r}] = table[{column!r}].str.rstrip("% ")',
    ),
    (
        r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}.*|\d\d?:\d\d(:\d\d)?",
        "is a date or a time",
        "Drop the column, or turn it into a number, such as the days since the first date",
    ),
    (r"−[\d.]+", "has a printer's minus sign", 'Replace it: .str.replace("−", "-")'),
    (
        r"[-+]?[$€£¥￥]\s*(?=[-\d.])[-\d.,]+|[-+]?\d[\d.,]*\s*[^\d\s.,]{1,4}",
        "is a number with a unit",
        "Remove the unit with .str.replace, after you have checked that all rows share it",
    ),
)


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("", "nan")
    # NaN differs from itself, and pandas' NA answers neither True nor False.
    return value is None or str(value == value) != "True"


def row_names(data: Any, rounds: int) -> Sequence[Any]:
    """A data frame's rows are known by their index, which sorting or filtering has moved."""
    return data.index.tolist() if hasattr(data, "iloc") else range(rounds)


def column_names(features: Any, d: int) -> list[Any]:
    return list(getattr(features, "columns", range(d)))


def _is_a_number(value: Any) -> bool:
    with suppress(TypeError, ValueError, OverflowError):
        return not isinstance(value, complex) and bool(np.isfinite(float(value)))
    return False


def _about_text(text: str, column: Any, among_numbers: bool) -> str:
    for pattern, kind, remedy in TEXT_IN_A_CELL:
        if found := re.fullmatch(pattern, text.strip()):
            return f"{kind}. {remedy.format(column=column, **found.groupdict())}."
    if text == column:
        return "repeats the header. Drop that row."
    if among_numbers:
        kind = "a spreadsheet's error" if text.startswith("#") else "text among numbers"
        return (
            f"is {kind}. Correct the cell, or read the file with na_values=[{text!r}] and drop "
            "such rows with table.dropna()."
        )
    return (
        "is text. If the column is not the label, encode it with pd.get_dummies. Otherwise drop it."
    )


def _fault(features: Any, cells: Array) -> str:
    """The first thing that keeps the table from being finite numbers."""
    rows = row_names(features, len(cells))
    columns = column_names(features, cells.shape[1])
    good = np.vectorize(_is_a_number, otypes=[bool])(cells)
    for place in np.flatnonzero(~good.any(0)):
        if all(map(is_missing, cells[:, place])):
            return (
                f"Column {columns[place]!r} of the features is empty. Drop the empty columns: "
                'table.dropna(axis=1, how="all").'
            )
    is_header = all(isinstance(cell, str) for cell in cells[0]) and not good[0].any()
    if is_header and good[1:].all(1).any():
        return (
            f"The first row of the features, which starts with {cells[0, 0]!r}, holds names and "
            "not numbers. Leave it out of the features and the labels, or give read_csv skiprows=."
        )
    row, place = np.argwhere(~good)[0]
    value = cells[row, place]
    where = f"row {rows[row]!r}, column {columns[place]!r} of the features"
    if is_missing(value):
        return (
            f"A value is missing in {where}. Fill it in, or drop such rows with table.dropna() "
            "before you take out the labels."
        )
    if isinstance(value, str):
        return f"{str(value)!r} in {where} {_about_text(str(value), columns[place], good[:, place].any())}"
    if isinstance(value, float):
        return f"{value} in {where} is not finite."
    return f"{value!r} in {where} is not a real number. Drop the column, or turn it into numbers."


def as_table(features: Any) -> Array:
    """An array with a row for each round. Its cells are not looked at yet."""
    if isinstance(features, str | os.PathLike) or hasattr(features, "readline"):
        raise BadInput(
            "features must be a table, and gapviz reads no files. Load yours with pd.read_csv or "
            "pd.read_excel, and pass its columns."
        )
    if hasattr(features, "toarray"):
        raise BadInput("features is a sparse matrix. Pass features.toarray().")
    if np.ma.isMaskedArray(features):
        features = np.ma.filled(features.astype(float), np.nan)
    cells: Array = np.empty(0)
    with suppress(ValueError):  # rows of different lengths
        cells = np.asarray(list(features) if isinstance(features, Iterator) else features)
    if cells.ndim != 2:
        raise BadInput(
            "features must be a table with one row per round, all rows of the same length. "
            "For a single feature, use np.reshape(features, (-1, 1))."
        )
    if not cells.shape[1]:
        raise BadInput(f"features has no columns. If each line was read as one cell, {SEPARATORS}.")
    if not len(cells):
        raise BadInput(
            "features has no rows. If dropna removed them all, drop the empty columns first."
        )
    return cells


def as_numbers(features: Any, cells: Array) -> Array:
    """Finite numbers. An array of numbers keeps its type, so that bytes stay bytes."""
    table = cells
    if cells.dtype.kind in "bOSU":
        with suppress(TypeError, ValueError, OverflowError):
            table = cells.astype(float)
    if table.dtype.kind in "fiu" and np.isfinite([table.min(), table.max()]).all():
        return table
    if cells.dtype.kind in "mM":
        cells = cells.astype(str)  # as objects, dates might become whole numbers
    raise BadInput(_fault(features, cells.astype(object)))


def blocks(table: Array, numbers_per_round: int = 1) -> Iterator[tuple[slice, Array]]:
    """The rows as read-only floats, a few megabytes at a time."""
    length = max(1, 2**18 // max(table.shape[1], numbers_per_round, 64))
    for start in range(0, len(table), length):
        rows = table[start : start + length].astype(np.float64, order="C")
        rows.flags.writeable = False
        yield slice(start, start + len(rows)), rows


def row_norms(table: Array) -> Array:
    """‖x‖ for each round."""
    with np.errstate(over="ignore"):
        norms = np.concatenate([np.sqrt(np.vecdot(rows, rows)) for _, rows in blocks(table)])
    if not table.any():
        raise BadInput("Every feature is zero in every row, so there is nothing to learn from.")
    if not NORM_RANGE[0] <= norms.max() <= NORM_RANGE[1]:
        raise BadInput(
            f"The longest row of features must have a norm from {NORM_RANGE[0]:g} to "
            f"{NORM_RANGE[1]:g}. Divide the features by {np.abs(table).max():g}: "
            "with the default η that changes no prediction."
        )
    return norms
