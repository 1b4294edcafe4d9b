"""The experiment of the Banditron paper, with Gaptron added."""

from typing import Any

import numpy as np

from ...learning.data.streams import synthetic_documents
from ...learning.games.classification import classify
from ...learning.games.comparison import running_rate
from ...learning.learners.classifiers import Banditron, Gaptron, Perceptron
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture
from ...showing.races import error_axes, joined, plot_band

# Label noise -> the paper's γ, and the error rates that it reports.
PAPER = {
    0.05: (0.006, {"Perceptron": "10%", "Banditron": "13%"}),
    0.0: (0.014, {"Banditron": "about 2%"}),
}
TUNED_ETA = 1e-4


@Shown
def banditron_experiment(T: int = 20_000, runs: int = 3, learners: Any = None) -> Picture:
    """Kakade, Shalev-Shwartz and Tewari's synthetic experiment, with Gaptron and your `learners`."""
    figure, row = style.panels("5% of labels changed", "No labels changed", height=4.6)
    for axes, (noise, (gamma, reported)) in zip(row, PAPER.items(), strict=True):
        stream = synthetic_documents(T, noise)
        entrants: dict[str, Any] = {
            "Perceptron": (Perceptron(), style.OLD_BOUND),
            "Banditron": (Banditron(gamma), style.PLAIN),
            "Gaptron, theorem": (Gaptron(), style.REPAIRED),
            "Gaptron, tuned": (Gaptron(gamma=gamma, eta=TUNED_ETA), style.ZERO_ONE),
        }
        for name, (learner, line_style) in joined(entrants, learners).items():
            feedback, n = ("full", 1) if name == "Perceptron" else ("bandit", runs)
            mistakes = classify(learner, *stream, feedback, runs=n).mistakes
            paper = f" (paper: {reported[name]})" if name in reported and T == 10**6 else ""
            label = f"{name} {mistakes.mean():.1%}{paper}"
            plot_band(axes, *running_rate(mistakes), label=label, **line_style)
        del stream  # two streams at once would double the memory
        error_axes(axes, 100, T, 1.4 if learners is None else 1.8)
        axes.set_yticks(np.linspace(0, 1, 6))
        axes.legend(loc="upper left", borderaxespad=0.1, fontsize=9.5, handlelength=1.5)
    row[0].set_ylabel("mistakes per round, so far")
    return Picture(
        figure,
        "Error rates over time on synthetic documents, with and without label noise, for the "
        "Perceptron with full information, and Banditron and two Gaptrons with bandit feedback.",
    )


MILLION_ROUNDS = Still("banditron", lambda: banditron_experiment.draw(10**6), long=True)
