"""Gaptron and its rivals at work on the three arcs. The K = 2 picture is in explorer.py."""

from functools import cache
from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.data.streams import arc_centres, right_angles, three_arcs
from ...learning.games.classification import classify
from ...learning.games.comparison import running_rate
from ...learning.learners.classifiers import Gaptron, Perceptron
from ...showing import style
from ...showing.figures import Animation, Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider
from ...showing.races import error_axes, joined
from .explorer import gap_explorer


@Shown
def proof_ledger(T: int = 1000) -> Picture:
    """The term that the √T proof keeps, beside the one that it throws away."""
    streams = {"Three noisy arcs": three_arcs(T), "The stream of right angles": right_angles(T)}
    figure, row = style.panels(*streams)
    for axes, stream in zip(row, streams.values(), strict=True):
        run = classify(Gaptron("smooth_hinge"), *stream)  # its weights are plain OGD's
        assert run.scores is not None and run.losses is not None
        spare = run.losses - (run.scores.argmax(-1) != run.labels)
        g_squared = (run.learner.loss.gradient(run.scores, run.labels) ** 2).sum(-1)
        stability = run.learner.eta / 2 * g_squared
        axes.plot(spare.cumsum(), label="slack (thrown away)", **style.SURROGATE)
        axes.plot(stability.cumsum(), label="stability term (kept)", **style.PLAIN)
        axes.set(xlabel="round", xlim=(0, T), ylim=(-0.02 * T, 0.56 * T))
        axes.legend(loc="upper left")
    row[0].set_ylabel("running total")
    return Picture(
        figure,
        "Running totals of slack and of the stability term. On the three arcs the slack is far "
        "larger than that term. On the stream of right angles it stays at zero, and the term grows.",
    )


@Shown
def arcs_race(noise: float = 0.1, learners: Any = None) -> Picture:
    """The three arcs, and the error rates of Gaptron, the Perceptron and your `learners`."""
    figure, (plane, race) = style.panels(
        "The first 300 examples", "Mistakes per round, so far", widths=(2, 3)
    )
    plane.set(
        xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1]
    )
    points = [
        plane.plot([], [], ls="", ms=4, alpha=0.8, label=f"class {k + 1}", **marker)[0]
        for k, marker in enumerate(style.CLASSES)
    ]
    plane.legend(loc="center", handletextpad=0, markerscale=1.5)
    error_axes(race, 10, 20_000, 0.9)
    ours = {
        "Perceptron": (Perceptron(), style.PLAIN),
        "Gaptron, smooth hinge": (Gaptron(), style.REPAIRED),
    }
    entrants = joined(ours, learners)
    curves = [
        race.plot([], [], label=name, **line_style)[0] for name, (_, line_style) in entrants.items()
    ]
    floor = race.axhline(label="share of changed labels", **style.GUIDE)
    race.legend(loc="upper right")
    # The points all lie on the circle; a little spread makes the changed labels visible.
    spread = np.random.default_rng(0).uniform(0.87, 1.13, (300, 1))

    @cache
    def mistakes(noise: float) -> list[Array]:
        stream = three_arcs(noise=noise)
        return [classify(who, *stream).expected_mistakes for who, _ in entrants.values()]

    def update(noise: float) -> str:
        features, labels = (part[:300] for part in three_arcs(noise=noise))
        for k, marks in enumerate(points):
            marks.set_data(*(features * spread)[labels == k].T)
        for curve, per_round in zip(curves, mistakes(noise), strict=True):
            curve.set_data(*running_rate(per_round))
        floor.set_ydata([noise, noise])
        perceptron, gaptron, *totals = (per_round.sum() for per_round in mistakes(noise))
        theirs = zip(list(entrants)[2:], totals, strict=True)
        return (
            f"With {noise:.0%} of the labels changed, the Perceptron makes "
            f"{style.counted(round(perceptron), 'mistake')} in 20,000 rounds, and Gaptron expects {gaptron:,.0f}."
        ) + "".join(f" {name} expects {total:,.0f}." for name, total in theirs)

    return Picture(
        figure,
        "Left: points of three classes on three arcs of a circle, with any changed labels among "
        "them. Right: error rates over time. With noise, Gaptron's settles below the Perceptron's. "
        "Without noise, both fall towards zero.",
        update,
        [Slider("share of changed labels", noise, 0, 0.3, 0.05, costly=True)],
        [*points, *curves, floor],
    )


@Shown
def constant_regret(scale: float = 1.5) -> Picture:
    """Gaptron's surrogate regret against U = scale · (the arcs' centres), under both bounds."""
    runs = {
        title: classify(Gaptron("smooth_hinge"), *three_arcs(noise=noise))
        for title, noise in (("Clean labels", 0), ("One label in ten changed", 0.1))
    }
    figure, row = style.panels(*runs, height=3.8)
    rounds = np.arange(1, 601)
    line_styles = {
        "the √T bound": style.OLD_BOUND,
        "Gaptron's bound": style.BOUND,
        "Gaptron's regret": style.REPAIRED,
    }
    lines = []
    for axes in row:
        axes.set(xlim=(0, 600), xlabel="round T", xticks=[0, 200, 400, 600])
        axes.set_position((axes.get_position().x0, 0.23, axes.get_position().width, 0.675))
        axes.axhline(0, **style.GUIDE)
        lines.append(style.empty_lines(axes, line_styles))
    row[0].set_ylabel("surrogate regret")
    figure.legend(handles=lines[0], loc="lower center", ncols=3, borderaxespad=0.1)

    def update(scale: float) -> str:
        U = scale * arc_centres()
        peak = -np.inf
        for axes, run, (root, constant, regret) in zip(row, runs.values(), lines, strict=True):
            measured = run.surrogate_regret(U)
            bound = run.bound(U)
            root.set_data(rounds, np.linalg.norm(U) * np.sqrt(8 * rounds))
            constant.set_data([0, 600], np.full(2, bound))
            regret.set_data(rounds, measured[:600])
            axes.set_ylim(min(-25, 1.05 * measured[:600].min()), 250)
            peak = max(peak, measured.max())
        return (
            f"Against this U, Gaptron's bound is {bound:.1f} for every T. If we play on to round 20,000, "
            f"its regret never passes {peak:z.1f}. By then the √T bound has reached "
            f"{np.linalg.norm(U) * np.sqrt(8 * 20_000):,.0f}."
        )

    return Picture(
        figure,
        "Surrogate regret over 600 rounds. The square-root bound climbs, Gaptron's bound is "
        "level, and its regret stays below that: level with clean labels, falling with noisy ones.",
        update,
        [Slider("norm of U's rows", scale, 0.25, 2, 0.25)],
        row,
    )


# Raise the gap map's strength until no gap is positive, then raise η until the band closes.
POSES = [(1 / 8, k / 10, 2) for k in range(11)] + [(k / 40, 1, 2) for k in range(6, 15)]
LINGER = {(1 / 8, 0, 2), (1 / 8, 1, 2), (1 / 4, 1, 2), (14 / 40, 1, 2)}
FIGURES = [
    Still("surrogate-gap", gap_explorer.draw),
    Still("three-arcs", arcs_race.draw),
    Still("constant-regret", constant_regret.draw),
    Animation(
        "explorer", gap_explorer.draw, [(pose, 1400 if pose in LINGER else 180) for pose in POSES]
    ),
]
