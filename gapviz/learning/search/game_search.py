"""A beam search, round by round, for the adversary's moves that give a learner the most regret."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..games.validation import Rule, ask
from .cloning import clone, fingerprint

BEAM_WIDTH = 400  # games kept after each round
MOST_KNOWN = 10_000  # states of the learner, and steps between them
ANSWER_STEPS = 60  # into which the learner's range is cut


@dataclass(frozen=True)
class LinearGame:
    """Each move has a loss for each corner of the set, and the learner mixes the corners."""

    learner: Any
    rule: Rule
    moves: Array
    corner_losses: Array  # a row for each move
    feedback: Sequence[Any]  # what `update` is told of each move
    play: Callable[[Array], Any]
    mixture: Callable[[Array], Array] = np.asarray  # from answers to weights on the corners


def _by_totals(behind: Array, mixtures: Array, moves: Array) -> list[Array]:
    """Games with the same best corner are alike if the others are equally far behind it.

    That is all that FTL, FTRL and exponential weights remember, if there are two corners.
    """
    return [behind.sum(1).round(9)]


def _by_answers(behind: Array, mixtures: Array, moves: Array) -> list[Array]:
    """Games with the same best corner are alike if the learner met the same move at a near point.

    That suits a learner that forgets, such as gradient descent.
    """
    return [(ANSWER_STEPS * mixtures[:, 0]).round(), moves]


def _most_promising(regrets: Array, keys: list[Array]) -> Array:
    """The costliest game of each group. Of too many, the first groups and the costliest others."""
    ranks = -regrets.round(10)
    order = np.lexsort([ranks, *reversed(keys)])
    starts_a_group = np.diff([key[order] for key in keys], prepend=np.inf).any(0)
    first, others = np.split(order[starts_a_group], [BEAM_WIDTH // 2])
    costliest = ranks[others].argsort(kind="stable")[: BEAM_WIDTH // 2]
    return np.concatenate([first, others[costliest]])


@dataclass(eq=False, slots=True)
class _State:
    """The learner after some moves. Games share a state for as long as it has a fingerprint."""

    learner: Any
    is_shared: bool = False
    answer: Any = None


def _advance(
    game: LinearGame, states: list[_State], moves: list[int], known: dict[Hashable, _State]
) -> list[_State]:
    """Each state after its move. Many games meet in few states, so most steps were taken before.

    `known` has the shared states, by their fingerprints and by the (state, move) that leads there.
    """
    if len(known) > MOST_KNOWN:
        known.clear()
    last_use = {state: place for place, state in enumerate(states)}
    reached = []
    for place, (state, move) in enumerate(zip(states, moves, strict=True)):
        after = known.get((state, move))
        if after is None:
            is_needed_again = state.is_shared or place < last_use[state]
            after = _State(clone(state.learner, {}) if is_needed_again else state.learner)
            after.learner.update(game.feedback[move])
            if state.is_shared and (key := fingerprint(after.learner)):
                after.is_shared = True
                after = known.setdefault(key, after)
                known[state, move] = after
        reached.append(after)
    return reached


def _search(
    game: LinearGame, T: int, behind: Array, group_by: Callable[..., list[Array]]
) -> tuple[Array, float]:
    """In each round, try each move after each game that was kept. Returns moves and a regret.

    `behind` has a row for each game: each corner's total loss, less that of the best corner.
    """
    states = [_State(clone(game.learner, {}), is_shared=True) for _ in behind]
    known: dict[Hashable, _State] = {}
    regrets = np.zeros(len(states))
    size = game.moves[0].size
    history = []
    for t in range(T):
        for state in states:
            if state.answer is None:
                state.answer = ask(t, "predict", state.learner.predict, size=size, rule=game.rule)
        parents, moves = np.indices((len(states), len(game.moves))).reshape(2, -1)
        mixtures = game.mixture(np.array([state.answer for state in states])).take(parents, 0)
        losses = game.corner_losses.take(moves, 0)
        totals = behind.take(parents, 0) + losses
        leaders = totals.argmin(1)
        least = totals[np.arange(len(totals)), leaders]
        regrets = regrets[parents] + np.vecdot(mixtures, losses) - least
        behind = totals - least[:, None]
        kept = _most_promising(regrets, [*group_by(behind, mixtures, moves), leaders])
        regrets = regrets[kept]
        behind = behind[kept]
        history.append((parents[kept], moves[kept]))
        chosen = [states[parent] for parent in parents[kept].tolist()]
        states = _advance(game, chosen, moves[kept].tolist(), known)
    worst = regrets.round(10).argmax()
    regret = regrets[worst]
    backwards = []
    for parents, moves in reversed(history):
        backwards.append(moves[worst])
        worst = parents[worst]
    return game.moves[backwards[::-1]], regret


def costliest_moves(game: LinearGame, T: int) -> tuple[Array, float]:
    """The moves that were found, and a regret that they should give at least."""
    corners = game.corner_losses.shape[1]
    searches = [_search(game, T, np.zeros((1, corners)), _by_totals)]
    if corners == 2:
        # Against one corner at a time: the other starts so far behind that it never leads.
        searches.append(_search(game, T, 3 * T * game.corner_losses.max() * np.eye(2), _by_answers))
    return max(searches, key=lambda found: round(found[1], 9))
