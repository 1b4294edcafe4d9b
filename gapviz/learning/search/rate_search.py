"""Search for the largest η that keeps every gap at most zero. This is search, not proof."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..games.validation import count
from ..losses.surrogates import Surrogate, surrogate

FAR_BEHIND = 60.0
MOST_CLASSES = 100


def _rates(loss: Surrogate, s: Array, a: Array) -> Array:
    """For each row of sorted scores and each true label, the η at which the gap is zero."""
    K = s.shape[-1]
    s = s[:, None, :]
    y = np.arange(K)
    slack = loss.value(s, y) - (1 - a) * (y != 0) - a * (K - 1) / K
    g_squared = (loss.gradient(s, y) ** 2).sum(-1)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(g_squared > 0, 2 * slack / g_squared, np.where(slack < 0, -np.inf, np.inf))


def _best_rates(loss: Surrogate, s: Array) -> Array:
    """More guessing helps the wrong labels and hurts the top one, so the best a balances them."""
    low = np.zeros((len(s), 1))
    high = np.ones((len(s), 1))
    at_0 = _rates(loss, s, low)
    at_1 = _rates(loss, s, high)
    for _ in range(30):
        a = (low + high) / 2
        with np.errstate(invalid="ignore"):
            rates = np.where(np.isfinite(at_0), (1 - a) * at_0 + a * at_1, at_1)
        room = rates[:, :1] > rates[:, 1:].min(-1, keepdims=True)
        low = np.where(room, a, low)
        high = np.where(room, high, a)
    return _rates(loss, s, low)


def _scores(K: int, leads: Array, rng: np.random.Generator) -> Array:
    """The top two at each lead, with the rest level, far behind or scattered.

    Random scores alone would miss the corners, where the worst rounds are.
    """
    tails = [
        np.where(np.arange(K - 2) < n, -gap, -FAR_BEHIND)
        for n in {min(1, K - 2), K - 2}
        for gap in (0, 1, FAR_BEHIND)
    ]
    tails += [-np.sort(rng.exponential(scale, K - 2)) for scale in (0.1, 0.5, 2)]
    return np.array([[lead, 0, *tail] for tail in np.unique(tails, axis=0) for lead in leads])


def worst_round(
    loss: Surrogate, K: int, best_map: bool = False, leads: Sequence[float] = ()
) -> tuple[float, Array, int]:
    """The least η found at which some gap reaches zero, with that round's scores and label."""
    near = np.geomspace(1e-5, 0.1, 13)  # slivers hide beside 0, the switch and 1
    edges = np.add.outer([0, 1 / K, 1], np.r_[-near, 0, near]).ravel()
    grid = np.unique(abs(np.r_[np.linspace(0, 2, 161), np.linspace(2, 20, 37), edges, leads]))
    worst = (np.inf, np.zeros(K), 0)
    step = 1 / 80
    for _ in range(4):
        s = _scores(K, grid, np.random.default_rng(0))
        rates = _best_rates(loss, s) if best_map else _rates(loss, s, loss.gap_map(s)[:, None])
        row, y = np.unravel_index(rates.argmin(), rates.shape)
        if rates[row, y] < worst[0]:
            worst = float(rates[row, y]), s[row], int(y)
        grid = abs(worst[1][0] + np.linspace(-step, step, 21))
        step = step / 10
    for rate, lead, label in [] if best_map else loss.far_rounds(K):
        if worst[0] > 0 and rate < worst[0] * (1 - 1e-6):
            worst = rate, np.r_[lead, np.zeros(K - 1)], label
    return worst


def largest_eta(loss: str | Surrogate, n_classes: int, gap_map: str = "theorem") -> float:
    """For X = 1, with the loss's own gap map ("theorem") or the "best" one. 0 if no η works."""
    if gap_map not in ("theorem", "best"):
        raise InputError(f"Unknown gap_map {gap_map!r}. Choose 'theorem' or 'best'.")
    if not 2 <= count("n_classes", n_classes) <= MOST_CLASSES:
        raise InputError(f"n_classes must be from 2 to {MOST_CLASSES}, not {n_classes}.")
    return max(0.0, worst_round(surrogate(loss), n_classes, gap_map == "best")[0])
