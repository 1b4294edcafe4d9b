"""Notebook cells are run again, and out of order. Say what is missing then, and which cells to run.

A cell of givens that is run again makes a new setting, with no lemmas. So what went before is kept
here, under the names of the setting's variables and facts. It is used for advice alone.
"""

import difflib
from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..findings import LostLemmas
from ..proof import in_order
from ..rendering.wording import bracketed, cells_to_run
from .givens import Givens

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


def forget_earlier_runs() -> None:
    """For when the cells are known to run in order, so that advice to run one again would mislead."""
    _proved_before.clear()
    _last_run.clear()


def _newer_outers(givens: Givens) -> Iterator[tuple[Givens, Givens]]:
    """Each setting that this one continues, if it has been run again, with the new one."""
    if givens.outer:
        if (newer := _last_run.get(_names(givens.outer), givens.outer)) is not givens.outer:
            yield givens.outer, newer
        yield from _newer_outers(givens.outer)


def outer_was_replaced(givens: Givens) -> bool:
    """By a newer setting with other givens."""
    pairs = _newer_outers(givens)
    return any((old.assumptions, old.facts) != (new.assumptions, new.facts) for old, new in pairs)


def lost_lemmas(givens: Givens, wanted: Iterable[str] | None = None) -> LostLemmas | None:
    """Those that the wanted ones need, or else all."""
    before = _whole_history(givens)
    needed = in_order(before if wanted is None else wanted, lambda name: before.get(name, []))
    lost = [name for name in needed if name in before and name not in givens]
    return LostLemmas(lost, any(_newer_outers(givens))) if lost else None


def require_citable(givens: Givens, names: list[str], own_name: str | None) -> None:
    circular = givens.resting_on(own_name)
    for name in names:
        if name in circular:
            through = "" if name == own_name else f", and [{name}] rests on [{own_name}]"
            raise InputError(f"a proof cannot rest on itself{through}.")
    if not (missing := [name for name in names if name not in givens]):
        return
    if missing[0] in givens.results:
        raise InputError(
            f"[{missing[0]}] is an earlier result. To use it here, first cite({missing[0]!r})."
        )
    if missing[0] in _whole_history(givens) and (lost := lost_lemmas(givens, missing)):
        cause = f"[{missing[0]}] is gone, because a cell of givens was run again."
        raise InputError(f"{cause} {cells_to_run(lost)}")
    known = [*givens.facts, *givens.lemmas]
    guesses = difflib.get_close_matches(missing[0], known, 1) or known
    close = " or ".join(bracketed(guesses)) if len(guesses) <= 6 else ""
    raise InputError(
        f"unknown fact {missing[0]!r}. If it is a lemma, run the cell that proves it first"
        + (f", or did you mean {close}?" if close else ".")
    )
