"""Tables whose rows and columns have names. Only such a table loads pandas."""

import csv
import numbers
from collections.abc import Mapping, Sequence, ValuesView
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ..errors import InputError


def as_frame(name: str, table: Any) -> Any:
    """Records, or a dictionary of columns, become a data frame. Anything else stays as it is."""
    if isinstance(table, csv.DictReader | ValuesView):
        table = list(table)
    first = table[0] if isinstance(table, list | tuple) and table else None
    is_record = isinstance(first, Mapping) or hasattr(first, "_fields") or is_dataclass(first)
    if isinstance(table, Mapping):
        table = dict(table)
        if any(isinstance(column, Mapping) for column in table.values()):
            raise InputError(
                f"{name} is a dictionary of dictionaries, which could be columns or rows. Pass "
                f'pd.DataFrame({name}) for columns, or pd.DataFrame.from_dict({name}, "index") for rows.'
            )
        names_its_rows = any(hasattr(column, "keys") for column in table.values())
    elif hasattr(first, "iloc"):
        names_its_rows = getattr(first, "name", None) is not None
    elif is_record or isinstance(table, np.ndarray) and table.dtype.names:
        names_its_rows = False
    else:
        return table

    import pandas as pd

    try:
        frame = pd.DataFrame(table)
    except (AttributeError, TypeError, ValueError) as error:
        raise InputError(
            f"{name} must be records of one kind, or columns of one length. pandas says: {error}"
        ) from None
    frame.attrs["has_index"] = names_its_rows
    return frame


def has_index(table: Any) -> bool:
    """The numbers that pandas gives to records are only their positions."""
    return hasattr(table, "iloc") and table.attrs.get("has_index", True)


def row_names(table: Any, rounds: int) -> Sequence[Any]:
    """A data frame's rows are known by their index, which sorting or filtering has moved."""
    return table.index.tolist() if has_index(table) else range(rounds)


def refuse_if_out_of_step(features: Any, labels: Any) -> None:
    """Rows are paired by position, which two indexes can show to be wrong."""
    if not (has_index(features) and has_index(labels)):
        return
    ours = features.index.tolist()
    theirs = labels.index.tolist()
    # An index of dates or names says nothing about one of row numbers.
    if ours == theirs or len({isinstance(row, numbers.Real) for row in ours[:1] + theirs[:1]}) > 1:
        return
    fault = "the same index in different orders. Pass labels.loc[features.index] to match them"
    if unshared := set(ours) ^ set(theirs):
        row = next(row for row in ours + theirs if row in unshared)
        fault = (
            f"different rows: only one of them has the index {row!r}. "
            "Drop rows from the whole table, and then take out the labels"
        )
    raise InputError(
        f"The features and the labels have {fault}. "
        "If they do match by position, pass labels.to_numpy()."
    )
