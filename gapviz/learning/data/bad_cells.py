"""Say what keeps a table from being numbers, and what to do about it."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..arrays import Array

SEPARATORS = 'give read_csv the file\'s separator, such as sep=";" or sep="\\t"'
REPLACE = "features[{column!r}] = features[{column!r}].replace(%s, regex=True)"
COMMA = "has a comma"
DECIMAL_COMMA = "has a decimal comma"
THOUSANDS = "has a mark between its thousands"
PERCENTAGE = "is a percentage"
UNIT = "is a number with a unit"
# What a cell of text is, its pattern, and the remedy. The first that fits counts.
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
        r"[-+]?\d{1,3}([.,'\s])\d{3}(\1\d{3})*([.,]\d+)?",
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
    read = f"read the file with na_values=[{str(value)!r}] and " if isinstance(value, str) else ""
    return f"{read}drop such rows with table.dropna() before you take out the labels"


def _is_a_number(value: Any) -> bool:
    with suppress(TypeError, ValueError, OverflowError):
        return not isinstance(value, complex) and math.isfinite(float(value))
    return False


def _kind_of(value: Any) -> str | None:
    for kind, (pattern, _) in KINDS_OF_TEXT.items():
        if isinstance(value, str) and re.fullmatch(pattern, value.strip()):
            return kind
    return None


def _unit(text: str) -> str:
    return re.sub(r"[-−+]?\d[\d.,]*", "", text, count=1).strip()


def _about_text(text: str, name: Any, column: Array, good: Array) -> str:
    kind = _kind_of(text)
    encode = f"pd.get_dummies(features, columns=[{name!r}])"
    has_points = any("." in str(cell) for cell in column[good])
    if kind in (PERCENTAGE, UNIT) and good.any() or kind == DECIMAL_COMMA and has_points:
        return f"{kind}, and other cells there are written differently. Correct it in the file"
    if kind == UNIT and len({_unit(cell) for cell in column if isinstance(cell, str)}) > 1:
        return f"has letters that differ between rows. Convert units in the file, or encode categories: {encode}"
    if kind:
        _, remedy = KINDS_OF_TEXT[kind]
        mark = re.sub(r"[-+\d]", "", text.strip())[:1]
        return f"{kind}. {remedy.format(column=name, unit=re.escape(_unit(text)), mark=mark)}"
    if text == name:
        return "repeats the header. Drop that row"
    if good.any() or np.mean([bool(_kind_of(cell)) for cell in column]) >= 1 / 2:
        what = "a spreadsheet's error" if text.startswith("#") else "text among numbers"
        return f"is {what}. Correct the cell, or {how_to_drop(text)}"
    if len(set(map(str, column))) > max(10, len(column) / 2):
        return "is text that differs in most rows, as a name or an id does. Drop the column"
    return f"is text. If that column is the label, drop it. If it is a feature, encode it: {encode}"


def _about_column(column: Array, good: Array, name: Any, rows: Sequence[Any]) -> str:
    # Cells of no known kind come first: one #DIV/0! keeps pandas from reading the decimal commas.
    # Thousands come before commas, or mending a comma would hide which mark was which.
    priority = {None: 0, THOUSANDS: 1, COMMA: 3}
    row = min(np.flatnonzero(~good).tolist(), key=lambda t: priority.get(_kind_of(column[t]), 2))
    value = column[row]
    where = f"in row {rows[row]!r}, column {name!r} of the features"
    if is_missing(value):
        if (missing := sum(map(is_missing, column))) > len(column) / 4 > 1:
            return f"A value is missing {where}, and in {missing - 1} more rows. Fill them in, or drop the column."
        return f"A value is missing {where}. Fill it in, or {how_to_drop(value)}."
    if isinstance(value, str):
        return f"{str(value)!r} {where} {_about_text(str(value), name, column, good)}."
    if isinstance(value, float):
        return f"{value} {where} is not finite."
    return f"{value!r} {where} is not a real number. Drop the column, or turn it into numbers."


def describe_fault(cells: Array, rows: Sequence[Any], names: Sequence[Any]) -> str:
    for name, column in zip(names, cells.T, strict=True):
        if all(map(is_missing, column)):
            return f'Column {name!r} of the features is empty. Drop the empty columns: table.dropna(axis=1, how="all").'
    good = np.vectorize(_is_a_number, otypes=[bool])(cells)
    is_header = all(isinstance(cell, str) and not _kind_of(cell) for cell in cells[0])
    if is_header and not good[0].any() and good.all(1).any():
        return (
            f"The first row of the features, which starts with {cells[0, 0]!r}, holds names and "
            "not numbers. Leave it out of the features and the labels, or give read_csv skiprows=."
        )
    _, k = np.argwhere(~good)[0]
    return _about_column(cells[:, k], good[:, k], names[k], rows)
