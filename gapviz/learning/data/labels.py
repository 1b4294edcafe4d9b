"""Turn the labels that people have into classes, or say what is wrong and what to do."""

import html
import numbers
import os
import re
import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..games.validation import refuse_above
from .bad_cells import SEPARATORS, how_to_drop, is_missing
from .features import row_names

MOST_CLASSES = 1000
NO_LABEL = r"\?+|[-–—/]+|n/a|null|<na>|#n/a|#[a-z/0]+[!?]"
SUMMARY = r"(grand|sub)?totals?|sum|mean|average|[合总小]计|平均[值数]?"
MARKUP = r"\x1b\[[\d;]*m|</?[bip]>|</?(br|em|span|strong)\b[^>]*>|\*+\b|\b\*\*|`"
IF_CLASSES = "list all the classes with classes=."


def _is_interval(value: Any) -> bool:
    """As pd.cut makes them."""
    return hasattr(value, "closed_left")


def _as_text(value: Any) -> Any:
    """Bytes become text, and an accent is always one character with its letter."""
    if isinstance(value, bytes):
        value = value.decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _refuse_if_missing(values: list[Any], labels: Any, what: str) -> None:
    missing = list(map(is_missing, values))
    if missing and all(missing):
        raise InputError(
            f"The column of {what} is empty. If it is the file's last, drop it with "
            'table.dropna(axis=1, how="all"). If each row ends with a comma, give read_csv index_col=False.'
        )
    if any(missing):
        place = missing.index(True)
        row = row_names(labels, len(values))[place]
        cause = 'If a class is called "NA" or "None", give read_csv keep_default_na=False.'
        if any(map(_is_interval, values)):
            cause = "pd.cut gives none to a value outside its bins, or on their lowest edge."
        raise InputError(
            f"A label is missing in row {row!r} of the {what}. {how_to_drop(values[place])} {cause}"
        )


def _read_names(labels: Any, what: str) -> Array:
    """One string, whole number or interval per entry."""
    if type(labels) is np.ndarray and labels.ndim == 1 and labels.dtype.kind in "iu":
        return labels  # nothing to check, and there may be millions
    if isinstance(labels, str | os.PathLike):
        raise InputError(
            f"{what} must be a column, such as table[{str(labels)!r}], and not its name."
        )
    names: Array = np.ma.asarray(labels, dtype=object)
    if names.ndim == 2 and names.shape[1] == 1:
        names = names[:, 0]
    if names.ndim != 1:
        raise InputError(f"{what} must be one column, not of shape {names.shape}.")
    values = list(map(_as_text, names.tolist()))
    _refuse_if_missing(values, labels, what)
    if values and all(map(_is_interval, values)):
        return np.array(values, dtype=object)
    for row, value in zip(row_names(labels, len(values)), values, strict=True):
        if not isinstance(value, str | numbers.Real | np.bool_):
            raise InputError(
                f"{value!r} in row {row!r} of the {what} is not a string or an integer."
            )
    kinds = {isinstance(value, str): value for value in values}
    if len(kinds) > 1:
        raise InputError(
            f"The {what} mix strings and numbers, such as {kinds[True]!r} and {kinds[False]!r}. "
            "Use one kind throughout."
        )
    # Integers past 64 bits would be rounded to floats, and distinct classes would merge.
    huge = any(isinstance(value, int) and abs(value) >= 2**63 for value in values)
    return np.array(values, dtype=object if huge else None)


def refuse_if_out_of_step(features: Any, labels: Any) -> None:
    """Rows are paired by position, which two indexes can show to be wrong."""
    if not (hasattr(features, "iloc") and hasattr(labels, "iloc")):
        return
    ours = features.index.tolist()
    theirs = labels.index.tolist()
    # An index of dates or names says nothing about one of row numbers.
    if ours == theirs or len({isinstance(it, numbers.Real) for it in ours[:1] + theirs[:1]}) > 1:
        return
    by_position = "If they do match by position, pass labels.to_numpy()."
    if set(ours) == set(theirs):
        raise InputError(
            "The features and the labels have the same index in different orders. Pass "
            f"labels.loc[features.index] to match them by index. {by_position}"
        )
    unshared = set(ours) ^ set(theirs)
    row = next(it for it in ours + theirs if it in unshared)
    raise InputError(
        f"The features and the labels have different rows: only one of them has the index {row!r}. "
        f"Drop rows from the whole table, and then take out the labels. {by_position}"
    )


