"""The course's classifiers side by side, on anybody's table."""

import textwrap
from collections.abc import Container, Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...learning.arrays import Array
from ...learning.data.datasets import read_data
from ...learning.games.classification import classify
from ...learning.games.comparison import MOST_SEEDS, play_all
from ...learning.games.validation import MOST_ROUNDS, count, refuse_above, rounds
from ...learning.learners.classifiers import Banditron, Gaptron, Perceptron, SoftmaxDecoding
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Picture
from ...showing.races import as_percent, newcomers, percent

LEARNERS: dict[str, Any] = {
    "Perceptron": Perceptron(),
    "hinge": Gaptron("hinge"),
    "smooth hinge": Gaptron("smooth_hinge"),
    "logistic": Gaptron("logistic"),
    "randomized decoding": SoftmaxDecoding(),
}


def _bars(found: list[dict[str, Array]], most_common: float, theirs: Container[str]) -> Figure:
    """A panel for each kind of feedback, with each learner's error rates in it."""
    widest = max(most_common, *(rate.max() for rates in found for rate in rates.values()))
    right = min(limit for limit in (0.01, 0.02, 0.04, 0.1, 0.2, 0.4, 1) if limit >= widest - 1e-9)
    names = [textwrap.fill(name, 19, max_lines=2, placeholder="…") for name in found[0]]
    height = 0.92 + 0.413 * len(names)
    figure, row = style.panels("Full information", "Bandit feedback", height=height)
    for axes, rates, left in zip(row, found, (0.23, 0.625), strict=True):
        for place, (name, rate) in enumerate(rates.items()):
            colour = style.PALE_AMBER if name in theirs else style.PALE_BLUE
            axes.barh(place, rate.mean(), 0.65, color=colour)
            axes.plot([rate.min(), rate.max()], [place] * 2, marker="|", color=style.BLUE)
            axes.text(1.27 * right, place, percent(rate.mean()), va="center", ha="right")
        axes.axvline(most_common, **style.GUIDE)
        axes.set(xlim=(0, 1.28 * right), xticks=[0, right / 2, right], xlabel="mistakes per round")
        axes.set_ylim(len(names) - 0.4, -0.6)
        axes.set_yticks(range(len(names)), names if axes is row[0] else [""] * len(names))
        axes.xaxis.set_major_formatter(as_percent)
        axes.set_position((left, 0.56 / height, 0.355, 1 - 0.92 / height))
    return figure


@Shown
def league_table(
    features: Any,
    labels: Any,
    standardize: bool = True,
    passes: int = 1,
    seeds: int = 5,
    classes: Any = None,
    *,
    learners: Any = None,
    keep_columns: Iterable[Any] = (),
) -> Picture:
    """Every learner on a table, in several random orders, with full information and bandit feedback.

    `standardize` gives each column mean 0 and variance 1, adds a constant column, and then
    scales each row to length 1, so that no one long row sets X for all. `learners` maps names to
    learners of your own, which join the course's.
    """
    table, classes, y = read_data(features, labels, classes, keep_columns)
    T = rounds(len(y) * count("passes", passes), table.shape[1] + 1)
    refuse_above(MOST_SEEDS, "seeds", count("seeds", seeds))
    refuse_above(MOST_ROUNDS, "seeds × rounds", seeds * T)
    if standardize:
        from sklearn.preprocessing import normalize, scale

        table = normalize(np.c_[scale(table.astype(float)), np.ones(len(table))])
    rng = np.random.default_rng(0)
    orders = [
        np.concatenate([rng.permutation(len(y)) for _ in range(passes)]) for _ in range(seeds)
    ]
    checked: dict[str, Any] = {
        "classes": range(len(classes)),
        "keep_columns": range(table.shape[1]),
    }
    theirs = newcomers(learners, taken=[*LEARNERS, "Banditron"])

    def error_rates(feedback: str) -> dict[str, Array]:
        def play(learner: Any, seed: int) -> Any:
            order = orders[seed]
            return classify(learner, table[order], y[order], feedback, seed, **checked)

        groups = filter(None, [{**LEARNERS, "Banditron": Banditron(0.1)}, theirs])
        return {
            name: rates[:, -1]
            for group in groups
            for name, rates in play_all(group, play, seeds).values.items()
        }

    found = [error_rates(feedback) for feedback in ("full", "bandit")]
    sizes = zip(classes.tolist()[:12], np.bincount(y, minlength=len(classes)), strict=False)
    census = ", ".join(f"{name} ({n})" for name, n in sizes)
    if len(classes) > 12:
        census += ", …"
    return Picture(
        _bars(found, 1 - np.bincount(y).max() / len(y), theirs),
        "Bars of the error rate of each learner, with full information and with bandit feedback.",
        lambda: (
            f"{style.counted(T, 'round')}, {len(classes)} classes: {census}. "
            f"The thin lines go from the best to the worst of {style.counted(seeds, 'random order')}. "
            "The dotted line is the error of always predicting the most common class."
        ),
    )
