"""Judge a function or a learner on many seeded inputs, and show the smallest one that fails."""

import copy
import inspect
import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..learning.arrays import Array
from .answers import BrokenCheck, Check, NotAttempted, as_numbers, at, close, complaint_of, shown

LEVELS = 7
DRAWS_A_LEVEL = 50
METHODS = ["start", "predict", "update"]  # of a learner


class Draw:
    """Random inputs, small and round at a low level.

    Numbers are multiples of a power of 1/2. So ties and corners occur, and no rounding hides them.
    """

    def __init__(self, rng: np.random.Generator, level: int) -> None:
        self.rng = rng
        self.level = level

    def whole(self, low: int, high: int) -> int:
        """The top of the range is reached at the last level."""
        most = low + math.ceil((high - low) * (self.level + 1) / LEVELS)
        return int(self.rng.integers(low, most + 1))

    def index(self, length: int) -> int:
        return int(self.rng.integers(length))

    def array(self, shape: int | tuple[int, ...], low: float, high: float) -> Array:
        parts = 2 ** max(self.level, math.ceil(-math.log2(high - low)))
        return (
            self.rng.integers(math.ceil(low * parts), math.floor(high * parts) + 1, shape) / parts
        )

    def number(self, low: float, high: float) -> float:
        return float(self.array((), low, high))

    def positive(self, high: float) -> float:
        return self.number(0, high) or high

    def bits(self, shape: int | tuple[int, ...]) -> Array:
        return self.rng.integers(2, size=shape)


Inputs = Callable[[Draw], tuple[Any, ...] | None]  # None discards a draw


def _judged(verdict: Callable[..., str | None], names: list[str], inputs: Inputs) -> Check:
    @cache
    def cases() -> list[tuple[str, tuple[Any, ...]]]:
        rng = np.random.default_rng(0)
        drawn = (inputs(Draw(rng, n)) for n in range(LEVELS) for _ in range(DRAWS_A_LEVEL))
        kept = (given for given in drawn if given is not None)
        by_text = {at(dict(zip(names, given, strict=True))): given for given in kept}
        if not by_text:
            raise BrokenCheck("The inputs of this check are all discarded.")
        return sorted(by_text.items(), key=lambda case: len(case[0]))

    def check(answer: Any) -> str | None:
        if not callable(answer):
            return "Hand in the function itself: its name, with no brackets."
        for where, given in cases():
            with np.errstate(all="ignore"):
                complaint = complaint_of(verdict, answer, *given, if_it_raises="your code fails.")
            if complaint:
                return f"For {where}, {complaint}"
        return None

    return check


def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def _on_results(test: Callable[..., str | None], names: list[str], inputs: Inputs) -> Check:
    def verdict(answer: Callable[..., Any], *given: Any) -> str | None:
        if (result := answer(*copy.deepcopy(given))) is None:
            return "your function returns nothing. Is `return` missing?"
        if (got := as_numbers(result)) is None:
            return f"you return {result!r:.80}, and this check takes only a number, or an array of them."
        unchanged = copy.deepcopy(given)
        complaint = complaint_of(test, got, *unchanged, if_it_raises="the check fails there.")
        return complaint and f"you return {shown(got)}, but {complaint}"

    return _judged(verdict, names, inputs)


def passes(test: Callable[..., str | None], inputs: Inputs) -> Check:
    """For a function with many right results. `test(result, *input)` says what is wrong with one."""
    return _on_results(test, _parameters(test)[1:], inputs)


def agrees(reference: Callable[..., Any], inputs: Inputs) -> Check:
    """For a function that must return what the reference does."""

    def test(got: Array, *given: Any) -> str | None:
        if (wanted := as_numbers(reference(*given))) is None:
            raise BrokenCheck("The reference of agrees must return a number, or an array of them.")
        return None if close(got, wanted) else f"it should be {shown(wanted)}."

    return _on_results(test, _parameters(reference), inputs)


def plays(test: Callable[..., str | None], inputs: Inputs) -> Check:
    """For the class of a learner. `test(Learner, *input)` plays a game, and says what went wrong."""
    games = _judged(test, _parameters(test)[1:], inputs)

    def check(learner: Any) -> str | None:
        if not hasattr(learner, "__mro__"):
            return "Hand in the class itself: its name, with no brackets."
        if any(base.__module__.startswith("gapviz.") for base in learner.__mro__):
            return "That learner is ours. Write your own, with no class of gapviz."
        missing = [method for method in METHODS if not hasattr(learner, method)]
        if missing == METHODS:
            raise NotAttempted
        if missing:
            return f"Your class has no method `{missing[0]}`."
        return games(learner)

    return check
