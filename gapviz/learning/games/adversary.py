"""The other side of a game: a fixed sequence, or a function that reacts to the learner."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .validation import FINITE, Rule, ask, count, rounds, table


class Adversary:
    """`moves` has a row per round. A function gets the round, from 1, and the learner's move."""

    def __init__(
        self, name: str, moves: Any, T: int | None, size: int | None, rule: Rule = FINITE
    ) -> None:
        self._react = moves if callable(moves) else None
        self._rule = replace(rule, wanted=f"{size} {rule.wanted}")
        if self._react is None:
            self.moves = table(name, moves, rule)
            if T not in (None, len(self.moves)):
                raise InputError(f"Unequal lengths: {T} rounds, but {len(self.moves)} {name}.")
            if size not in (None, self.moves.shape[1]):
                raise InputError(f"{name} must have {size} per round, not {self.moves.shape[1]}.")
        elif T is None or size is None:
            raise InputError(
                f"When {name} come from a function, give the game's sizes beside it: T=, and d= or N=."
            )
        else:
            self.moves = np.zeros((rounds(T, count("the size", size)), size))

    def move(self, t: int, seen: Any) -> Array:
        if self._react is not None:
            size = self.moves.shape[1]
            self.moves[t] = ask(
                t, "the adversary", self._react, t + 1, copy.copy(seen), size=size, rule=self._rule
            )
        return self.moves[t]
