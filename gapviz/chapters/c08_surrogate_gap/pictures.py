"""The K = 2 picture of loss against margin, and Gaptron at work on the three arcs."""

from functools import cache

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from ...learning.arrays import Array
from ...learning.classification import classify
from ...learning.classifiers import Gaptron, Perceptron
from ...learning.margins import feasible_band, gap_failure, gap_verdict, margin_curves
from ...learning.streams import arc_centres, right_angles, three_arcs
from ...showing import style
from ...showing.error_rates import error_axes, running_rate
from ...showing.figures import Animation, Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider
from ...showing.style import between

REACH = 1.25
TOP = 2.5
# The NaN lifts the pen, so that the jump at z = 0 is not drawn as a wall.
WRONG_SIDE = np.linspace(-REACH, 0, 76)
RIGHT_SIDE = np.linspace(1e-12, REACH, 76)
Z = np.concatenate([WRONG_SIDE, [np.nan], RIGHT_SIDE])
U = np.linspace(0, REACH, 201)
THINNEST_SHADE = 0.012  # a sliver is widened until it can be seen


@Shown
def gap_explorer(eta: float = 1 / 8, strength: float = 1, power: float = 2) -> Picture:
    """Loss against margin for two classes, with sliders for η and the gap map."""
    figure, (left, right) = style.panels(
        "Does the surrogate pay for the round?",
        "The gap map in its band",
        height=3.8,
        widths=(5, 3),
    )
    left.set(xlim=(-REACH, REACH), ylim=(-0.07, TOP), xlabel="margin z", ylabel="loss")
    left.set(xticks=[-1, -0.5, 0, 0.5, 1], yticks=[0, 0.5, 1, 1.5, 2])
    right.set(xlim=(0, REACH), ylim=(-0.03, 1.5), xlabel="|z|", ylabel="guessing probability a")
    right.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])

    curves = {
        "surrogate": ("smooth hinge", style.SURROGATE),
        "zero_one": ("zero-one loss", style.ZERO_ONE),
        "randomized": ("randomized", style.REPAIRED),
        "plain": ("plain (a = 0)", style.PLAIN),
    }
    lines = {
        name: left.plot([], [], label=label, **look)[0] for name, (label, look) in curves.items()
    }
    # A filled dot is the value at z = 0; an open one is the limit from the right.
    dots = {
        (name, end): left.plot(
            [], [], "o", ms=6, mew=1.5, color=curves[name][1]["color"], mfc=fill
        )[0]
        for end, fill in ((len(WRONG_SIDE), "white"), (len(WRONG_SIDE) - 1, None))
        for name in ("zero_one", "plain", "randomized")
    }
    shade = PolyCollection([], facecolor=style.AMBER, alpha=0.3, lw=0, zorder=1)
    left.add_collection(shade)
    key = [lines[name] for name in ("surrogate", "plain", "randomized", "zero_one")]
    positive = Patch(color=style.PALE_AMBER, label="gap > 0")
    legend = left.legend(handles=[*key, positive], loc="upper right", borderaxespad=0.1)
    legend.set_frame_on(True)
    legend.get_frame().set(alpha=1, edgecolor="white")

    band = PolyCollection([], facecolor=style.PALE_GREEN, edgecolor=style.GREEN, lw=1, zorder=1)
    closed = PolyCollection([], facecolor=style.PALE_AMBER, edgecolor=style.AMBER, lw=1, zorder=1)
    right.add_collection(band)
    right.add_collection(closed)
    (gap_map,) = right.plot([], [], label="gap map", **style.REPAIRED)
    works = Patch(facecolor=style.PALE_GREEN, edgecolor=style.GREEN, label="feasible band")
    nothing = Patch(facecolor=style.PALE_AMBER, edgecolor=style.AMBER, label="no a works")
    right.legend(handles=[gap_map, works, nothing], loc="upper right", borderaxespad=0)
    rate = left.text(-1.2, 0.08, "", fontsize=12)

    def update(eta: float, strength: float, power: float) -> str:
        values = margin_curves(np.r_[WRONG_SIDE, RIGHT_SIDE], eta, strength, power)
        for name, line in lines.items():
            line.set_data(Z, np.insert(getattr(values, name), len(WRONG_SIDE), np.nan))
        for (name, end), dot in dots.items():
            dot.set_data([0], [getattr(values, name)[end]])
        spans = [
            (min(start, stop - THINNEST_SHADE), stop)
            for start, stop in gap_failure(eta, strength, power).stretches()
        ]
        shade.set_verts([[(a, -1), (b, -1), (b, TOP), (a, TOP)] for a, b in spans])
        floor, ceiling = feasible_band(U, eta)
        band.set_verts(between(U, floor, ceiling, floor <= ceiling))
        closed.set_verts(between(U, np.minimum(floor, 1), ceiling, floor > ceiling))
        gap_map.set_data(U, margin_curves(U, eta, strength, power).gap_map)
        rate.set_text(f"η = {eta:g}")
        return gap_verdict(eta, strength, power)

    return Picture(
        figure,
        "Left: four losses against the margin z. The red plain curve rises above the green smooth "
        "hinge just left of zero; the blue randomized curve should stay below it. "
        "Right: the gap map against |z|, with the band of values that keep blue below green.",
        update,
        [
            Slider("η", eta, 0, 1 / 2, 1 / 80, digits=4),
            Slider("strength c", strength, 0, 1, 0.05),
            Slider("power n", power, 1, 4, 0.1, digits=1),
        ],
        [*lines.values(), *dots.values(), shade, band, closed, gap_map, rate],
        on_top=[legend],
    )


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
        price = run.learner.eta / 2 * g_squared
        axes.plot(spare.cumsum(), label="slack (thrown away)", **style.SURROGATE)
        axes.plot(price.cumsum(), label="price of learning (kept)", **style.PLAIN)
        axes.set(xlabel="round", xlim=(0, T), ylim=(-0.02 * T, 0.56 * T))
        axes.legend(loc="upper left")
    row[0].set_ylabel("running total")
    return Picture(
        figure,
        "Running totals of slack and of the price of learning. On the three arcs the slack is far "
        "larger than the price. On the stream of right angles it stays at zero; the price climbs.",
    )


