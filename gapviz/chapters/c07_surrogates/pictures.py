"""Mistakes, the convex losses that replace them, and the Perceptron at work."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from ...learning.data.streams import right_angles, three_arcs
from ...learning.games.classification import classify
from ...learning.learners.classifiers import Perceptron
from ...learning.losses.surrogates import SURROGATES
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider


def _draw_zero_one(axes: Axes, reach: float) -> None:
    axes.plot([-reach, 0, np.nan, 0, reach], [1, 1, 1, 0, 0], label="zero-one", **style.ZERO_ONE)
    axes.plot([0], [1], "o", color=style.BLACK)
    axes.plot([0], [0], "o", color=style.BLACK, mfc="white")


@Shown
def perceptron_steps(rounds: int = 11) -> Picture:
    """The Perceptron's rows and decision regions on the three arcs, round by round."""
    features, labels = three_arcs(40, noise=0.1, seed=4)
    figure, (plane, tally) = style.panels(
        "The rows of W, after the round", "Mistakes so far", height=3.8
    )
    style.square(plane, 1.7)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.7, 1.7, 240)] * 2), -1)
    colours = [marker["color"] for marker in style.CLASSES]
    regions = plane.imshow(
        np.zeros((240, 240)),
        ListedColormap(colours),
        vmin=0,
        vmax=2,
        alpha=0.16,
        extent=(-1.7, 1.7, -1.7, 1.7),
        origin="lower",
        interpolation="nearest",
    )
    moving: list[Artist] = [regions]
    for centre in 2 * np.pi * np.arange(3) / 3:
        arc = centre + np.linspace(-0.6, 0.6, 30)
        moving += plane.plot(np.cos(arc), np.sin(arc), color="white", lw=9, zorder=1)
    points = [
        plane.plot([], [], ls="", ms=6, label=f"class {k + 1}", **marker)[0]
        for k, marker in enumerate(style.CLASSES)
    ]
    rows = [style.arrow(plane, colour) for colour in colours]
    (latest,) = plane.plot(
        [], [], "o", ms=15, mfc="none", color=style.BLACK, label="latest example"
    )
    tally.set(xlim=(0, 40), ylim=(0, 16), xlabel="round", yticks=range(0, 17, 4))
    tally.legend(handles=[*points, latest], loc="upper left", title="← in the left panel")
    (count,) = tally.plot([], [], drawstyle="steps-post", **style.PLAIN)

    def update(rounds: float) -> str:
        t = int(rounds)
        run = classify(Perceptron(), features[:t], labels[:t], classes=range(3))
        regions.set_data((grid @ run.learner.W.T).argmax(-1))
        for k, (marks, arrow) in enumerate(zip(points, rows, strict=True)):
            marks.set_data(*features[:t][labels[:t] == k].T)
            arrow.set_positions((0, 0), run.learner.W[k])
        latest.set_data(*features[t - 1 : t].T)
        count.set_data(range(t + 1), np.r_[0, run.mistakes.cumsum()])
        y = labels[t - 1] + 1  # the text counts labels from 1
        y_star = run.learner.y_star + 1
        if y == y_star:
            return f"Round {t}: it predicted {y_star}, which is right. Nothing moves."
        return f"Round {t}: it predicted {y_star}, but the label is {y}. Row {y} gains x, and row {y_star} loses x."

    return Picture(
        figure,
        "Left: three weight vectors split the plane into three wedges, among points on three arcs. "
        "Right: the Perceptron's mistakes so far.",
        update,
        [Slider("round", rounds, 1, 40, 1, digits=0)],
        [*moving, *points, *rows, latest, count],
    )


@Shown
def staircase_and_bowl(outlier: float = 1.5) -> Picture:
    """Total mistakes and total hinge loss of "predict + to the right of b", against b."""
    figure, (line, totals) = style.panels("Twelve examples on a line", "The loss of each threshold")
    fixed = np.array([-2.4, -1.9, -1.3, -0.9, -0.5, -0.2, 0.2, 0.6, 1.1, 1.7, 2.2])
    y = np.r_[np.sign(fixed), -1]
    line.set(xlim=(-3, 7), ylim=(-2, 2), xlabel="x")
    line.set_yticks([-1, 1], ["label −", "label +"])
    for label, line_style in zip((-1, 1), style.CLASSES, strict=False):
        line.plot(fixed[y[:-1] == label], y[:-1][y[:-1] == label], ls="", ms=7, **line_style)
    (moved,) = line.plot([], [], ls="", ms=11, mec=style.BLACK, **style.CLASSES[0])
    name = line.text(0, -1.45, "outlier", ha="center", va="center")
    b = np.linspace(-3, 3, 1201)
    totals.set(xlim=(-3, 3), ylim=(0, 28), xlabel="threshold b")
    (hinge_curve,) = totals.plot([], [], label="total hinge loss", **style.SURROGATE)
    (stairs,) = totals.plot([], [], label="mistakes", **style.ZERO_ONE)
    totals.legend(loc="upper center")

    def update(outlier: float) -> str:
        moved.set_data([outlier], [-1])
        name.set_x(outlier)
        margins = y * (np.r_[fixed, outlier] - b[:, None])
        hinge = np.maximum(1 - margins, 0).sum(1)
        mistakes = (margins <= 0).sum(1)
        hinge_curve.set_data(b, hinge)
        stairs.set_data(b, mistakes)
        return f"Fewest mistakes of any threshold: {mistakes.min()}. Least hinge loss: {hinge.min():.1f}."

    return Picture(
        figure,
        "Left: examples on a line, with one outlier. Right: mistakes against the threshold form a "
        "staircase, and the total hinge loss is a convex bowl above it.",
        update,
        [Slider("x of the outlier", outlier, -1, 6, 0.5, digits=1)],
        [moved, name, hinge_curve, stairs],
    )


