"""Judge a function or a learner on many seeded inputs, and show the smallest one that fails."""

import copy
import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
Example = tuple[tuple[Any, ...], Any]  # an input, and the right result
Cases = Callable[[], list[tuple[str, tuple[Any, ...]]]]  # each input in words, and as it is


def _cases(names: Sequence[str], inputs: Inputs) -> Cases:
    @cache
    def cases() -> list[tuple[str, tuple[Any, ...]]]:
        rng = np.random.default_rng(0)
        drawn = (inputs(Draw(rng, n)) for n in range(LEVELS) for _ in range(DRAWS_A_LEVEL))
        kept = (given for given in drawn if given is not None)
        by_text = {at(dict(zip(names, given, strict=True))): given for given in kept}
        if not by_text:
            raise BrokenCheck("The inputs of this check are all discarded.")
        return sorted(by_text.items(), key=lambda case: len(case[0]))

    return cases


def _is_ours(code: Any) -> bool:
    return str(getattr(code, "__module__", "")).startswith("gapviz.")


def _judged(verdict: Callable[..., str | None], cases: Cases) -> Check:
    def check(answer: Any) -> str | None:
        if not callable(answer):
            return "Hand in the function itself: its name, with no brackets."
        if _is_ours(answer):
            return "That function is ours. Write your own."
        for where, given in cases():
            with np.errstate(all="ignore"):
                complaint = complaint_of(verdict, answer, *given, if_it_raises="your code fails.")
            if complaint:
                return f"For {where}, {complaint}"
        return None

    return check


def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def _on_results(test: Callable[..., str | None], cases: Cases) -> Check:
    def verdict(answer: Callable[..., Any], *given: Any) -> str | None:
        if (result := answer(*copy.deepcopy(given))) is None:
            return "your function returns nothing. Is `return` missing?"
        if (got := as_numbers(result)) is None:
            return f"you return {result!r:.80}, and this check takes only a number, or an array of them."
        unchanged = copy.deepcopy(given)
        complaint = complaint_of(test, got, *unchanged, if_it_raises="the check fails there.")
        return complaint and f"you return {shown(got)}, but {complaint}"

    return _judged(verdict, cases)


def passes(test: Callable[..., str | None], inputs: Inputs) -> Check:
    """For a function with many right results. `test(result, *input)` says what is wrong with one."""
    return _on_results(test, _cases(_parameters(test)[1:], inputs))


def _wanted(result: Any) -> Array:
    if (wanted := as_numbers(result)) is None:
        raise BrokenCheck("The reference of agrees must return a number, or an array of them.")
    return wanted


def _difference(got: Array, right: Any) -> str | None:
    return None if close(got, wanted := _wanted(right)) else f"it should be {shown(wanted)}."


@dataclass(frozen=True)
class Agreement:
    reference: Callable[..., Any]
    names: list[str]
    cases: Cases

    def __call__(self, answer: Any) -> str | None:
        test = lambda got, *given: _difference(got, self.reference(*given))
        return _on_results(test, self.cases)(answer)

    def examples(self) -> list[Example]:
        """The shortest first."""
        right = lambda given: _wanted(self.reference(*copy.deepcopy(given)))
        with np.errstate(all="ignore"):
            return [(given, right(given)) for _, given in self.cases()]


def agrees(reference: Callable[..., Any], inputs: Inputs) -> Check:
    """For a function that must return what the reference does."""
    names = _parameters(reference)
    return Agreement(reference, names, _cases(names, inputs))


def on_examples(names: Sequence[str], examples: Sequence[Example]) -> Check:
    """For a function that must return these results."""
    in_words = lambda given: at(dict(zip(names, given, strict=True)))
    table = {repr(given): right for given, right in examples}
    cases = lambda: [(in_words(given), given) for given, _ in examples]
    return _on_results(lambda got, *given: _difference(got, table[repr(given)]), cases)


def plays(test: Callable[..., str | None], inputs: Inputs) -> Check:
    """For the class of a learner. `test(Learner, *input)` plays a game, and says what went wrong."""
    games = _judged(test, _cases(_parameters(test)[1:], inputs))

    def check(learner: Any) -> str | None:
        if not hasattr(learner, "__mro__"):
            return "Hand in the class itself: its name, with no brackets."
        if any(map(_is_ours, learner.__mro__)):
            return "That learner is ours. Write your own, with no class of gapviz."
        missing = [method for method in METHODS if not hasattr(learner, method)]
        if missing == METHODS:
            raise NotAttempted
        if missing in ([], ["start"]):  # which not every game calls
            complaint = games(learner)
            return (
                f"{complaint} Your class has no method `start`."
                if complaint and missing
                else complaint
            )
        return f"Your class has no method `{missing[0]}`."

    return check
