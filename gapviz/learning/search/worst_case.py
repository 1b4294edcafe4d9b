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
from ..games.validation import count, distribution, fresh_copy, positive, refuse_above, rounds
from ..learners.convex import EG
from ..learners.experts import ExponentialWeights
from ..losses.convex import Linear, QuadraticFunction
from .game_search import Rules, costliest_game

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

    def update(self, bit: Array) -> None:
        self.past = np.append(self.past, bit)


def _slope_rules(learner: Any, radius: float) -> Rules:
    slopes = np.array([1, -1, -0.5, 0.5, 0])
    S = Ball(positive("radius", radius))
    return Rules(
        moves=slopes,
        corner_losses=np.outer(slopes, [-radius, radius]),
        player=fresh_copy(learner, 1, S.radius, domain=S),
        rule=S.rule(1),
        size=1,
        mixture=lambda w: (1 + w * [-1, 1] / radius) / 2,
        feedback=lambda slope: QuadraticFunction(0, np.array([slope])),
        play=lambda slopes: play_convex(learner, Linear(slopes), radius),
    )


def _simplex_rules(learner: Any, N: int) -> Rules:
    refuse_above(MOST_EXPERTS, "corners", count("N", N))
    slopes = np.array(list(itertools.product([1.0, -1.0], repeat=N)))
    return Rules(
        moves=slopes,
        corner_losses=slopes,
        player=fresh_copy(learner, N, 1, domain=Simplex()),
        rule=Simplex().rule(N),
        size=N,
        mixture=np.asarray,
        feedback=lambda slope: QuadraticFunction(0, slope.copy()),
        play=lambda slopes: play_convex(learner, Linear(slopes), domain="simplex"),
    )


def _bit_rules(strategy: Callable[[Array], float]) -> Rules:
    return Rules(
        moves=np.array([1, 0]),
        corner_losses=np.eye(2),
        player=fresh_copy(_Guesser(strategy)),
        rule=PROBABILITY,
        size=1,
        mixture=lambda q: [1, 0] + q * [-1, 1],
        feedback=int,
        play=partial(play_bits, strategy),
    )


def _expert_rules(learner: Any, N: int, T: int) -> Rules:
    refuse_above(MOST_EXPERTS, "experts", count("N", N))
    losses = np.array(list(itertools.product([1.0, 0.0], repeat=N)))
    return Rules(
        moves=losses,
        corner_losses=losses,
        player=fresh_copy(learner, N, T),
        rule=distribution(N),
        size=N,
        mixture=np.asarray,
        feedback=np.array,
        play=partial(play_experts, learner),
    )


def _rules_for(learner: Any, T: int, radius: float, N: int | None, domain: str | None) -> Rules:
    usual = "simplex" if isinstance(learner, EG) else "ball"
    if isinstance(named_domain(domain or usual, radius), Simplex):
        return _simplex_rules(learner, 2 if N is None else N)
    if N is not None or isinstance(learner, ExponentialWeights):
        return _expert_rules(learner, 2 if N is None else N, T)
    if callable(learner) and not hasattr(learner, "predict"):
        return _bit_rules(learner)
    return _slope_rules(learner, radius)


@seeded(0)  # so that the search and the game that is played again meet the same draws
def worst_case(
    learner: Any, T: int, radius: float = 1, N: int | None = None, domain: str | None = None
) -> WorstCase:
    """Search for the T slopes in [-1, 1] that give a learner of `play_convex` the most regret.

    With domain="simplex", which is EG's own, it searches for N slopes of ±1 in each round.
    Otherwise, with N, the learner is one of `play_experts`, and the search is for N losses.
    A function is taken as a strategy of `play_bits`, and the search is for bits.
    """
    T = rounds(T, most=MOST_ROUNDS)
    try:
        rules = _rules_for(learner, T, radius, N, domain)
        costliest_game(rules, 1)
    except Exception as error:  # most often, the learner is for another game
        error.add_note(GAMES)
        raise
    moves, found = costliest_game(rules, T)
    run = rules.play(moves)
    if run.regret[-1] < found - 1e-6 * rules.corner_losses.max():
        raise InputError(
            "This learner plays differently when it meets the same game again, so it cannot be "
            "searched. Keep all its memory on self, and return a mean in place of a random draw."
        )
    return WorstCase(moves, float(run.regret[-1]), run)
