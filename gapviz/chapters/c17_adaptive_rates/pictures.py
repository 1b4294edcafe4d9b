"""Rates that are tuned in advance, against rates that follow the game."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection

from ...learning.arrays import Array
from ...learning.data.streams import arc_centres, three_arcs
from ...learning.games.classification import classify
from ...learning.games.convex import play_convex
from ...learning.learners.classifiers import AdaptiveGaptron, Gaptron
from ...learning.learners.convex import OGD, AdaGrad, OptimisticOGD
from ...learning.losses.convex import Linear
from ...showing import style
from ...showing.against_bounds import against_bounds
from ...showing.linear_games import alternating_then_steady, play_each, slopes_of
from ...showing.live import Shown
from ...showing.picture import Choice, Moves, Picture, Slider
from ...showing.races import as_percent, percent

GRADIENTS = {"−100": -100, "−1": -1, "−0.01": -0.01, "+0.01": 0.01, "+1": 1, "+100": 100}
STYLES: dict[str, dict[str, Any]] = {"tuned OGD": style.PLAIN, "AdaGrad": style.REPAIRED}
# Each adds up to 16. None starts below 1/4, or its first rectangle would be too tall to draw.
SQUARES = {
    "all equal": np.ones(16),
    "growing": np.linspace(0.25, 1.75, 16),
    "one is huge": np.where(np.arange(16) == 7, 12.25, 0.25),
}
DEGREES_PER_STEP = 5
# So that the gradients make whole turns at every step of the slider.
TURNING_ROUNDS = 360 // DEGREES_PER_STEP
TURNING_ETA = 0.1


@Shown
def any_size_of_slope() -> Picture:
    """Twenty gradients, huge or tiny, against OGD that expects ±1, and against AdaGrad."""
    T = 20
    figure, (points, scores) = style.panels("Where they play", "The score against each")
    for axes in points, scores:
        axes.set(xlim=(0, T + 1.5), xlabel="round", xticks=range(0, 21, 5))
    points.set(ylim=(-1.1, 1.5), ylabel="w", yticks=[-1, 0, 1])
    scores.set(ylim=(-4.6, 6.5), ylabel="regret / √Q")
    aim = scores.axhline(3, label="the aim", **style.BOUND)
    paths = style.empty_lines(points, STYLES, marker="o", ms=3)
    curves = style.empty_lines(scores, STYLES, marker="o", ms=3)
    points.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1)
    scores.legend(handles=[aim], loc="upper left", borderaxespad=0.1)

    def update(moves: tuple[str, ...]) -> str:
        g = slopes_of(moves, GRADIENTS)
        runs = play_each([OGD(1 / np.sqrt(T)), AdaGrad()], g)
        ratios = [run.regret[:-1] / np.sqrt(np.cumsum(g[:-1] ** 2)) for run in runs]
        for path, curve, run, ratio in zip(paths, curves, runs, ratios, strict=True):
            path.set_data(range(1, len(g) + 1), run.points[:, 0])
            curve.set_data(range(1, len(g)), ratio)
        if not moves:
            return "You play against both learners at once. Choose the first gradient."
        return (
            f"After round {len(moves)} the score is {ratios[0][-1]:z.2f} against tuned OGD, "
            f"and {ratios[1][-1]:z.2f} against AdaGrad."
        )

    return Picture(
        figure,
        "Left: the points that tuned gradient descent and AdaGrad play, round by round. Right: the score "
        "against each of them, and a level line at the aim of 3. Against AdaGrad the score stays under it.",
        update,
        [Moves(list(GRADIENTS), ("+100", "−100") * 10, lambda moves: len(moves) == T)],
        [*paths, *curves],
    )


@Shown
def change_the_units(power: float = -1.5) -> Picture:
    """One game, with every gradient multiplied by 10^power."""
    gradients = alternating_then_steady(100, 100)
    T = len(gradients)
    figure, (points, regret) = style.panels("Where they play", "Regret, divided by the scale")
    powers = np.arange(-8, 9) / 4
    play = cache(lambda power: play_each([OGD(1 / np.sqrt(T)), AdaGrad()], 10**power * gradients))
    final = lambda power: [run.regret[-1] / 10**power for run in play(power)]
    points.set(xlim=(0, T), ylim=(-1.1, 1.5), xlabel="round", ylabel="w", yticks=[-1, 0, 1])
    paths = style.empty_lines(points, STYLES, lw=1.2)
    points.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1)
    regret.set(xlim=(-2.1, 2.1), ylim=(0, 110), xlabel="the scale of the gradients")
    regret.set_xticks(range(-2, 3), ["0.01", "0.1", "1", "10", "100"])
    finals = np.transpose([final(power) for power in powers])
    for totals, line_style in zip(finals, STYLES.values(), strict=True):
        regret.plot(powers, totals, **line_style)
    (now,) = regret.plot([], [], "o", ms=8, color=style.BLACK, label="this scale")
    regret.legend(loc="upper center", borderaxespad=0, handletextpad=0)

    def update(power: float) -> str:
        for path, run in zip(paths, play(power), strict=True):
            path.set_data(range(1, T + 1), run.points[:, 0])
        now.set_data([power] * 2, final(power))
        tuned, adaptive = final(power)
        return (
            f"At the scale {10**power:.3g}, regret divided by scale is {tuned:.1f} for tuned OGD "
            f"and {adaptive:.1f} for AdaGrad."
        )

    return Picture(
        figure,
        "Left: the points of both learners. Right: against the scale of the gradients, tuned gradient descent "
        "has a U-shaped regret, and AdaGrad a flat one.",
        update,
        [Slider("log₁₀ of the scale", power, -2, 2, 0.25)],
        [*paths, now],
    )


@Shown
def under_the_curve(squares: str = "all equal", rounds: int = 10) -> Picture:
    """Each term c/√Q of AdaGrad's sum is a rectangle under the curve 1/√q."""
    figure, (axes,) = style.panels("A rectangle for each round: width c, height 1/√Q", height=3.2)
    axes.set(xlim=(0, 16.2), ylim=(0, 2.2), xlabel="q, the total of the squares")
    q = np.geomspace(0.01, 16.2, 300)
    boxes = PolyCollection([], fc=style.PALE_BLUE, ec=style.BLUE, label="the terms of the sum")
    (area,) = axes.fill([0], [0], fc=style.PALE_AMBER, label="the rest of the area")
    axes.add_collection(boxes)
    (curve,) = axes.plot(q, 1 / np.sqrt(q), label="1/√q", **style.BOUND)
    axes.legend(handles=[curve, boxes, area], loc="upper right")

    def update(squares: str, rounds: float) -> str:
        c = SQUARES[squares][: int(rounds)]
        Q = c.cumsum()
        corners = zip(Q - c, Q, 1 / np.sqrt(Q), strict=True)
        boxes.set_verts([[(x, 0), (x, h), (z, h), (z, 0)] for x, z, h in corners])
        covered = np.geomspace(1e-3, Q[-1], 200)
        area.set_xy(np.c_[[0, *covered, Q[-1]], [0, *(1 / np.sqrt(covered)), 0]])
        return (
            f"The rectangles add up to {np.sum(c / np.sqrt(Q)):.2f}. "
            f"The area under the curve is 2√Q = {2 * np.sqrt(Q[-1]):.2f}."
        )

    return Picture(
        figure,
        "A falling curve, and a row of rectangles under it. Each touches the curve at its upper right corner.",
        update,
        [
            Choice("the squares c", squares, list(SQUARES)),
            Slider("rounds", rounds, 1, 16, 1, digits=0),
        ],
        [area, boxes, curve],
    )