def _plain_spelling(name: str) -> str:
    letters = re.sub(MARKUP, "", unicodedata.normalize("NFKC", html.unescape(name))) or name
    visible = "".join(it for it in letters if unicodedata.category(it) != "Cf")
    with suppress(ValueError):
        if len(visible) < 16:  # longer numbers would be rounded
            return str(float(visible))
    return "".join(visible.split()).strip("'\"").rstrip(".。").casefold()


def _difference(name: str, twin: str) -> tuple[str, str]:
    """How two spellings differ, and the method of pandas that joins them."""
    if name.strip() == twin.strip():
        return "spaces", "str.strip()"
    if name.lower() == twin.lower():
        return "capitals", "str.lower()"
    return "how they are written", f"replace({name!r}, {twin!r})"


def _refuse_if_misspelt(names: list[str]) -> None:
    spellings: dict[str, str] = {}
    for name in names:
        plain = _plain_spelling(name)
        if re.fullmatch(NO_LABEL, plain) and not (plain == "-" and "+" in "".join(names)):
            raise InputError(
                f"The label {name!r} looks like a missing value. Drop its rows. If it is a class, {IF_CLASSES}"
            )
        if (twin := spellings.setdefault(plain, name)) != name:
            how, remedy = _difference(name, twin)
            raise InputError(
                f"The labels {twin!r} and {name!r} differ only in {how}. If they are one class, "
                f"pass labels.{remedy}. If they are two, {IF_CLASSES}"
            )


def _refuse_unless_classes(found: Array, sizes: Array) -> None:
    rounds = sizes.sum()
    names = found.tolist()
    if found.dtype.kind == "f" and (broken := [name for name in names if name % 1 != 0]):
        if len(broken) == 1 == sizes[names.index(broken[0])]:
            raise InputError(
                f"Only one label, {broken[0]}, is not a whole number. If its row is a mean of the "
                "others, drop it. Otherwise correct it."
            )
        raise InputError(
            f"The label {broken[0]} looks like a continuous measurement. Group the values into "
            f"classes first, as with pd.cut. If they are classes, {IF_CLASSES}"
        )
    # Whole-numbered floats are more often measurements than integers or strings are.
    share = 0.25 if found.dtype.kind == "f" else 0.9
    if len(names) > max(20, share * rounds):
        if re.search("[;\t]", str(names[0])):
            raise InputError(f"The label {names[0]!r} looks like a line of the file: {SEPARATORS}.")
        raise InputError(
            f"{len(names)} different labels in {rounds} rows look like measurements or "
            f"identifiers, not classes. If they are classes, {IF_CLASSES}"
        )
    if found.dtype.kind == "U":
        _refuse_if_misspelt(names)
        for name in found[sizes == 1].tolist():
            if re.fullmatch(SUMMARY, _plain_spelling(name).rstrip(":")):
                raise InputError(
                    f"The one row with the label {name!r} looks like a summary of the others. "
                    f"Drop it from the features and the labels. If it is a class, {IF_CLASSES}"
                )


def _places(found: list[Any], classes: list[Any]) -> Array:
    place = {name: k for k, name in enumerate(classes)}
    if len(place) < len(classes):
        raise InputError("classes= names a class twice.")
    if strangers := [name for name in found if name not in place]:
        raise InputError(f"The label {strangers[0]!r} is not among classes={classes}.")
    return np.array([place[name] for name in found])


def read_labels(labels: Any, features: Any, rounds: int, classes: Any) -> tuple[Array, Array]:
    """The classes, and the label of each row of the features as a position among them."""
    names = _read_names(labels, "labels")
    refuse_if_out_of_step(features, labels)
    if len(names) != rounds:
        raise InputError(f"Unequal lengths: {rounds} rows of features but {len(names)} labels.")
    found, positions = np.unique(names, return_inverse=True)
    if classes is None:
        _refuse_unless_classes(found, np.bincount(positions))
        refuse_above(MOST_CLASSES, "classes", len(found))
        classes = found
    elif not hasattr(classes, "__len__"):
        raise InputError(
            f"classes= must list the classes, such as range(3), and not be {classes!r}."
        )
    else:
        refuse_above(MOST_CLASSES, "classes", len(classes))
        classes = _read_names(classes, "classes")
        positions = _places(found.tolist(), classes.tolist())[positions]
    if len(classes) < 2:
        raise InputError(
            f"There is only one class, {classes.tolist()[0]!r}, and classifying needs two. "
            "If others exist but do not occur, list them all with classes=."
        )
    return classes, positions
