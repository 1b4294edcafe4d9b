"""Say what keeps a table from being numbers, and what to do about it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array

SEPARATORS = 'give read_csv the file\'s separator, such as sep=";" or sep="\\t"'
REPLACE = "features[{column!r}] = features[{column!r}].replace(%s, regex=True)"
ENCODE = "pd.get_dummies(features, columns=[{column!r}])"
COMMA = "has a comma"
DECIMAL_COMMA = "has a decimal comma"
THOUSANDS = "has a mark between its thousands"
PERCENTAGE = "is a percentage"
UNIT = "is a number with a unit"
# What a cell of text is, what it then looks like, and the remedy. The first that fits counts.
KINDS_OF_TEXT = {
    "looks like a whole line of the file": (r".*[;\t].*\d.*", f"To split it, {SEPARATORS}"),
    COMMA: (
        r"[-+]?[1-9]\d{0,2},\d{3}",
        'Read the file with decimal="," if that marks decimals, or with thousands="," if not. '
        "Or remove a mark of thousands: " + REPLACE % '",", ""',
    ),
    DECIMAL_COMMA: (
        r"[-+]?\d*,\d+([eE][-+]?\d+)?",
        'Read the file with decimal=",". Or write ' + REPLACE % '",", "."',
    ),
    THOUSANDS: (
        r"[-+]?\d{1,3}(?P<mark>[.,'\s])\d{3}((?P=mark)\d{3})*([.,]\d+)?",
        'Read the file with thousands={mark!r}, and with decimal="," if a comma marks decimals. '
        "Or write " + REPLACE % '"[{mark}]", ""',
    ),
    PERCENTAGE: (r".*\d\s*%", "Remove the sign: " + REPLACE % '"%", ""'),
    "is a date or a time": (
        r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}.*|\d\d?:\d\d(:\d\d)?",
        "Drop the column, or turn it into a number, such as the day of the week",
    ),
    "has a printer's minus sign": (r"−[\d.,]+", "Write " + REPLACE % '"−", "-"'),
    UNIT: (
        r"[-+]?[$€£¥￥]\s*[-\d.,]+|[-−+]?\d[\d.,]*\s*[^-+\d\s.,]\D{0,11}[23]?",
        "Remove the unit: " + REPLACE % '{unit!r}, ""',
    ),
}


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("", "nan")
    # NaN differs from itself, and pandas' NA answers neither True nor False.
    return value is None or str(value == value) != "True"


def how_to_drop(value: Any) -> str:
    """pandas does not take a cell of spaces for a missing one."""
    blank = f"read the file with na_values=[{str(value)!r}] and " * isinstance(value, str)
    return (
        f"Fill it in, or {blank}drop such rows with table.dropna() before you take out the labels."
    )


def _is_a_number(value: Any) -> bool:
    with suppress(TypeError, ValueError, OverflowError):
        return not isinstance(value, complex) and bool(np.isfinite(float(value)))
    return False


def _kind_of(value: Any) -> str | None:
    kinds = (kind for kind, (form, _) in KINDS_OF_TEXT.items() if re.fullmatch(form, value.strip()))
    return next(kinds, None) if isinstance(value, str) else None


def _unit(text: str) -> str:
    return re.sub(r"[-−+]?\d[\d.,]*", "", text, count=1).strip()


def _about_text(text: str, column: Any, cells: Array, good: Array) -> str:
    kind = _kind_of(text)
    has_points = any("." in str(it) for it in cells[good])
    if kind in (PERCENTAGE, UNIT) and good.any() or kind == DECIMAL_COMMA and has_points:
        return f"{kind}, and other cells there are written differently. Correct it in the file."
    if kind == UNIT and len({_unit(it) for it in cells if isinstance(it, str)}) > 1:
        return (
            "is a number with letters, which differ between rows. If they are units, convert them "
            f"in the file. If the cells are categories, encode them: {ENCODE.format(column=column)}."
        )
    if kind:
        form, remedy = KINDS_OF_TEXT[kind]
        found = re.fullmatch(form, text.strip())
        marks = found.groupdict() if found else {}
        return f"{kind}. {remedy.format(column=column, unit=re.escape(_unit(text)), **marks)}."
    if text == column:
        return "repeats the header. Drop that row."
    if good.any() or np.mean([bool(_kind_of(it)) for it in cells]) >= 1 / 2:
        what = "a spreadsheet's error" if text.startswith("#") else "text among numbers"
        return (
            f"is {what}. Correct the cell, or read the file with na_values=[{text!r}] and drop "
            "such rows with table.dropna()."
        )
    if len(set(cells)) > max(10, len(cells) / 2):
        return "is text that differs in most rows, as a name or an id does. Drop the column."
    return (
        "is text. If that column is the label, drop it. If it is a feature, encode it: "
        f"{ENCODE.format(column=column)}."
    )


def _oddest_row(cells: Array, good: Array) -> int:
    """One #DIV/0! keeps pandas from reading all the decimal commas around it, and is the cause."""
    bad = np.flatnonzero(~good).tolist()
    kinds = {row: _kind_of(cells[row]) for row in bad}
    # Thousands come before decimal commas, or mending the comma would hide which mark was which.
    order = {None: 0, THOUSANDS: 1, COMMA: 3}
    return min(bad, key=lambda row: order.get(kinds[row], 2))


def fault(cells: Array, rows: Sequence[Any], columns: Sequence[Any]) -> str:
    good = np.vectorize(_is_a_number, otypes=[bool])(cells)
    for place in np.flatnonzero(~good.any(0)).tolist():
        if all(map(is_missing, cells[:, place])):
            return (
                f"Column {columns[place]!r} of the features is empty. Drop the empty columns: "
                'table.dropna(axis=1, how="all").'
            )
    is_header = all(isinstance(cell, str) for cell in cells[0]) and not good[0].any()
    if is_header and good[1:].all(1).any() and not any(map(_kind_of, cells[0])):
        return (
            f"The first row of the features, which starts with {cells[0, 0]!r}, holds names and "
            "not numbers. Leave it out of the features and the labels, or give read_csv skiprows=."
        )
    place = np.argwhere(~good)[0, 1].item()
    column = cells[:, place]
    row = _oddest_row(column, good[:, place])
    value = column[row]
    where = f"row {rows[row]!r}, column {columns[place]!r} of the features"
    if is_missing(value):
        missing = sum(map(is_missing, column))
        if missing > len(column) / 4 > 1:
            return (
                f"A value is missing in {where}, and in {missing - 1} more of its {len(column)} rows. "
                "Fill them in, or drop the column."
            )
        return f"A value is missing in {where}. {how_to_drop(value)}"
    if isinstance(value, str):
        about = _about_text(str(value), columns[place], column, good[:, place])
        return f"{str(value)!r} in {where} {about}"
    if isinstance(value, float):
        return f"{value} in {where} is not finite."
    return f"{value!r} in {where} is not a real number. Drop the column, or turn it into numbers."
