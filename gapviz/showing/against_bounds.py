"""A reader's own learner in a few games, beside the bound that its theorem promises."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..learning.arrays import Array
from ..learning.errors import InputError
from . import style
from .picture import Picture

Game = tuple[Callable[[], Array], Array]  # plays it, for a value after each round; and the bound


def against_bounds(Learner: Any, quantity: str, games: Mapping[str, Game]) -> Picture:
    """Until the class can predict, only the bounds are drawn."""
    if not isinstance(Learner, type):
        raise InputError("Pass the class itself: its name, with no brackets.")
    is_written = hasattr(Learner, "predict")
    figure, row = style.panels(*games, height=3.1)
    endings = []
    for axes, (play, bound) in zip(row, games.values(), strict=True):
        rounds = np.arange(1, len(bound) + 1)
        values = play() if is_written else np.full(len(bound), np.nan)
        axes.plot(rounds, bound, label="the bound", **style.BOUND)
        axes.plot(rounds, values, label="your learner", **style.REPAIRED)
        low, high = np.nanpercentile([*values, *bound, 0], [0, 100])
        axes.set(xlim=(0, len(bound)), ylim=(low - 0.05 * (high - low), high + 0.45 * (high - low)))
        axes.set_xlabel("round")
        warning = ", and the bound is broken" if np.any(values > bound + 1e-9) else ""
        endings.append(f"{round(values[-1], 1):zg} against {round(bound[-1], 1):g}{warning}")
    row[0].set_ylabel(quantity)
    row[0].legend(loc="upper left", borderaxespad=0.1)
    sentence = f"Your {quantity} against the bound, at the end of each game: {'; '.join(endings)}."
    return Picture(
        figure,
        f"For each game, the bound on the {quantity} over time, and the curve of your own learner.",
        lambda: sentence if is_written else "Write your learner, and its curve will appear here.",
    )