@Shown
def three_losses(margin: float = -0.5) -> Picture:
    """The three surrogates against the margin, for two classes, each with its tangent."""
    figure, row = style.panels("Hinge", "Smooth hinge", "Logistic (K = 2)", height=3.0)
    losses = [SURROGATES[name] for name in ("hinge", "smooth_hinge", "logistic")]
    value = lambda loss, m: loss.ordinary_value(np.stack([m, np.zeros_like(m)], -1), 0)
    m = np.linspace(-2, 2, 201)
    tangents = []
    for axes, loss in zip(row, losses, strict=True):
        axes.set(xlim=(-2, 2), ylim=(-0.5, 5.2), xlabel="margin m", xticks=[-2, -1, 0, 1, 2])
        axes.plot(m, value(loss, m), label="surrogate", **style.SURROGATE)
        _draw_zero_one(axes, 2)
        tangents += axes.plot([], [], marker="o", markevery=[1], label="tangent", **style.PLAIN)
    row[0].set_ylabel("loss")
    row[2].legend(loc="upper right", borderaxespad=0, handlelength=1.2)

    def update(margin: float) -> str:
        at = np.array(margin, float)
        slopes = []
        reach = np.array([-0.5, 0, 0.5])
        for loss, tangent in zip(losses, tangents, strict=True):
            slope = (value(loss, at + 1e-7) - value(loss, at)) / 1e-7
            tangent.set_data(at + reach, value(loss, at) + slope * reach)
            slopes.append(f"{slope:z.2f}")
        values = ", ".join(f"{value(loss, at):.2f}" for loss in losses)
        return (
            f"At m = {margin:zg} the losses are {values}, and their slopes are {', '.join(slopes)}."
        )

    return Picture(
        figure,
        "The hinge, the smooth hinge and the logistic loss against the margin. Each is convex, "
        "lies above the zero-one step, and touches it at margin zero.",
        update,
        [Slider("margin m", margin, -1.5, 1.5, 0.1, digits=1)],
        tangents,
    )


@Shown
def perceptron_spiral(rounds: int = 30) -> Picture:
    """The Perceptron's weights on the stream of right angles, and its surrogate regret."""
    features, labels = right_angles(60)
    path = np.cumsum(features * (2 * labels[:, None] - 1), 0)
    regrets = []
    for t, w in enumerate(path, 1):
        run = classify(Perceptron(), features[:t], labels[:t], classes=[0, 1])
        regrets.append(
            run.surrogate_regret(np.array([-w, w]) / (2 * np.linalg.norm(w)), "hinge")[-1]
        )
    figure, (plane, regret) = style.panels(
        "The row w after each round", "Surrogate regret", height=3.8
    )
    style.square(plane, 8)
    (spokes,) = plane.plot([], [], color=style.GREY, lw=0.6)
    (rim,) = plane.plot([], [], color=style.RED, lw=2.2)
    now = style.arrow(plane, style.BLACK)
    T = np.linspace(0, 60, 200)
    regret.set(xlim=(0, 61), ylim=(0, 9), xlabel="round T")
    regret.plot(T, np.sqrt(T), label="the √T bound", **style.OLD_BOUND)
    (measured,) = regret.plot(
        [], [], "o", ms=4, color=style.RED, label="Perceptron, against that T's U"
    )
    regret.legend(loc="lower right")

    def update(rounds: float) -> str:
        t = int(rounds)
        spokes.set_data(*np.stack([0 * path[:t], path[:t]], 1).reshape(-1, 2).T)
        rim.set_data(*path[:t].T)
        now.set_positions((0, 0), path[t - 1])
        measured.set_data(range(1, t + 1), regrets[:t])
        return (
            f"After round {t} the Perceptron has made {style.counted(t, 'mistake')}, "
            f"the U built for that round has hinge loss {t - regrets[t - 1]:z.2f}, "
            f"and the difference is {regrets[t - 1]:.2f} = √{t}."
        )

    return Picture(
        figure,
        "Left: the weight vector turns by unit steps at right angles to itself and traces a spiral. "
        "Right: the measured surrogate regret lies exactly on the square-root bound.",
        update,
        [Slider("round", rounds, 1, 60, 1, digits=0)],
        [spokes, rim, now, measured],
    )


FIGURES = [Still("perceptron-spiral", perceptron_spiral.draw)]
