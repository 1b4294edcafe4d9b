"""Search, round by round, for the adversary's moves that give a learner the most regret."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..games.validation import Rule, ask

MOST_GAMES = 400  # kept after each round
ANSWER_STEPS = 60  # into which the learner's range is cut


@dataclass(frozen=True)
class Rules:
    """A linear game: a move has a loss for each corner, and the learner mixes them."""

    moves: Array
    corner_losses: Array  # a row for each move
    player: Any
    rule: Rule
    size: int
    mixture: Callable[[Array], Array]  # from the learner's answer to its weight on each corner
    feedback: Callable[[Array], Any]
    play: Callable[[Array], Any]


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


def _search(rules: Rules, T: int, behind: Array, kind: Callable[..., Array]) -> tuple[Array, float]:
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


def costliest_game(rules: Rules, T: int) -> tuple[Array, float]:
    """The moves that were found, and a regret that they should give at least."""
    corners = rules.corner_losses.shape[1]
    scale = rules.corner_losses.max()
    searches = [_search(rules, T, np.zeros((1, corners)), _by_totals)]
    if corners == 2:
        # Against one corner at a time: the other starts so far behind that it never leads.
        searches += [_search(rules, T, 3 * T * scale * np.eye(2), _by_answers)]
    return max(searches, key=lambda it: round(it[1], 9))
