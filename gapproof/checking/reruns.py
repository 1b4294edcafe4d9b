"""Notebook cells are run again, and out of order. Say what is missing then, and which cells to run.

A cell of givens that is run again makes a new setting, with no lemmas. So what went before is kept
here, under the names of the setting's variables and facts. It is used for advice alone.
"""

import difflib
from collections.abc import Iterable, Iterator

from ..errors import InputError
from .givens import Givens, in_order

History = dict[str, list[str]]  # each lemma, and what it cited

_proved_before: dict[tuple[str, ...], History] = {}
_last_run: dict[tuple[str, ...], Givens] = {}


def _names(givens: Givens | None) -> tuple[str, ...]:
    return (*_names(givens.outer), "", *givens.notation.variables) if givens else ()


def history(givens: Givens) -> History:
    return _proved_before.setdefault((*_names(givens), "", *givens.facts), {})


def _whole_history(givens: Givens | None) -> History:
    return _whole_history(givens.outer) | history(givens) if givens else {}


def remember(givens: Givens) -> None:
    _last_run[_names(givens)] = givens


def forget() -> None:
    """For when the cells are known to run in order, so that this advice would mislead."""
    _proved_before.clear()
    _last_run.clear()


def _newer_outers(givens: Givens) -> Iterator[tuple[Givens, Givens]]:
    """Each setting that this one continues, if it has been run again, with the new one."""
    if givens.outer:
        if (newer := _last_run.get(_names(givens.outer), givens.outer)) is not givens.outer:
            yield givens.outer, newer
        yield from _newer_outers(givens.outer)


def about_the_outer(givens: Givens) -> str:
    statements = lambda it: (it.assumptions, it.facts)
    if all(statements(old) == statements(new) for old, new in _newer_outers(givens)):
        return ""
    return "If a newer setting replaces the outer one, run the cell with within= again."


def cells_to_run(givens: Givens, wanted: Iterable[str] | None = None) -> str:
    """For the lemmas that are gone: those that the wanted ones need, or else all."""
    before = _whole_history(givens)
    needed = in_order(before if wanted is None else wanted, lambda it: before.get(it, []))
    lost = [f"[{name}]" for name in needed if name in before and name not in givens]
    start = "Run the cell with within= again, and run" if any(_newer_outers(givens)) else "Run"
    cells = "cells that prove" if lost[1:] else "cell that proves"
    return f"{start} the {cells} {', '.join(lost)}, and then this one." if lost else ""


def require_citable(givens: Givens, names: list[str], own_name: str | None) -> None:
    for name in names:
        if givens.leads_to(name, own_name):
            through = "" if name == own_name else f", and [{name}] rests on [{own_name}]"
            raise InputError(f"a proof cannot rest on itself{through}.")
    if not (missing := [name for name in names if name not in givens]):
        return
    if missing[0] in _whole_history(givens):
        advice = cells_to_run(givens, missing)
        raise InputError(
            f"[{missing[0]}] is gone, because a cell of givens was run again. {advice}"
        )
    known = [*givens.facts, *givens.lemmas]
    guesses = difflib.get_close_matches(missing[0], known, 1) or known
    close = " or ".join(f"[{it}]" for it in guesses) if len(guesses) <= 6 else ""
    raise InputError(
        f"unknown fact {missing[0]!r}. If it is a lemma, run the cell that proves it first"
        + (f", or did you mean {close}?" if close else ".")
    )
