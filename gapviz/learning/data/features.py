"""Turn the features that people have into an array of numbers, or say what is wrong and what to do."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .bad_cells import SEPARATORS, describe_fault
from .frames import as_frame, has_index, row_names

# Scores and learning rates involve X² and 1/X², which must fit in a float.
NORM_RANGE = (1e-140, 1e140)


def as_table(features: Any) -> Any:
    """A data frame, or something that NumPy can read."""
    if isinstance(features, str | os.PathLike) or hasattr(features, "readline"):
        raise InputError("gapviz reads no files. Load yours with pd.read_csv or pd.read_excel.")
    if hasattr(features, "toarray"):
        raise InputError("features is a sparse matrix. Pass features.toarray().")
    features = as_frame("features", list(features) if isinstance(features, Iterator) else features)
    if np.ma.isMaskedArray(features):
        return np.ma.filled(features.astype(float), np.nan)
    return features


def as_cells(features: Any) -> Array:
    """An array with a row for each round. Its cells are not looked at yet."""
    try:
        cells = np.asarray(features)
    except ValueError:
        lengths = [np.size(np.array(row, object)) for row in features]
        odd = lengths.index(Counter(lengths).most_common()[-1][0])
        fault = f"must have rows of the same length, but row {odd} has {lengths[odd]} cells"
        raise InputError(f"features {fault}.") from None
    if cells.shape[1:] == (0,):
        fault = f"has no columns. If each line was read as one cell, {SEPARATORS}"
    elif not cells.size:
        fault = "has no rows. If dropna removed them all, drop the empty columns first"
    elif cells.ndim == 2:
        return cells
    elif cells.ndim and np.isscalar(cells.flat[0]):
        fault = (
            "must be a table with one row per round. Pass np.reshape(features, (len(features), -1))"
        )
    else:
        found = type(cells.flat[0]).__name__
        fault = (
            f"must be a list of rows or a data frame, but NumPy finds a {found} in place of a row"
        )
        if has_index(features):
            fault += ". Pass pd.DataFrame(features.tolist(), features.index)"
    raise InputError(f"features {fault}.")


def _refuse_points_that_may_be_thousands(cells: Array, names: list[Any]) -> None:
    """pandas leaves 1.200 as text if it was told that a comma marks decimals."""
    for name, column in zip(names, cells.T, strict=True):
        pointed = [cell for cell in column if isinstance(cell, str) and "." in cell]
        if pointed and all(re.fullmatch(r"\s*-?[1-9]\d{0,2}\.\d{3}\s*", cell) for cell in pointed):
            raise InputError(
                f"Column {name!r} of the features is text, such as {pointed[0]!r}. If that point marks "
                'thousands, read the file with thousands=".", or remove it with .replace("[.]", "", regex=True). '
                "If not, pass pd.DataFrame(features).astype(float)."
            )


def as_numbers(features: Any, cells: Array, names: list[Any]) -> Array:
    """Finite numbers. An array of numbers keeps its type, so that bytes stay bytes."""
    if hasattr(features, "columns") and cells.dtype == object:
        _refuse_points_that_may_be_thousands(cells, names)
    table = cells
    if cells.dtype.kind in "bOSU":
        with suppress(TypeError, ValueError, OverflowError):
            table = cells.astype(float)
    if table.dtype.kind in "fiu" and np.isfinite([table.min(), table.max()]).all():
        return table
    if cells.dtype.kind in "mM":
        cells = cells.astype(str)  # as objects, dates might become whole numbers
    error = InputError(describe_fault(cells.astype(object), row_names(features, len(cells)), names))
    if hasattr(features, "columns") and not has_index(features):  # it was given as records
        error.add_note("To mend it with pandas, begin with features = pd.DataFrame(features).")
    raise error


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
        raise InputError("Every feature is zero in every row, so there is nothing to learn from.")
    if not NORM_RANGE[0] <= norms.max() <= NORM_RANGE[1]:
        raise InputError(
            f"The longest row of features must have a norm from {NORM_RANGE[0]:g} to "
            f"{NORM_RANGE[1]:g}. Divide the features by {np.abs(table).max():g}: "
            "with the default η that changes no prediction."
        )
    return norms
