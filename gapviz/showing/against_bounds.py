"""A reader's own learner in a few games, beside the bound that its theorem promises."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..learning.arrays import Array
from ..learning.errors import InputError
from . import style
from .picture import Picture

# Plays it with a class of learner, for a value after each round; and the bound.
Game = tuple[Callable[[Any], Array], Array]
BEHIND: dict[str, Any] = {"color": style.GREY, "alpha": 0.45, "lw": 5}


def against_bounds(Learner: Any, Ours: Any, quantity: str, games: Mapping[str, Game]) -> Picture:
    """The course's learner is always drawn, and the reader's as soon as it can predict."""
    if not isinstance(Learner, type):
        raise InputError("Pass the class itself: its name, with no brackets.")
    is_written = hasattr(Learner, "predict")
    figure, row = style.panels(*games, height=3.1)
    endings = []
    for axes, (play, bound) in zip(row, games.values(), strict=True):
        rounds = np.arange(1, len(bound) + 1)
        ours = play(Ours)
        values = play(Learner) if is_written else ours
        axes.plot(rounds, bound, label="the bound", **style.BOUND)
        axes.plot(rounds, ours, label="our learner", **BEHIND if is_written else style.REPAIRED)
        if is_written:
            axes.plot(rounds, values, label="your learner", **style.REPAIRED)
        low, high = np.nanpercentile([*values, *ours, *bound, 0], [0, 100])
        axes.set(xlim=(0, len(bound)), ylim=(low - 0.05 * (high - low), high + 0.55 * (high - low)))
        axes.set_xlabel("round")
        axes.locator_params("y", integer=True)
        warning = ", and the bound is broken" if np.any(values > bound + 1e-9) else ""
        endings.append(f"{round(values[-1], 1):zg} against {round(bound[-1], 1):g}{warning}")
    row[0].set_ylabel(quantity)
    row[0].legend(loc="upper left", borderaxespad=0.1)
    whose = "Your" if is_written else "Our learner's"
    return Picture(
        figure,
        f"For each game, the {quantity} of the learner over time, and the bound on it.",
        lambda: (
            f"{whose} {quantity} against the bound, at the end of each game: {'; '.join(endings)}."
        ),
    )