def _turning(degrees: float, T: int) -> Array:
    angles = np.radians(degrees) * np.arange(T)
    return np.c_[np.cos(angles), np.sin(angles)]


@cache
def regrets_when_turning(degrees: float) -> list[float]:
    """Of OGD and optimistic OGD. The gradients add up to 0, so no comparator gains."""
    learners = OGD(TURNING_ETA), OptimisticOGD(TURNING_ETA)
    return [run.regret[-1] for run in play_each(learners, _turning(degrees, TURNING_ROUNDS))]


@Shown
def good_and_bad_hints(degrees: float = 30) -> Picture:
    """The gradient turns by the same angle in each round, and the hint is the last one."""
    T = TURNING_ROUNDS
    figure, (arrows, regret) = style.panels(
        "One round", f"Regret after {T} rounds", widths=[1, 1.5]
    )
    arrows.set(xlim=(-1.15, 1.15), ylim=(-0.15, 2.15), aspect="equal", xticks=[], yticks=[])
    arrows.spines[:].set_visible(False)
    arrow_styles = {
        "the hint h": (style.GREY, ":"),
        "the gradient g": (style.BLACK, "-"),
        "the error g − h": (style.AMBER, "-"),
    }
    for name, (colour, dashes) in arrow_styles.items():
        arrows.plot([], [], color=colour, lw=2, ls=dashes, label=name)
    arrows.legend(loc="upper left", borderaxespad=0)
    hint, gradient, error = (style.arrow(arrows, colour) for colour, _ in arrow_styles.values())
    hint.set_positions((0, 0), (1, 0))
    hint.set_linestyle(":")
    angles = np.arange(15, 181, DEGREES_PER_STEP)
    plain, optimistic = np.transpose([regrets_when_turning(angle) for angle in angles.tolist()])
    squared_errors = 1 + (T - 1) * (2 - 2 * np.cos(np.radians(angles)))  # the first hint is 0
    bound = lambda squares: 1 / (2 * TURNING_ETA) + TURNING_ETA / 2 * squares
    regret.plot(angles, plain, label="OGD", **style.PLAIN)
    regret.plot(angles, np.full(len(angles), bound(T)), label="its bound", **style.OLD_BOUND)
    regret.plot(angles, optimistic, label="optimistic", **style.REPAIRED)
    regret.plot(angles, bound(squared_errors), label="its bound", **style.BOUND)
    regret.set(xlim=(10, 185), ylim=(-5, 27), xlabel="degrees of turn in each round")
    regret.set_xticks(range(30, 181, 30))
    regret.legend(loc="upper left", ncols=2, borderaxespad=0.1, columnspacing=1)
    (now,) = regret.plot([], [], "o", ms=8, color=style.BLACK)

    def update(degrees: float) -> str:
        g = _turning(degrees, 2)[1]
        gradient.set_positions((0, 0), tuple(g))
        aside = 0.07 * (g + [1, 0]) / 2 + [0, 0.07]  # or at 180° it would hide the other two
        error.set_positions(tuple(aside + [1, 0]), tuple(aside + g))
        without, with_hints = regrets_when_turning(degrees)
        now.set_data([degrees] * 2, [without, with_hints])
        return (
            f"The hint's error has the norm {np.linalg.norm(g - [1, 0]):.2f}. "
            f"The regret is {without:z.1f} for OGD, and {with_hints:z.1f} with optimism."
        )

    return Picture(
        figure,
        "Left: the hint, the gradient, and their difference. Right: optimism has less regret than gradient "
        "descent when the gradient turns by less than 90 degrees in a round, and more beyond that.",
        update,
        [Slider("turn, in degrees", degrees, 15, 180, DEGREES_PER_STEP, digits=0)],
        [gradient, error, now],
    )


