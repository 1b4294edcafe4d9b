"""The worst case of a learner in three games. What is found is a lower bound, never a proof."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array
from ..domains import Ball, Simplex
from ..errors import InputError
from ..games.bits import PROBABILITY, play_bits
from ..games.convex import named_domain, play_convex
from ..games.experts import play_experts
from ..games.randomness import seeded
from ..games.validation import count, distribution, fresh_copy, positive, refuse_above, table
from ..learners.convex import EG
from ..learners.experts import ExponentialWeights
from ..losses.convex import Linear, QuadraticFunction
from .game_search import LinearGame, costliest_moves

MOST_ROUNDS = 2000
MOST_EXPERTS = 8
GAMES = (
    'The search takes a learner of play_convex, on a line or with domain="simplex" and N=; a learner '
    "of play_experts, with N= alone; or a function as a strategy of play_bits. It knows no other game."
)


@dataclass(frozen=True, repr=False)
class WorstCase:
    """The adversary's move in each round, the regret at the end, and the whole run."""

    moves: Array
    regret: float
    run: Any

    @property
    def slopes(self) -> Array:
        return self.moves

    bits = losses = slopes  # as the other two games call their moves

    def __repr__(self) -> str:
        return (
            f"The search found a regret of {self.regret:z.4g} with T = {len(self.moves)}. "
            "That is a lower bound on the worst case: another game may hurt more."
        )


class _Guesser:
    """A strategy for bits, as a learner."""

    def __init__(self, strategy: Callable[[Array], float]) -> None:
        self.strategy = strategy
        self.past = np.empty(0, int)

    def predict(self) -> float:
        return self.strategy(self.past.copy())

    def update(self, bit: int) -> None:
        self.past = np.concatenate([self.past, [bit]])


def _linear_losses(slopes: Array) -> list[QuadraticFunction]:
    return [QuadraticFunction(0, slope) for slope in table("slopes", slopes)]


def _on_the_line(learner: Any, radius: float) -> LinearGame:
    slopes = np.array([1, -1, -0.5, 0.5, 0])
    S = Ball(positive("radius", radius))
    return LinearGame(
        fresh_copy(learner, 1, S.radius, domain=S),
        S.rule(1),
        moves=slopes,
        corner_losses=np.outer(slopes, [-radius, radius]),
        feedback=_linear_losses(slopes),
        play=lambda slopes: play_convex(learner, Linear(slopes), radius),
        mixture=lambda w: (1 + w * [-1, 1] / radius) / 2,
    )


def _on_the_simplex(learner: Any, N: int) -> LinearGame:
    refuse_above(MOST_EXPERTS, "corners", count("N", N))
    slopes = np.array(list(itertools.product([1.0, -1.0], repeat=N)))
    return LinearGame(
        fresh_copy(learner, N, 1, domain=Simplex()),
        Simplex().rule(N),
        moves=slopes,
        corner_losses=slopes,
        feedback=_linear_losses(slopes),
        play=lambda slopes: play_convex(learner, Linear(slopes), domain="simplex"),
    )


def _with_bits(strategy: Callable[[Array], float]) -> LinearGame:
    return LinearGame(
        fresh_copy(_Guesser(strategy)),
        PROBABILITY,
        moves=np.array([1, 0]),
        corner_losses=np.eye(2),
        feedback=[1, 0],
        play=partial(play_bits, strategy),
        mixture=lambda q: [1, 0] + q * [-1, 1],
    )


def _with_experts(learner: Any, N: int, T: int) -> LinearGame:
    refuse_above(MOST_EXPERTS, "experts", count("N", N))
    losses = table("losses", list(itertools.product([1, 0], repeat=N)))
    return LinearGame(
        fresh_copy(learner, N, T),
        distribution(N),
        moves=losses,
        corner_losses=losses,
        feedback=list(losses),
        play=partial(play_experts, learner),
    )


def _game_for(learner: Any, T: int, radius: float, N: int | None, domain: str | None) -> LinearGame:
    usual = "simplex" if isinstance(learner, EG) else "ball"
    if isinstance(named_domain(domain or usual, radius), Simplex):
        return _on_the_simplex(learner, 2 if N is None else N)
    if N is not None or isinstance(learner, ExponentialWeights):
        return _with_experts(learner, 2 if N is None else N, T)
    if callable(learner) and not hasattr(learner, "predict"):
        return _with_bits(learner)
    return _on_the_line(learner, radius)


@seeded(0)  # so that the search and the game that is played again meet the same draws
def worst_case(
    learner: Any, T: int, radius: float = 1, N: int | None = None, domain: str | None = None
) -> WorstCase:
    """Search for the T slopes in [-1, 1] that give a learner of `play_convex` the most regret.

    With domain="simplex", which is EG's own, it searches for N slopes of ±1 in each round.
    Otherwise, with N, the learner is one of `play_experts`, and the search is for N losses.
    A function is taken as a strategy of `play_bits`, and the search is for bits.
    """
    refuse_above(MOST_ROUNDS, "rounds", count("T", T))
    try:
        game = _game_for(learner, T, radius, N, domain)
        costliest_moves(game, 1)
    except Exception as error:  # most often, the learner is for another game
        error.add_note(GAMES)
        raise
    moves, found = costliest_moves(game, T)
    run = game.play(moves)
    if run.regret[-1] < found - 1e-6 * game.corner_losses.max():
        raise InputError(
            "This learner plays differently when it meets the same game again, so it cannot be "
            "searched. Keep all its memory on self, and return a mean in place of a random draw."
        )
    return WorstCase(moves, float(run.regret[-1]), run)
