"""Gaptron on the digits: its bound, and its rivals."""

from typing import Any

import numpy as np

from ...learning.arrays import top_label
from ...learning.data.streams import changed_labels, digits
from ...learning.games.classification import classify
from ...learning.games.comparison import running_rate
from ...learning.solvers.comparator import fit_comparator
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Choice, Picture, Slider
from ...showing.races import error_axes, joined, percent
from .league_table import LEARNERS


@Shown
def promise_on_digits(learner: str = "hinge", passes: int = 1) -> Picture:
    """Mistakes on the digits, against the theorem's bound for the best comparator."""
    pixels, labels = digits()
    figure, (axes,) = style.panels("The mistakes, and their bound", height=3.8)
    axes.set(xlabel="round", ylabel="mistakes")
    axes.set_position((0.115, 0.15, 0.86, 0.755))  # room for five digits
    line_styles = {
        # On top, for with randomized decoding U's loss runs along this line.
        "every round wrong": style.GUIDE | {"color": style.BLACK, "lw": 1.6, "zorder": 3},
        "the bound: U's loss + constant": style.BOUND,
        "U's loss": style.SURROGATE,
        "mistakes, best to worst of 5 runs": style.REPAIRED,
    }
    lines = style.empty_lines(axes, line_styles)
    (band,) = axes.fill([0], [0], color=style.BLUE, alpha=0.25)
    axes.legend(loc="upper left")

    def update(learner: str, passes: float) -> str:
        order = np.tile(np.arange(len(labels)), int(passes))
        run = classify(LEARNERS[learner], pixels[order], labels[order], runs=5)
        # Each example counts `passes` times, as it would in one pass at that many times the rate.
        U = fit_comparator(run.learner.loss, passes * run.learner.eta, pixels, labels, 10)
        T = np.arange(1, len(order) + 1)
        theirs = run.comparator_losses(U).cumsum()
        constant = run.bound(U)
        made = run.mistakes.cumsum(1)
        bound = theirs + (constant or 0)
        for line, values in zip(lines, (T, bound, theirs, made.mean(0)), strict=True):
            line.set_data(T[::20], values[::20])
        band.set_xy(
            np.c_[np.r_[T[::20], T[::20][::-1]], np.r_[made.min(0)[::20], made.max(0)[::20][::-1]]]
        )
        axes.set(xlim=(0, T[-1]), ylim=(0, 1.5 * max(T[-1], bound[-1])))
        return (
            f"In {T[-1]:,} rounds the learner expects {run.expected_mistakes[0].sum():,.0f} mistakes. "
            f"The bound is {bound[-1]:,.0f}: a loss of {theirs[-1]:,.0f} for U, "
            f"plus a constant of {constant:,.0f}."
        )

    return Picture(
        figure,
        "Cumulative mistakes on the digits, below the bound of the theorem, which is the "
        "comparator's surrogate loss shifted up by a constant.",
        update,
        [
            Choice("learner", learner, list(LEARNERS)[1:]),
            Slider("passes over the data", passes, 1, 8, 1, digits=0, costly=True),
        ],
        [axes],
    )


@Shown
def who_wins(K: int = 3, noise: float = 0.15, learners: Any = None) -> Picture:
    """The first K digits, drawn at random for 10,000 rounds, with some labels changed. Your `learners` join in.

    The right panel has the top labels of the same runs. Guessing never changes the weights, so
    each is the learner with the same loss and the same rate that does not guess.
    """
    pixels, labels = digits()
    height = 3.8 if learners is None else 4.05
    figure, row = style.panels(
        "With the theorems' guessing", "The same steps, with no guessing", height=height
    )
    for axes, left in zip(row, (0.1, 0.57), strict=True):
        error_axes(axes, 30, 10_000, 1.02)
        axes.set_position((left, 1 - 2.9 / height, 0.39, 2.54 / height))  # the key goes below
    row[0].set_ylabel("mistakes per round, so far")
    line_styles = {
        "Perceptron": style.PLAIN,
        "hinge": style.BOUND,
        "smooth hinge": style.REPAIRED,
        "randomized decoding": style.ZERO_ONE,
    }
    entrants = joined(
        {name: (LEARNERS[name], line_style) for name, line_style in line_styles.items()}, learners
    )
    every_style = {name: line_style for name, (_, line_style) in entrants.items()}
    lines = dict(zip(entrants, style.empty_lines(row[0], every_style), strict=True))
    top_lines = dict(zip(line_styles, style.empty_lines(row[1], line_styles), strict=True))
    figure.legend(
        handles=list(lines.values()),
        loc="lower center",
        ncols=4,
        borderaxespad=0.1,
        columnspacing=1.2,
    )

    def update(classes: float, noise: float) -> str:
        rng = np.random.default_rng(0)
        said = []
        said_of_top_labels = []
        drawn = rng.choice(np.flatnonzero(labels < classes), 10_000)
        stream = pixels[drawn], changed_labels(labels[drawn], int(classes), noise, rng)
        for name, (learner, _) in entrants.items():
            run = classify(learner, *stream)
            mistakes = run.expected_mistakes
            lines[name].set_data(*running_rate(mistakes))
            said.append(f"{name} {percent(mistakes.mean(), 1)}")
            if name not in top_lines:
                continue
            if run.scores is not None:  # the Perceptron records none, and never guesses anyway
                mistakes = top_label(run.scores) != run.labels
                said_of_top_labels.append(f"{name} {percent(mistakes.mean(), 1)}")
            top_lines[name].set_data(*running_rate(mistakes))
        return (
            f"Over 10,000 rounds: {', '.join(said)}. "
            f"With no guessing: {', '.join(said_of_top_labels)}."
        )

    return Picture(
        figure,
        "Error rates over time on the digits. Left: the Perceptron, and three learners that guess. "
        "Right: the Perceptron again, and the same three with no guessing, which now end lower.",
        update,
        [
            Slider("classes K", K, 2, 10, 1, digits=0, costly=True),
            Slider("share of changed labels", noise, 0, 0.3, 0.05, costly=True),
        ],
        [*lines.values(), *top_lines.values()],
    )


FIGURES = [Still("digits", promise_on_digits.draw)]