@Shown
def one_long_example(power: float = 1, D: int = 10) -> Picture:
    """Logistic Gaptron on the noisy arcs, when the example of round 500 is huge, and has a wrong label."""
    T = 1000
    features, labels = three_arcs(T)
    labels[499] = (arc_centres() @ features[499]).argmin()
    rounds = np.arange(1, T + 1)
    figure, (axes,) = style.panels("Expected error rate so far")
    axes.set(xlim=(0, T), ylim=(0, 0.9), xlabel="round")
    axes.set_position((0.08, 0.165, 0.63, 0.73))
    axes.yaxis.set_major_formatter(as_percent)
    curves = style.empty_lines(
        axes, {"with chapter 9's η": style.PLAIN, "with AdaGrad's": style.REPAIRED}
    )
    axes.axvline(500, label="the example of norm X", **style.GUIDE)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def update(power: float, D: float) -> str:
        norm = 10**power
        stream = features * np.where(rounds == 500, norm, 1)[:, None]
        learners = Gaptron("logistic"), AdaptiveGaptron("logistic", D)
        runs = [classify(learner, stream, labels) for learner in learners]
        rates = [run.expected_mistakes.cumsum() / rounds for run in runs]
        for curve, rate in zip(curves, rates, strict=True):
            curve.set_data(rounds, rate)
        return (
            f"With X = {norm:,g}, chapter 9's η gives {percent(rates[0][-1])} errors. "
            f"AdaGrad's, with D = {D:g}, gives {percent(rates[1][-1])}."
        )

    return Picture(
        figure,
        "Gaptron's error rate over 1,000 rounds, with chapter 9's rate and with AdaGrad's. A vertical line "
        "marks round 500, whose example has the norm X and a wrong label.",
        update,
        [
            Slider("log₁₀ of the norm X", power, 0, 3, 1, digits=0, costly=True),
            Slider("radius D", D, 1, 40, 1, digits=0, costly=True),
        ],
        curves,
    )


@Shown
def your_adagrad(Learner: Any) -> Picture:
    """The regret of a reader's class on [-1, 1], against the bound for the gradients so far."""

    def game(gradients: Array) -> tuple[Any, Array]:
        bound = 2 * np.sqrt(2 * np.cumsum(gradients**2))
        return lambda Learner: play_convex(Learner(), Linear(gradients)).regret, bound

    games = {
        "Gradients that alternate, then stay": game(alternating_then_steady(100, 100)),
        "Gradients that grow": game(np.cos(np.pi * np.arange(200)) * np.arange(200) / 100),
    }
    return against_bounds(Learner, AdaGrad, "regret", games)
