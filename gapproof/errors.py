"""Errors in what a reader has typed."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from .kernel.terms import PastLimit


class InputError(ValueError):
    """In a notebook this shows its message alone: the traceback would be of our code."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


@contextmanager
def naming(place: str = "") -> Iterator[None]:
    """Say where an input error is. A formula that is too large even to be put together is one."""
    try:
        yield
    except PastLimit as why:
        raise InputError(f"{place or 'In this proof'}: {why}.") from None
    except InputError as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def quoted(text: object) -> str:
    line = " ".join(str(text).split())
    return f"`{line if len(line) <= 90 else line[:80] + ' …'}`"


def unknown_name(
    kind: str, name: str, known: Iterable[str], otherwise: str = "", advice: str = ""
) -> InputError:
    """`otherwise` is said if no known name is close, and `advice` in any case."""
    names = list(known)
    if close := difflib.get_close_matches(name, names, 1, 0.7):
        otherwise = f"Did you mean {close[0]!r}?"
    hint = otherwise or f"Known here: {', '.join(names) or 'none'}."
    return InputError(f"unknown {kind} {name!r}. {hint} {advice}".rstrip())
