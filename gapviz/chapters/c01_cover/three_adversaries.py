"""Anybody's strategy for guessing bits, against each kind of adversary."""

from collections.abc import Callable

import numpy as np

from ...learning.arrays import Array
from ...learning.games.bits import ADVERSARIES, play_bits
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Picture

TITLES = ("Ada: sees nothing", "Bo: sees the chances", "Cy: sees the draw")


@Shown
def three_adversaries(strategy: Callable[[Array], float], T: int = 100) -> Picture:
    """A strategy's expected mistakes beside the best constant's, against each adversary."""
    runs = [play_bits(strategy, adversary, T) for adversary in ADVERSARIES]
    figure, row = style.panels(*TITLES, height=3.1)
    rounds = np.arange(1, T + 1)
    for axes, run in zip(row, runs, strict=True):
        best = run.best_constant
        mistakes = run.expected_mistakes.cumsum()
        axes.plot(rounds, best, label="best constant", **style.ZERO_ONE)
        axes.plot(rounds, mistakes, label="the strategy", **style.REPAIRED)
        axes.fill_between(rounds, best, mistakes, color=style.PALE_AMBER, label="regret")
        axes.set(xlim=(0, T), ylim=(-0.02 * T, T), xlabel="round")
    row[0].set_ylabel("expected mistakes")
    row[0].legend(loc="upper left", borderaxespad=0.1)
    regrets = ", ".join(f"{run.regret[-1]:z.1f}" for run in runs)
    return Picture(
        figure,
        "Three panels of mistakes over time, for a strategy and for the best constant guess. The "
        "shaded space between them is the regret. There is a panel for each adversary.",
        lambda: f"Regret after {style.counted(T, 'round')}, from left to right: {regrets}.",
    )
