"""The cost of exploring, and Gaptron against the Banditron."""

from functools import cache
from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.data.streams import three_arcs
from ...learning.games.classification import classify
from ...learning.games.comparison import running_rate
from ...learning.learners.classifiers import Banditron, Gaptron
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider
from ...showing.races import error_axes, joined, plot_band
from .experiment import MILLION_ROUNDS


@Shown
def explore_or_pay(gamma: float = 0.2, thousands: int = 20) -> Picture:
    """The two terms of bandit Gaptron's bound, for the smooth hinge with K = 3, X = 1 and D = 2."""
    figure, (axes,) = style.panels("The bound, per round", height=3.3)
    rates = np.linspace(0.002, 1, 500)
    K = 3
    C = 24
    axes.set(xlim=(0, 0.51), xlabel="exploration rate γ")
    axes.set_position((0.08, 0.17, 0.62, 0.72))
    axes.plot(rates, rates * (K - 1) / K, label="cost of exploring", **style.ZERO_ONE)
    (noise,) = axes.plot([], [], label="cost of learning slowly", **style.PLAIN)
    (total,) = axes.plot([], [], label="their sum", **style.BOUND)
    (now,) = axes.plot([], [], "o", color=style.PURPLE, ms=8, label="the sum at this γ")
    figure.legend(loc="upper left", bbox_to_anchor=(0.705, 0.89))

    def update(gamma: float, thousands: float) -> str:
        T = 1000 * thousands
        bound = lambda g: K * C / (g * T) + g * (K - 1) / K
        noise.set_data(rates, K * C / (rates * T))
        total.set_data(rates, bound(rates))
        now.set_data([gamma], [bound(gamma)])
        axes.set_ylim(0, max(0.6, 1.1 * bound(gamma)))
        best = K * np.sqrt(C / ((K - 1) * T))
        return (
            f"At γ = {gamma:g} the bound is {bound(gamma):.3f} per round. "
            f"It is least at γ = {best:.3f}, where it is {bound(best):.3f}."
        )

    return Picture(
        figure,
        "Against the exploration rate, one cost rises in a straight line and one falls like its "
        "reciprocal. Their sum is least where they cross.",
        update,
        [
            Slider("exploration rate γ", gamma, 0.01, 0.5, 0.01),
            Slider("T in thousands", thousands, 1, 100, 1, digits=0),
        ],
        [axes],
    )


@Shown
def bandit_arcs(gamma: float = 0.04, T: int = 20_000, learners: Any = None) -> Picture:
    """Twenty runs of each bandit learner on the three arcs, your `learners` among them."""
    figure, (axes,) = style.panels("Mistakes per round so far, with bandit feedback", height=3.7)
    error_axes(axes, 100, T, 0.9)
    play = lambda learner: classify(learner, *three_arcs(T), "bandit", runs=20)
    theorem = play(Gaptron(D=2))
    rival = play(Banditron(0.02)).expected_mistakes
    plot_band(axes, *running_rate(rival), label="Banditron, γ = 0.02", **style.PLAIN)
    plot_band(
        axes,
        *running_rate(theorem.expected_mistakes),
        label=f"Gaptron, the theorem's γ = {theorem.learner.gamma:.3f}",
        **style.REPAIRED,
    )
    added_rates = ""
    for name, (learner, line_style) in joined({}, learners).items():
        mistakes = play(learner).expected_mistakes
        plot_band(axes, *running_rate(mistakes), label=name, **line_style)
        added_rates += f" {name}: {mistakes.mean():.1%}."
    (yours,) = axes.plot([], [], label="Gaptron, γ chosen by hand", **style.ZERO_ONE)
    axes.axhline(0.1, label="share of changed labels", **style.GUIDE)
    legend = axes.legend(loc="upper right")

    @cache
    def mean_mistakes(gamma: float) -> Array:
        return play(Gaptron(gamma=gamma)).expected_mistakes.mean(0)

    def update(gamma: float) -> str:
        yours.set_data(*running_rate(mean_mistakes(gamma)))
        return (
            f"Over {T:,} rounds: Banditron {rival.mean():.1%}, Gaptron with the theorem's γ "
            f"{theorem.expected_mistakes.mean():.1%}, and with γ = {gamma:g}, "
            f"{mean_mistakes(gamma).mean():.1%}.{added_rates}"
        )

    return Picture(
        figure,
        "Error rates over time. Banditron's starts low and has a wide band. Gaptron's starts high, "
        "falls steadily, and ends lower.",
        update,
        [Slider("γ chosen by hand", gamma, 0.01, 0.3, 0.01, costly=True)],
        [yours, legend],
    )


FIGURES = [Still("bandit-arcs", bandit_arcs.draw), MILLION_ROUNDS]
