"""Learners side by side on data: the Banditron paper's experiment, the digits, any table."""

from typing import Any

import numpy as np
from matplotlib.ticker import PercentFormatter
from sklearn.preprocessing import normalize, scale

from ..learning.classification import classify
from ..learning.classifiers import Banditron, Gaptron, Perceptron, SoftmaxDecoding
from ..learning.inputs import read_features, read_labels
from ..learning.referee import count
from ..learning.streams import changed_labels, digits, synthetic_documents
from . import style
from .live import Shown
from .picture import Choice, Picture, Slider
from .rates_of_error import error_axes, plot_band, running_rate

LEARNERS: dict[str, Any] = {
    "Perceptron": Perceptron(),
    "hinge": Gaptron("hinge"),
    "smooth hinge": Gaptron("smooth_hinge"),
    "logistic": Gaptron("logistic"),
    "softmax decoding": SoftmaxDecoding(),
}
# Label noise -> the paper's γ, and the error rates that it reports.
PAPER = {
    0.05: (0.006, {"Perceptron": "10%", "Banditron": "13%"}),
    0.0: (0.014, {"Banditron": "about 2%"}),
}
TUNED_ETA = 1e-4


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


@Shown
def promise_on_digits(learner: str = "hinge", passes: int = 1) -> Picture:
    """Mistakes on the digits, against the theorem's promise for the best comparator."""
    pixels, labels = digits()
    figure, (axes,) = style.panels("What happened, and what was promised", height=3.8)
    axes.set(xlabel="round", ylabel="mistakes")
    looks = {
        "every round wrong": style.GUIDE,
        "the promise: U's loss + constant": style.BOUND,
        "U's loss": style.SURROGATE,
        "mistakes, best to worst of 5 seeds": style.REPAIRED,
    }
    lines = [axes.plot([], [], label=name, **look)[0] for name, look in looks.items()]
    (band,) = axes.fill([0], [0], color=style.BLUE, alpha=0.25)
    axes.legend(loc="upper left")

    def update(learner: str, passes: float) -> str:
        order = np.tile(np.arange(len(labels)), int(passes))
        run = classify(LEARNERS[learner], pixels[order], labels[order], runs=5)
        U, T = run.best_comparator(), np.arange(1, len(order) + 1)
        theirs, bound, made = (
            run.comparator_losses(U).cumsum(),
            run.bound(U),
            run.mistakes.cumsum(1),
        )
        promise = theirs + (bound or 0)
        for line, values in zip(lines, (T, promise, theirs, made.mean(0)), strict=True):
            line.set_data(T[::20], values[::20])
        band.set_xy(
            np.c_[np.r_[T[::20], T[::20][::-1]], np.r_[made.min(0)[::20], made.max(0)[::20][::-1]]]
        )
        axes.set(xlim=(0, T[-1]), ylim=(0, 1.5 * max(T[-1], promise[-1])))
        return (
            f"In {T[-1]:,} rounds it expects {run.expected_mistakes[0].sum():,.0f} mistakes. The promise "
            f"is {promise[-1]:,.0f}: a loss of {theirs[-1]:,.0f} for U, plus a constant of {bound:,.0f}."
        )

    return Picture(
        figure,
        "Cumulative mistakes on the digits, far below the promise of the theorem, which is the "
        "comparator's surrogate loss shifted up by a constant.",
        update,
        [
            Choice("learner", learner, list(LEARNERS)[1:]),
            Slider("passes over the data", passes, 1, 8, 1, digits=0, costly=True),
        ],
        [axes],
    )


