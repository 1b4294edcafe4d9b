"""The price of exploring, and Gaptron against the Banditron."""

from functools import cache
from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.classification import classify
from ...learning.classifiers import Banditron, Gaptron, Perceptron
from ...learning.streams import synthetic_documents, three_arcs
from ...showing import style
from ...showing.error_rates import error_axes, plot_band, running_rate
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider

# Label noise -> the paper's γ, and the error rates that it reports.
PAPER = {
    0.05: (0.006, {"Perceptron": "10%", "Banditron": "13%"}),
    0.0: (0.014, {"Banditron": "about 2%"}),
}
TUNED_ETA = 1e-4


@Shown
def explore_or_pay(gamma: float = 0.2, thousands: int = 20) -> Picture:
    """The two terms of bandit Gaptron's bound, for the smooth hinge with K = 3, X = 1 and D = 2."""
    figure, (axes,) = style.panels("The bound, per round", height=3.3)
    rates = np.linspace(0.002, 1, 500)
    K = 3
    C = 24
    axes.set(xlim=(0, 0.5), ylim=(0, 0.6), xlabel="exploration rate γ")
    axes.plot(rates, rates * (K - 1) / K, label="cost of exploring", **style.ZERO_ONE)
    (noise,) = axes.plot([], [], label="cost of learning slowly", **style.PLAIN)
    (total,) = axes.plot([], [], label="their sum", **style.BOUND)
    (now,) = axes.plot([], [], "o", color=style.PURPLE, ms=8)
    key = axes.legend(loc="upper center", frameon=True, framealpha=1, ncols=3)

    def update(gamma: float, thousands: float) -> str:
        T = 1000 * thousands
        bound = lambda g: K * C / (g * T) + g * (K - 1) / K
        noise.set_data(rates, K * C / (rates * T))
        total.set_data(rates, bound(rates))
        now.set_data([gamma], [bound(gamma)])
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
            Slider("γ", gamma, 0.01, 0.5, 0.01),
            Slider("T in thousands", thousands, 1, 100, 1, digits=0),
        ],
        [noise, total, now, key],
    )


@Shown
def bandit_arcs(gamma: float = 0.04, T: int = 20_000) -> Picture:
    """Twenty runs of each bandit learner on the three arcs."""
    figure, (axes,) = style.panels(
        "Mistakes per round, with only right or wrong to go on", height=3.7
    )
    error_axes(axes, 100, T, 0.75)
    play = lambda learner: classify(learner, *three_arcs(T), "bandit", runs=20)
    theorem = play(Gaptron(D=2))
    rival = play(Banditron(0.02)).expected_mistakes
    plot_band(axes, rival, label="Banditron, γ = 0.02", **style.PLAIN)
    plot_band(
        axes,
        theorem.expected_mistakes,
        label=f"Gaptron, the theorem's γ = {theorem.learner.gamma:.3f}",
        **style.REPAIRED,
    )
    (yours,) = axes.plot([], [], label="Gaptron, your γ", **style.ZERO_ONE)
    axes.axhline(0.1, label="share of changed labels", **style.GUIDE)
    key = axes.legend(loc="upper right")

    @cache
    def mean_mistakes(gamma: float) -> Array:
        return play(Gaptron(gamma=gamma)).expected_mistakes.mean(0)

    def update(gamma: float) -> str:
        yours.set_data(*running_rate(mean_mistakes(gamma)))
        return (
            f"Over {T:,} rounds: Banditron {rival.mean():.1%}, Gaptron with the theorem's γ "
            f"{theorem.expected_mistakes.mean():.1%}, and with yours {mean_mistakes(gamma).mean():.1%}."
        )

    return Picture(
        figure,
        "Error rates that fall from near chance. Banditron's falls first, and Gaptron's starts more "
        "slowly and ends lower.",
        update,
        [Slider("your γ", gamma, 0.01, 0.3, 0.01, costly=True)],
        [yours, key],
    )


@Shown
def banditron_experiment(T: int = 20_000, runs: int = 3) -> Picture:
    """Kakade, Shalev-Shwartz and Tewari's synthetic experiment, with Gaptron added."""
    figure, row = style.panels("5% of labels changed", "No labels changed", height=4.6)
    for axes, (noise, (gamma, reported)) in zip(row, PAPER.items(), strict=True):
        stream = synthetic_documents(T, noise)
        entrants: dict[str, Any] = {
            "Perceptron": (Perceptron(), style.OLD_BOUND),
            "Banditron": (Banditron(gamma), style.PLAIN),
            "Gaptron, theorem": (Gaptron(), style.REPAIRED),
            "Gaptron, tuned": (Gaptron(gamma=gamma, eta=TUNED_ETA), style.ZERO_ONE),
        }
        for name, (learner, look) in entrants.items():
            feedback, n = ("full", 1) if name == "Perceptron" else ("bandit", runs)
            mistakes = classify(learner, *stream, feedback, runs=n).mistakes
            paper = f" (paper: {reported[name]})" if name in reported and T == 10**6 else ""
            plot_band(axes, mistakes, label=f"{name} {mistakes.mean():.1%}{paper}", **look)
        del stream  # two streams at once would double the memory
        error_axes(axes, 100, T, 1.4)
        axes.set_yticks(np.linspace(0, 1, 6))
        axes.legend(loc="upper left", borderaxespad=0.1, fontsize=9.5, handlelength=1.5)
    row[0].set_ylabel("mistakes per round, so far")
    return Picture(
        figure,
        "Error rates over time on synthetic documents, with and without label noise, for the "
        "Perceptron with full feedback, and Banditron and two Gaptrons with bandit feedback.",
    )


FIGURES = [
    Still("bandit-arcs", bandit_arcs.draw),
    Still("banditron", lambda: banditron_experiment.draw(10**6), long=True),
]