@Shown
def arcs_race(noise: float = 0.1) -> Picture:
    """The three arcs, and the error rates of Gaptron and the Perceptron on them."""
    figure, (plane, race) = style.panels(
        "The first 300 examples", "Mistakes per round, so far", widths=(2, 3)
    )
    plane.set(
        xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1]
    )
    points = [
        plane.plot([], [], ls="", ms=4, alpha=0.8, label=f"class {k}", **look)[0]
        for k, look in enumerate(style.CLASSES)
    ]
    plane.legend(loc="center", handletextpad=0, markerscale=1.5)
    error_axes(race, 10, 20_000, 0.7)
    curves = [
        race.plot([], [], label="Perceptron", **style.PLAIN)[0],
        race.plot([], [], label="Gaptron, smooth hinge", **style.REPAIRED)[0],
    ]
    floor = race.axhline(label="share of changed labels", **style.GUIDE)
    race.legend(loc="upper right")
    # The points all lie on the circle; a little spread makes the changed labels visible.
    spread = np.random.default_rng(0).uniform(0.87, 1.13, (300, 1))

    @cache
    def mistakes(noise: float) -> list[Array]:
        stream = three_arcs(noise=noise)
        return [classify(who, *stream).expected_mistakes for who in (Perceptron(), Gaptron())]

    def update(noise: float) -> str:
        features, labels = (part[:300] for part in three_arcs(noise=noise))
        for k, marks in enumerate(points):
            marks.set_data(*(features * spread)[labels == k].T)
        for curve, per_round in zip(curves, mistakes(noise), strict=True):
            curve.set_data(*running_rate(per_round))
        floor.set_ydata([noise, noise])
        perceptron, gaptron = (per_round.sum() for per_round in mistakes(noise))
        return (
            f"With {noise:.0%} of the labels changed, the Perceptron makes {perceptron:,.0f} "
            f"mistakes in 20,000 rounds, and Gaptron expects {gaptron:,.0f}."
        )

    return Picture(
        figure,
        "Left: points of three classes on three arcs of a circle, some with changed labels. "
        "Right: error rates over time. With noise, Gaptron's settles below the Perceptron's.",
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
    figure, row = style.panels(*runs, height=3.6)
    rounds = np.arange(1, 601)
    looks = {
        "the √T bound": style.OLD_BOUND,
        "Gaptron's bound": style.BOUND,
        "Gaptron's regret": style.REPAIRED,
    }
    lines = []
    for axes, lowest in zip(row, (-25, -300), strict=True):
        axes.set(xlim=(0, 600), ylim=(lowest, 200), xlabel="round T", xticks=[0, 200, 400, 600])
        axes.axhline(0, **style.GUIDE)
        lines.append([axes.plot([], [], label=name, **look)[0] for name, look in looks.items()])
    row[0].set_ylabel("surrogate regret")
    row[0].legend(loc="center right", borderaxespad=0.1, bbox_to_anchor=(1, 0.52))

    def update(scale: float) -> str:
        U = scale * arc_centres()
        peak = -np.inf
        for run, (root, constant, regret) in zip(runs.values(), lines, strict=True):
            measured = run.surrogate_regret(U)
            bound = run.bound(U)
            root.set_data(rounds, np.linalg.norm(U) * np.sqrt(8 * rounds))
            constant.set_data([0, 600], np.full(2, bound))
            regret.set_data(rounds, measured[:600])
            peak = max(peak, measured.max())
        return (
            f"Against this U, Gaptron's bound is {bound:.1f} for ever. Played on to round 20,000, "
            f"its regret never passes {peak:.1f}; by then the √T bound has reached "
            f"{np.linalg.norm(U) * np.sqrt(8 * 20_000):,.0f}."
        )

    return Picture(
        figure,
        "Surrogate regret over 600 rounds. The square-root bound climbs, Gaptron's bound is "
        "level, and its regret stays below that: level with clean labels, falling with noisy ones.",
        update,
        [Slider("length of U's rows", scale, 0.25, 2, 0.25)],
        [line for panel in lines for line in panel],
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
