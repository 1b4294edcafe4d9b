"""Search for the game that hurts a learner most. What it finds is a lower bound, never a proof."""

import copy
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .arrays import Array
from .bits import PROBABILITY, play_bits
from .convex_game import play_convex
from .convex_losses import Bowl, Linear
from .domains import Ball
from .errors import BadInput
from .expert_games import play_experts
from .experts import ExponentialWeights
from .validation import Rule, ask, count, distribution, fresh_copy, positive, refuse_above, rounds

MOST_ROUNDS = 2000
MOST_EXPERTS = 8
MOST_GAMES = 400  # kept after each round
ANSWER_STEPS = 60  # into which the learner's range is cut
GAMES = (
    "The search takes a learner of play_convex, a learner of play_experts if you add N=, or a "
    "function as a strategy of play_bits. It knows no other game."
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


@dataclass(frozen=True)
class _Rules:
    """Each of the three games is linear: a move has a loss for each corner, and the learner mixes them."""

    moves: Array
    corner_losses: Array  # a row for each move
    player: Any
    rule: Rule
    size: int
    mixture: Callable[[Array], Array]  # from the learner's answer to its weight on each corner
    feedback: Callable[[Array], Any]
    play: Callable[[Array], Any]


class _Guesser:
    """A strategy for bits, as a learner."""

    def __init__(self, strategy: Callable[[Array], float]) -> None:
        self.strategy = strategy
        self.past = np.empty(0, int)

    def predict(self) -> float:
        return self.strategy(self.past.copy())

    def update(self, bit: Array) -> None:
        self.past = np.append(self.past, bit)


def _slope_rules(learner: Any, radius: float) -> _Rules:
    slopes = np.array([1, -1, -0.5, 0.5, 0])
    S = Ball(positive("radius", radius))
    return _Rules(
        moves=slopes,
        corner_losses=np.outer(slopes, [-radius, radius]),
        player=fresh_copy(learner, 1, S.radius, domain=S),
        rule=S.rule(1),
        size=1,
        mixture=lambda w: (1 + w * [-1, 1] / radius) / 2,
        feedback=lambda slope: Bowl(0, np.array([slope])),
        play=lambda slopes: play_convex(learner, Linear(slopes), radius),
    )


def _bit_rules(strategy: Callable[[Array], float]) -> _Rules:
    return _Rules(
        moves=np.array([1, 0]),
        corner_losses=np.eye(2),
        player=_Guesser(strategy),
        rule=PROBABILITY,
        size=1,
        mixture=lambda q: [1, 0] + q * [-1, 1],
        feedback=int,
        play=partial(play_bits, strategy),
    )


def _expert_rules(learner: Any, N: int, T: int) -> _Rules:
    refuse_above(MOST_EXPERTS, "experts", count("N", N))
    losses = np.array(list(itertools.product([1.0, 0.0], repeat=N)))
    return _Rules(
        moves=losses,
        corner_losses=losses,
        player=fresh_copy(learner, N, T),
        rule=distribution(N),
        size=N,
        mixture=np.asarray,
        feedback=np.array,
        play=partial(play_experts, learner),
    )


class _Game(NamedTuple):
    """A game so far: the learner after it, and the adversary's moves as (earlier ones, last)."""

    player: Any
    history: tuple[Any, ...]


def _by_totals(behind: Array, answers: Array, moves: Array) -> Array:
    """Games are alike if the others are equally far behind the same best corner.

    That is all that FTL, FTRL and exponential weights remember, if there are two corners.
    """
    return np.c_[behind.sum(1).round(9), behind.argmin(1)]


def _by_answers(behind: Array, answers: Array, moves: Array) -> Array:
    """Games are alike if the learner was near the same point, and met the same move there.

    That suits a learner that forgets, such as gradient descent.
    """
    return np.c_[(ANSWER_STEPS * answers[:, 0]).round(), moves, behind.argmin(1)]


def _most_promising(regrets: Array, kinds: Array) -> Array:
    """The costliest game of each kind. Of too many, the first kinds and the costliest others."""
    by_regret = np.argsort(-regrets.round(10), kind="stable")
    kept = by_regret[np.unique(kinds[by_regret], axis=0, return_index=True)[1]]
    first, others = np.split(kept, [MOST_GAMES // 2])
    costliest = np.argsort(-regrets[others].round(10), kind="stable")[: MOST_GAMES // 2]
    return np.r_[first, others[costliest]]


def _search(
    rules: _Rules, T: int, behind: Array, kind: Callable[..., Array]
) -> tuple[Array, float]:
    """Round by round, try each move after each game that was kept. Returns moves and a regret.

    `behind` has a row for each game: each corner's total loss, less that of the best corner.
    """
    games = [_Game(copy.deepcopy(rules.player), ()) for _ in behind]
    regrets = np.zeros(len(games))
    for t in range(T):
        answers = [
            ask(t, "predict", game.player.predict, size=rules.size, rule=rules.rule)
            for game in games
        ]
        mixtures = rules.mixture(np.array(answers))
        parents, moves = np.indices((len(games), len(rules.moves))).reshape(2, -1)
        losses = rules.corner_losses[moves]
        totals = behind[parents] + losses
        regrets = regrets[parents] + np.vecdot(mixtures[parents], losses) - totals.min(1)
        behind = totals - totals.min(1, keepdims=True)
        kept = _most_promising(regrets, kind(behind, mixtures[parents], moves))
        regrets = regrets[kept]
        behind = behind[kept]
        choices = zip(parents[kept], moves[kept], strict=True)
        games = [_Game(copy.deepcopy(games[n].player), (games[n].history, k)) for n, k in choices]
        for game in games:
            game.player.update(rules.feedback(rules.moves[game.history[1]]))
    worst = regrets.round(10).argmax()
    history = games[worst].history
    backwards = []
    while history:
        history, move = history
        backwards.append(move)
    return rules.moves[backwards[::-1]], regrets[worst]


def _rules_for(learner: Any, T: int, radius: float, N: int | None) -> _Rules:
    if N is not None or isinstance(learner, ExponentialWeights):
        return _expert_rules(learner, 2 if N is None else N, T)
    if callable(learner) and not hasattr(learner, "predict"):
        return _bit_rules(learner)
    return _slope_rules(learner, radius)


def worst_case(learner: Any, T: int, radius: float = 1, N: int | None = None) -> WorstCase:
    """Search for the T slopes in [-1, 1] that give a learner of `play_convex` the most regret.

    With N, the learner is one of `play_experts`, and the search is for N losses in each round.
    A function is taken as a strategy of `play_bits`, and the search is for bits.
    """
    T = rounds(T, most=MOST_ROUNDS)
    try:
        rules = _rules_for(learner, T, radius, N)
        _search(rules, 1, np.zeros((1, rules.corner_losses.shape[1])), _by_totals)
    except Exception as error:  # most often, the learner is for another game
        error.add_note(GAMES)
        raise
    corners = rules.corner_losses.shape[1]
    scale = rules.corner_losses.max()
    searches = [_search(rules, T, np.zeros((1, corners)), _by_totals)]
    if corners == 2:
        # Against one corner at a time: the other starts so far behind that it never leads.
        searches += [_search(rules, T, 3 * T * scale * np.eye(2), _by_answers)]
    moves, found = max(searches, key=lambda it: round(it[1], 9))
    run = rules.play(moves)
    if run.regret[-1] < found - 1e-6 * scale:
        raise BadInput(
            "This learner plays differently when it meets the same game again, so it cannot be "
            "searched. Keep all its memory on self, and return a mean in place of a random draw."
        )
    return WorstCase(moves, float(run.regret[-1]), run)