@Shown
def who_wins(K: int = 3, noise: float = 0.15) -> Picture:
    """The first K digits, drawn at random for 10,000 rounds, with some labels changed."""
    pixels, labels = digits()
    figure, (axes,) = style.panels("Mistakes per round, so far", height=3.5)
    error_axes(axes, 30, 10_000, 1.1)
    axes.set_yticks(np.linspace(0, 1, 6))
    looks = {
        "Perceptron": style.PLAIN,
        "hinge": style.BOUND,
        "smooth hinge": style.REPAIRED,
        "softmax decoding": style.ZERO_ONE,
    }
    lines = [axes.plot([], [], label=name, **look)[0] for name, look in looks.items()]
    axes.legend(loc="upper center", ncols=4, borderaxespad=0, columnspacing=1.2)

    def update(classes: float, noise: float) -> str:
        rng, said = np.random.default_rng(0), []
        drawn = rng.choice(np.flatnonzero(labels < classes), 10_000)
        stream = pixels[drawn], changed_labels(labels[drawn], int(classes), noise, rng)
        for name, line in zip(looks, lines, strict=True):
            mistakes = classify(LEARNERS[name], *stream).expected_mistakes
            line.set_data(*running_rate(mistakes))
            said.append(f"{name} {mistakes.mean():.1%}")
        return f"Over 10,000 rounds: {', '.join(said)}."

    return Picture(
        figure,
        "Error rates on a few of the digits with noisy labels. The Perceptron's falls first and then "
        "stalls, and gradient learners pass it.",
        update,
        [
            Slider("classes K", K, 2, 10, 1, digits=0, costly=True),
            Slider("share of changed labels", noise, 0, 0.3, 0.05, costly=True),
        ],
        lines,
    )


@Shown
def league_table(
    features: Any,
    labels: Any,
    standardize: bool = True,
    passes: int = 1,
    seeds: int = 5,
    classes: Any = None,
) -> Picture:
    """Every learner on a table, in several random orders, with full and with bandit feedback.

    `standardize` gives each column mean 0 and variance 1, adds a constant column, and then
    scales each row to length 1, so that no one long row sets X for all.
    """
    table = read_features(features)
    classes, y = read_labels(labels, features, classes)
    if standardize:
        table = normalize(np.c_[scale(table.astype(float)), np.ones(len(table))])
    rng = np.random.default_rng(0)
    orders = [
        np.concatenate([rng.permutation(len(y)) for _ in range(count("passes", passes))])
        for _ in range(count("seeds", seeds))
    ]
    sizes = zip(classes.tolist()[:12], np.bincount(y, minlength=len(classes)), strict=False)
    census = ", ".join(f"{name} ({n})" for name, n in sizes) + ", …" * (len(classes) > 12)
    figure, row = style.panels("Full feedback", "Bandit feedback", height=3.4)
    entrants = {**LEARNERS, "Banditron": Banditron(0.1)}
    for axes, feedback, left in zip(row, ("full", "bandit"), (0.19, 0.61), strict=True):
        for place, learner in enumerate(entrants.values()):
            games = (
                classify(learner, table[o], y[o], feedback, n, classes=range(len(classes)))
                for n, o in enumerate(orders)
            )
            rates = [run.expected_mistakes.mean() for run in games]
            axes.barh(place, np.mean(rates), 0.65, color=style.PALE_BLUE)
            axes.plot([min(rates), max(rates)], [place] * 2, marker="|", color=style.BLUE)
            axes.text(1.17, place, f"{np.mean(rates):.0%}", va="center", ha="right")
        axes.axvline(1 - np.bincount(y).max() / len(y), **style.GUIDE)
        axes.set(
            xlim=(0, 1.18),
            ylim=(len(entrants) - 0.4, -0.6),
            xlabel="mistakes per round",
            xticks=[0, 0.5, 1],
        )
        axes.set_yticks(
            range(len(entrants)), list(entrants) if feedback == "full" else [""] * len(entrants)
        )
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_position((left, 0.165, 0.37, 0.73))
    return Picture(
        figure,
        "Bars of the error rate of six learners, with full feedback and with bandit feedback.",
        lambda: (
            f"{len(orders[0]):,} rounds, {len(classes)} classes: {census}. Whiskers span {seeds} random "
            "orders. The dotted line is the error of always naming the commonest class."
        ),
    )
