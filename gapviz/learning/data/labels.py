"""Turn the labels that people have into classes, or say what is wrong and what to do."""

import html
import numbers
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..games.validation import refuse_above
from .bad_cells import SEPARATORS, how_to_drop, is_missing
from .frames import as_frame, refuse_if_out_of_step, row_names

MOST_CLASSES = 1000
NO_LABEL = r"\?+|[-–—/]+|n/a|null|<na>|#n/a|#[a-z/0]+[!?]"
SUMMARY = r"((grand|sub)?totals?|sum|mean|average|[合总小]计|平均[值数]?):*"
MARKUP = r"\x1b\[[\d;]*m|</?[bip]>|</?(br|em|span|strong)\b[^>]*>|\*+\b|\b\*\*|`"


def _as_text(value: Any) -> Any:
    """Bytes become text, and an accent is always one character with its letter."""
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _faults(first_rows: dict[Any, Any], what: str) -> Iterator[str]:
    """What keeps these values from being names at all. Each comes with the first row that has it."""
    is_cut = [hasattr(value, "closed_left") for value in first_rows]  # the intervals of pd.cut
    if first_rows and all(map(is_missing, first_rows)):
        yield (
            f"The column of {what} is empty. If it is the file's last, drop it with "
            'table.dropna(axis=1, how="all"). If each row ends with a comma, give read_csv index_col=False.'
        )
    for value in filter(is_missing, first_rows):
        cause = 'If a class is called "NA" or "None", give read_csv keep_default_na=False.'
        if any(is_cut):
            cause = "pd.cut gives none to a value outside its bins, or on their lowest edge."
        where = f"in row {first_rows[value]!r} of the {what}"
        yield f"A label is missing {where}. Fill it in, or {how_to_drop(value)}. {cause}"
    if not all(is_cut):
        for value, row in first_rows.items():
            if not isinstance(value, str | numbers.Real | np.bool_):
                yield f"{value!r} in row {row!r} of the {what} is not a string or an integer."
    kinds = {isinstance(value, str): value for value in first_rows}
    if len(kinds) > 1:
        yield f"The {what} mix strings and numbers, such as {kinds[True]!r} and {kinds[False]!r}. Use one kind."


def _read_names(labels: Any, what: str) -> Array:
    """One string, whole number or interval per entry."""
    if type(labels) is np.ndarray and labels.ndim == 1 and labels.dtype.kind in "iu":
        return labels  # nothing to check, and there may be millions
    if isinstance(labels, str | os.PathLike):
        raise InputError(f"{what} must be a column, such as table[{str(labels)!r}], not its name.")
    column: Array = np.ma.asarray(labels, dtype=object)
    if column.shape[1:] not in [(), (1,)] or not column.ndim:
        raise InputError(f"{what} must be one column, not of shape {column.shape}.")
    values = list(map(_as_text, column.ravel().tolist()))
    first_rows: dict[Any, Any] = {}
    for row, value in zip(row_names(labels, len(values)), values, strict=True):
        try:
            first_rows.setdefault(value, row)
        except TypeError:
            raise InputError(f"{what} must be one column, but row {row!r} is {value!r}.") from None
    for fault in _faults(first_rows, what):
        raise InputError(fault)
    # Integers past 64 bits would be rounded to floats, and distinct classes would merge.
    huge = any(isinstance(value, int) and abs(value) >= 2**63 for value in first_rows)
    return np.array(values, dtype=object if huge else None)


def _plain_spelling(name: str) -> str:
    text = re.sub(MARKUP, "", unicodedata.normalize("NFKC", html.unescape(name))) or name
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    with suppress(ValueError):
        if len(visible) < 16:  # longer numbers would be rounded
            return str(float(visible))
    return "".join(visible.split()).strip("'\"").rstrip(".。").casefold()


def _difference(name: str, twin: str) -> str:
    if name.strip() == twin.strip():
        return "spaces. To join them, pass labels.str.strip()"
    if name.lower() == twin.lower():
        return "capitals. To join them, pass labels.str.lower()"
    return f"how they are written. To join them, pass labels.replace({name!r}, {twin!r})"


def _doubts(found: Array, sizes: Array) -> Iterator[str]:
    """Why these names may not be the classes that were meant."""
    names = found.tolist()
    is_float = found.dtype.kind == "f"
    if is_float and (fractions := [name for name in names if name % 1 != 0]):
        if sizes[np.isin(found, fractions)].sum() == 1:
            yield f"Only one label, {fractions[0]}, is not whole. Correct it, or drop it if it is a mean of the others."
        yield f"The label {fractions[0]} looks like a continuous measurement. Group the values, as with pd.cut."
    # Whole-numbered floats are more often measurements than integers or strings are.
    if len(names) > max(20, (0.25 if is_float else 0.9) * sizes.sum()):
        if re.search("[;\t]", str(names[0])):
            yield f"The label {names[0]!r} looks like a line of the file: {SEPARATORS}."
        yield f"{len(names)} different labels in {sizes.sum()} rows look like measurements or identifiers."
    if found.dtype.kind != "U":
        return
    spellings: dict[str, str] = {}
    for name, size in zip(names, sizes, strict=True):
        plain = _plain_spelling(name)
        if re.fullmatch(NO_LABEL, plain) and not (plain == "-" and "+" in "".join(names)):
            yield f"The label {name!r} looks like a missing value. Drop its rows."
        if (twin := spellings.setdefault(plain, name)) != name:
            yield f"The labels {twin!r} and {name!r} differ only in {_difference(name, twin)}."
        if size == 1 and re.fullmatch(SUMMARY, plain):
            yield f"The one row with the label {name!r} looks like a summary of the others. Drop that row."


def _listed(classes: Any, found: Array) -> tuple[Array, Array]:
    """The classes that were given, and the position among them of each name that was found."""
    if not hasattr(classes, "__len__"):
        raise InputError(f"classes= must list the classes, such as range(3), not {classes!r}.")
    refuse_above(MOST_CLASSES, "classes", len(classes))
    classes = _read_names(classes, "classes")
    position = {name: k for k, name in enumerate(classes.tolist())}
    if len(position) < len(classes):
        raise InputError("classes= names a class twice.")
    if unlisted := [name for name in found.tolist() if name not in position]:
        raise InputError(f"The label {unlisted[0]!r} is not among classes={classes.tolist()}.")
    return classes, np.array([position[name] for name in found.tolist()])


def read_labels(labels: Any, features: Any, rounds: int, classes: Any) -> tuple[Array, Array]:
    """The classes, and the label of each row of the features as a position among them."""
    if isinstance(labels, Mapping) and all(map(np.isscalar, labels.values())):
        raise InputError(
            "labels is a dictionary. Pass a list in the order of the rows, or pd.Series(labels)."
        )
    labels = as_frame("labels", list(labels) if isinstance(labels, Iterator) else labels)
    names = _read_names(labels, "labels")
    refuse_if_out_of_step(features, labels)
    if len(names) != rounds:
        raise InputError(f"Unequal lengths: {rounds} rows of features but {len(names)} labels.")
    found, y = np.unique(names, return_inverse=True)
    if classes is None:
        for doubt in _doubts(found, np.bincount(y)):
            raise InputError(f"{doubt} If the labels are right, list them all with classes=.")
        refuse_above(MOST_CLASSES, "classes", len(found))
        classes = found
    else:
        classes, positions = _listed(classes, found)
        y = positions[y]
    if len(classes) < 2:
        raise InputError(
            f"There is only one class, {classes.tolist()[0]!r}, and classifying needs two. "
            "If others exist but do not occur, list them all with classes=."
        )
    return classes, y
