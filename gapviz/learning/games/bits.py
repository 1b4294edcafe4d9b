"""Cover's game: guess the next bit, and compete with "always 0" and "always 1"."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .randomness import learner_rng, reseed, seeded
from .validation import BITS, Rule, ask, in_unit_interval, rounds, table

ADVERSARIES = ("fixed in advance", "sees the probabilities", "sees the draw")
PROBABILITY = Rule("a probability from 0 to 1", in_unit_interval)


@dataclass(frozen=True)
class BitsRun:
    """One entry per round. `expected_mistakes` is the chance of a mistake before the draw."""

    guesses: Array
    bits: Array
    expected_mistakes: Array

    @property
    def best_constant(self) -> Array:
        """The mistakes so far of whichever constant guess has made fewer."""
        return np.minimum(self.bits.cumsum(), (1 - self.bits).cumsum())

    @property
    def regret(self) -> Array:
        return self.expected_mistakes.cumsum() - self.best_constant


def play_bits(
    strategy: Callable[[Array], float], adversary: Any, T: int = 100, seed: int = 0
) -> BitsRun:
    """`strategy(past)` gets the bits so far and returns its probability of guessing 1.

    The adversary is one of ADVERSARIES, or a sequence of bits, whose length is then T.
    """
    if not isinstance(adversary, str):
        bits = table("bits", adversary, BITS).ravel().astype(int)
        adversary = ADVERSARIES[0]
        T = len(bits)
    elif adversary in ADVERSARIES:
        bits = (np.random.default_rng([seed, 1]).random(rounds(T)) < 0.7).astype(int)
    else:
        raise InputError(f"Unknown adversary {adversary!r}. Choose from {ADVERSARIES}.")
    rng = np.random.default_rng(seed)
    uniform = rng.random(T)
    known = bits.view()
    known.flags.writeable = False
    guesses = np.empty(T, int)
    chances = np.empty(T)
    lead = 0
    with seeded(rng):
        reseed(strategy, learner_rng())
        for t in range(T):
            (q,) = ask(t, "the strategy", strategy, known[:t], size=1, rule=PROBABILITY)
            guesses[t] = uniform[t] < q
            if adversary == "sees the draw":
                bits[t] = 1 - guesses[t]
            elif adversary == "sees the probabilities":
                bits[t] = q < 1 / 2 if q != 1 / 2 else lead >= 0  # on a tie, help the leader
            chances[t] = 1 if adversary == "sees the draw" else abs(bits[t] - q)
            lead += 2 * bits[t] - 1
    return BitsRun(guesses, bits, chances)
