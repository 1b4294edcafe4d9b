"""Turn the features and labels that people have into clean arrays, or say what is wrong.

scikit-learn does the converting. It takes a second to load, so arrays that are clean already skip it.
"""

import numbers
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .arrays import Array
from .errors import BadInput

# Scores and learning rates involve X² and 1/X², which must fit in a float.
NORM_RANGE = (1e-140, 1e140)


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    # NaN differs from itself, and pandas' NA answers neither True nor False.
    return value is None or str(value == value) != "True"


def _row_names(data: Any, rounds: int) -> Sequence[Any]:
    """A data frame's rows are known by their index, which sorting or filtering has moved."""
    return data.index.tolist() if hasattr(data, "iloc") else range(rounds)


def _name_the_bad_cell(features: Any) -> None:
    """Raise an error for the first cell of the table that is not a finite number."""
    table = np.asarray(features, dtype=object)
    if table.ndim != 2:
        raise BadInput(
            "features must be a table with one row per round, all rows of the same length. "
            "For a single feature, use np.reshape(features, (-1, 1))."
        )
    rows = _row_names(features, len(table))
    columns = list(getattr(features, "columns", range(table.shape[1])))
    for (row, column), value in np.ndenumerate(table):
        where = f"row {rows[row]!r}, column {columns[column]!r} of the features"
        if _is_missing(value):
            raise BadInput(f"A value is missing in {where}. Fill it in or drop the row.")
        try:
            finite = np.isfinite(float(value))
        except (TypeError, ValueError):
            kind = "text" if isinstance(value, str) else "not a real number"
            raise BadInput(
                f"{value!r} in {where} is {kind}. Drop the column or encode it as numbers."
            ) from None
        if not finite:
            raise BadInput(f"{value!r} in {where} is not finite.")


def _is_array(data: Any, dimensions: int, kinds: str) -> bool:
    return type(data) is np.ndarray and data.ndim == dimensions and data.dtype.kind in kinds


def read_features(features: Any) -> Array:
    """A T×d array of finite numbers. An array keeps its type, so that bytes stay bytes."""
    if (
        _is_array(features, 2, "fiu")
        and features.size
        and np.isfinite([features.min(), features.max()]).all()
    ):
        return features

    from sklearn.utils import check_array

    if np.ma.isMaskedArray(features):
        features = np.ma.filled(features.astype(float), np.nan)
    try:
        table = check_array(features, input_name="features")
        table[:1].astype(np.float64, casting="same_kind")  # refuses dates
        return table
    except (TypeError, ValueError) as error:
        if hasattr(features, "toarray"):
            raise BadInput("features is a sparse matrix. Pass features.toarray().") from None
        _name_the_bad_cell(features)
        cause = str(error).splitlines()[0]
        raise BadInput(f"The features are not a table of numbers: {cause}") from None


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


def _read_names(labels: Any, what: str) -> Array:
    """One string or whole number per entry."""
    if _is_array(labels, 1, "iu"):
        return labels  # nothing to check, and there may be millions
    names: Array = np.ma.asarray(labels, dtype=object)
    if names.ndim == 2 and names.shape[1] == 1:
        names = names[:, 0]
    if names.ndim != 1:
        raise BadInput(f"{what} must be one column, not of shape {names.shape}.")
    values = names.tolist()
    for row, value in zip(_row_names(labels, len(values)), values, strict=True):
        if _is_missing(value):
            raise BadInput(f"A label is missing in row {row!r} of the {what}.")
        if not isinstance(value, str | numbers.Real | np.bool_):
            raise BadInput(f"{value!r} in row {row!r} of the {what} is not a string or an integer.")
        if not isinstance(value, str) and value % 1 != 0:
            raise BadInput(
                f"{value!r} in row {row!r} of the {what} is a continuous measurement, not a class. "
                "Group the values into classes first."
            )
    if len({isinstance(value, str) for value in values}) > 1:
        raise BadInput(f"The {what} mix strings and numbers. Use one kind throughout.")
    # Integers past 64 bits would be rounded to floats, and distinct classes would merge.
    huge = any(isinstance(value, int) and abs(value) >= 2**63 for value in values)
    return np.array(values, dtype=object if huge else None)


def _refuse_if_out_of_step(features: Any, labels: Any) -> None:
    if hasattr(features, "iloc") and hasattr(labels, "iloc"):
        ours = features.index
        theirs = labels.index
        if not ours.equals(theirs) and set(ours) == set(theirs):
            raise BadInput(
                "The features and the labels have the same index in different orders. Pass "
                "labels.loc[features.index] to match them by index, or labels.to_numpy() by position."
            )


def _encode(names: Array) -> tuple[Array, Array]:
    """The distinct names in sorted order, and each name's position among them."""
    if _is_array(names, 1, "iu"):
        return np.unique(names, return_inverse=True)

    from sklearn.preprocessing import LabelEncoder

    encoder = LabelEncoder()
    positions = encoder.fit_transform(names)
    return encoder.classes_, positions


def _refuse_unless_classes(found: Array, rounds: int) -> None:
    for name in found.tolist():
        if isinstance(name, str) and name != name.strip() and name.strip() in found:
            raise BadInput(f"The labels {name!r} and {name.strip()!r} differ only in spaces.")
    # Whole-numbered floats are more often measurements than integers or strings are.
    share = 0.25 if found.dtype.kind == "f" else 0.9
    if len(found) > max(20, share * rounds):
        raise BadInput(
            f"{len(found)} different labels in {rounds} rows look like measurements or "
            "identifiers, not classes. If they are classes, list them with classes=."
        )


def _places(found: list[Any], classes: list[Any]) -> Array:
    place = {name: k for k, name in enumerate(classes)}
    if len(place) < len(classes):
        raise BadInput("classes= names a class twice.")
    if strangers := [name for name in found if name not in place]:
        raise BadInput(f"The label {strangers[0]!r} is not among classes={classes}.")
    return np.array([place[name] for name in found])


def read_labels(labels: Any, features: Any, classes: Any = None) -> tuple[Array, Array]:
    """The classes, and the label of each row of the features as a position among them."""
    names = _read_names(labels, "labels")
    rounds = len(features)
    _refuse_if_out_of_step(features, labels)
    if len(names) != rounds:
        raise BadInput(f"Unequal lengths: {rounds} rows of features but {len(names)} labels.")
    found, positions = _encode(names)
    if classes is None:
        _refuse_unless_classes(found, rounds)
        classes = found
    else:
        classes = _read_names(classes, "classes")
        positions = _places(found.tolist(), classes.tolist())[positions]
    if len(classes) < 2:
        raise BadInput(
            f"There is only one class, {classes.tolist()[0]!r}, and classifying needs two. "
            "If others exist but do not occur, list them all with classes=."
        )
    return classes, positions
