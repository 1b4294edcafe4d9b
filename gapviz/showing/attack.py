"""The worst game that the search finds for anybody's learner, beside a bound."""

import inspect
from functools import cache
from typing import Any

import numpy as np

from ..learning.arrays import Array
from ..learning.domains import Ball, Simplex
from ..learning.errors import InputError
from ..learning.games.validation import fresh_copy, positive
from ..learning.learners.convex import EG, FTRL, OGD, AdaGrad, OptimisticOGD
from ..learning.learners.experts import ExponentialWeights
from ..learning.search.worst_case import WorstCase, worst_case
from . import style
from .compare import Bound, bound_at
from .live import Shown
from .picture import Picture, Slider


def _domain_of(found: WorstCase) -> Ball | Simplex | None:
    return getattr(found.run, "domain", None)


def _proved_bound(learner: Any, found: WorstCase, radius: float) -> Array | None:
    """From the chapters, for all games at once: each slope, and each change, at its largest."""
    t = np.arange(1, len(found.moves) + 1)
    if isinstance(_domain_of(found), Simplex):
        N = found.moves.shape[1]
        return np.log(N) / learner.eta + learner.eta / 2 * t if type(learner) is EG else None
    if type(learner) is AdaGrad:
        return 2 * radius * np.sqrt(2 * t)
    if type(learner) is OptimisticOGD:
        return radius**2 / (2 * learner.eta) + learner.eta / 2 * (4 * t - 3)
    if type(learner) is FTRL:
        return radius**2 / (2 * learner.eta) + learner.eta * t
    if type(learner) is OGD and len(rates := set(map(learner.rate, t.tolist()))) == 1:
        eta = rates.pop()
        return radius**2 / (2 * eta) + eta / 2 * t
    if type(learner) is ExponentialWeights and (N := found.moves.shape[1]) > 1:
        eta = fresh_copy(learner, N, len(t)).eta
        return np.log(N) / eta + eta * t / 8
    return None


def _at_rate(bound: Bound, eta: float) -> Bound:
    """A bound may ask for η as well as the round, in either order."""
    if not inspect.isfunction(bound):
        return bound
    parameters = inspect.signature(bound).parameters.values()
    needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    if len(needed) < 2:
        return bound
    return lambda t: bound(eta, t) if needed[0] in ("eta", "η") else bound(t, eta)


def _moves_by_name(found: WorstCase) -> dict[str, Array]:
    """The adversary's moves and then the learner's, under their names."""
    run = found.run
    if isinstance(_domain_of(found), Simplex):
        best = found.slopes.sum(0).argmin()
        return {
            "the best corner's gradient": found.slopes[:, best],
            "its weight": run.points[:, best],
        }
    if _domain_of(found):
        return {"the gradient g": found.slopes, "the learner's point w": run.points[:, 0]}
    if hasattr(run, "bits"):
        chances = abs(run.bits - run.expected_mistakes)
        return {"the true bit": found.bits, "the chance of guessing 1": chances}
    best = found.losses.sum(0).argmin()
    weight = run.predictions[:, best]
    return {"the best expert's loss": found.losses[:, best], "that expert's probability": weight}


def _sentence(found: WorstCase, limits: Array | None, is_proved: bool) -> str:
    words = (
        f"In {style.counted(len(found.moves), 'round')} the search finds a regret of "
        f"{style.rounded(found.regret, 4)}. That is a lower bound on the worst case."
    )
    if limits is None:
        return words
    if len(broken := np.flatnonzero(found.run.regret > limits + 1e-9)):
        return f"{words} This game breaks the bound, first in round {broken[0] + 1}."
    if not is_proved:
        return (
            f"{words} The conjectured bound is {style.rounded(limits[-1], 4)}. "
            "A search can refute it, but never prove it."
        )
    if np.isclose(found.regret, limits[-1], rtol=1e-9):
        return f"{words} It equals the proved upper bound, so no game is worse."
    return f"{words} The proved upper bound is {style.rounded(limits[-1], 4)}."


@Shown
def attack(
    learner: Any,
    T: int,
    bound: Bound | None = None,
    eta: float | None = None,
    radius: float = 1,
    N: int | None = None,
    domain: str | None = None,
    *,
    ax: Any = None,
) -> Picture:
    """The game that `worst_case` finds, and its regret beside the learner's bound or your own.

    With `eta`, pass the learner's class: a slider then sets its rate. `bound` is a number, or a
    function of `t`, and of `eta` too if there is a slider.
    """
    controls = []
    if hasattr(learner, "predict") and isinstance(learner, type) == (eta is None):
        raise InputError(
            "Pass a learner, such as OGD(0.1). Or, for a slider, pass its class and eta=0.1."
        )
    if eta is not None:
        eta = positive("eta", eta)
        controls = [Slider("η", eta, min(0.02, eta), max(1, eta), 0.02, costly=True)]

    @cache
    def search(*rate: float) -> tuple[WorstCase, Array | None]:
        """The game, and the bound after each of its rounds."""
        player = learner(*rate) if rate else learner
        found = worst_case(player, T, radius, N, domain)
        if bound is None:
            return found, _proved_bound(player, found, radius)
        return found, bound_at(_at_rate(bound, *rate) if rate else bound, np.arange(1, T + 1))

    found, limits = search(*(control.value for control in controls))
    figure, (game, regret) = style.panels("The game that was found", "Its regret", ax=ax, main=1)
    for axes in (game, regret):
        axes.set(xlim=(0, 1.02 * T + 0.3), xlabel="round")
        axes.locator_params("x", integer=True, nbins=5)

    high = max(1, radius)
    low = -high if _domain_of(found) else 0
    game.set_ylim(low - 0.08 * (high - low), high + 0.4 * (high - low))
    game.set_yticks([low, (low + high) / 2, high])
    theirs, ours = _moves_by_name(found)
    size = 6 if T <= 25 and ax is None else 2.5
    (moves,) = game.plot([], [], "s", ms=size, color=style.RED, label=theirs)
    (played,) = game.plot([], [], marker="o", ms=size / 2, lw=1.2, color=style.BLUE, label=ours)

    regret.set_ylabel("regret")
    (measured,) = regret.plot([], [], label="in this game", **style.REPAIRED)
    (limit,) = regret.plot([], [], **style.BOUND)
    if limits is not None:
        limit.set_label("the proved bound" if bound is None else "the conjectured bound")

    if ax is None:
        game.legend(loc="upper left", borderaxespad=0.1)
        regret.legend(loc="upper left", borderaxespad=0.1)
    else:
        style.make_thinner([measured, limit])
        game.legend(fontsize="small")
        regret.legend(fontsize="small")

    def update(*rate: float) -> str:
        found, limits = search(*rate)
        rounds = np.arange(1, T + 1)
        for line, values in zip((moves, played), _moves_by_name(found).values(), strict=True):
            line.set_data(rounds, values)
        measured.set_data(np.r_[0, rounds], np.r_[0, found.run.regret])
        if limits is not None:
            limit.set_data(rounds, limits)
        drawn = np.r_[measured.get_ydata(), limit.get_ydata()]
        span = np.ptp(drawn) or 1
        regret.set_ylim(drawn.min() - 0.04 * span, drawn.max() + 0.36 * span)
        return _sentence(found, limits, is_proved=bound is None)

    return Picture(
        figure,
        "Left: the adversary's moves and the learner's, round by round, in the worst game that the "
        "search found. Right: the regret in that game, and a bound on it if one is known.",
        update,
        controls,
        [regret, moves, played],
    )
