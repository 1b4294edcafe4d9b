"""Convex sets and functions: chords, tangents, and how curved a loss is."""

from collections.abc import Callable

import numpy as np

from ..learning.arrays import Array
from . import style
from .live import Shown
from .picture import Choice, Picture, Slider

FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "a bowl": lambda w: w**2 / 2 + 0.3,
    "a corner": lambda w: abs(w - 0.3) + 0.2,
    "a slope": lambda w: 0.5 * w + 1.2,
    "two valleys": lambda w: 1.6 * np.exp(-3 * w**2) + w**2 / 4,
}


@Shown
def chords(share: float = 0.5, function: str = "a bowl") -> Picture:
    """A point that moves along a segment: in two sets, and on the chord of a function."""
    figure, (sets, graph) = style.panels(
        "Does the segment stay inside?", "Is the chord above the graph?"
    )
    sets.set(xlim=(-2.4, 2.4), ylim=(-1.7, 1.3), aspect="equal")
    sets.set_axis_off()
    turn, bite = np.linspace(0, 2 * np.pi, 200), 0.9
    sets.fill(np.cos(turn) - 1.25, np.sin(turn), fc=style.PALE_GREEN, ec=style.GREEN)
    radius = 1 - bite * np.exp(-6 * (turn - np.pi / 2) ** 2)
    sets.fill(
        radius * np.cos(turn) + 1.25, radius * np.sin(turn), fc=style.PALE_AMBER, ec=style.AMBER
    )
    for centre, name in ((-1.25, "convex"), (1.25, "not convex")):
        sets.plot([centre - 0.65, centre + 0.65], [0.55, 0.55], marker="o", ms=4, **style.ZERO_ONE)
        sets.text(centre, -1.45, name, ha="center")
    (walkers,) = sets.plot([], [], "o", color=style.BLUE, ms=8)
    w, ends = np.linspace(-2, 2, 401), np.array([-1.2, 1.7])
    graph.set(xlim=(-2, 2), ylim=(0, 3.2), xlabel="w", yticks=[0, 1, 2, 3])
    (curve,) = graph.plot([], [], label="f", **style.SURROGATE)
    (chord,) = graph.plot([], [], marker="o", ms=4, label="chord", **style.ZERO_ONE)
    (drop,) = graph.plot([], [], marker="o", **style.REPAIRED)
    graph.legend(loc="upper center", ncols=2)
    graph.set_xticks(ends, ["u", "w"])
    graph.set_xlabel("the mixture moves from u to w")

    def update(share: float, function: str) -> str:
        f, mix = FUNCTIONS[function], np.array([1 - share, share])
        walkers.set_data(np.array([-1.9, 0.6]) + 1.3 * share, [0.55, 0.55])
        curve.set_data(w, f(w))
        chord.set_data(ends, f(ends))
        at_mix, mixed = f(np.array(mix @ ends)), mix @ f(ends)
        drop.set_data([mix @ ends] * 2, [at_mix, mixed])
        verdict = " So this f is not convex." if at_mix > mixed + 1e-9 else ""
        return f"The loss of the mixture is {at_mix:.2f}, and the mixture of the losses is {mixed:.2f}.{verdict}"

    return Picture(
        figure,
        "Left: a segment stays inside a disc but leaves a dented shape. Right: a chord between two "
        "points of a graph, with the distance from graph to chord marked.",
        update,
        [Slider("τ", share, 0, 1, 0.05), Choice("function", function, list(FUNCTIONS))],
        [walkers, curve, chord, drop],
    )


@Shown
def lipschitz_cone(L: float = 0.6, w: float = 0.5) -> Picture:
    """A function is L-Lipschitz if its graph stays inside this cone wherever the tip is put."""
    figure, (axes,) = style.panels("How steep can it be?", height=3.0)
    f = lambda v: np.hypot(v, 0.5)
    axes.set(xlim=(-3, 3), ylim=(-0.5, 3.2), xlabel="w")
    v = np.linspace(-3, 3, 301)
    (cone,) = axes.fill(
        [0], [0], fc=style.PALE_BLUE, ec=style.BLUE, lw=1, label="slopes from −L to L"
    )
    (curve,) = axes.plot(v, f(v), label="f(w) = √(w² + ¼)", **style.SURROGATE)
    (outside,) = axes.plot([], [], color=style.AMBER, lw=4, label="outside the cone")
    key = axes.legend(loc="upper center", frameon=True, framealpha=0.9, edgecolor="none")

    def update(L: float, w: float) -> str:
        cone.set_xy([(w + dx, f(w) + dy * L) for dx, dy in ((-9, -9), (9, 9), (9, -9), (-9, 9))])
        escapes = abs(f(v) - f(w)) > L * abs(v - w) + 1e-12
        outside.set_data(v, np.where(escapes, f(v), np.nan))
        if escapes.any():
            return f"The graph leaves the cone, so f is not {L:g}-Lipschitz."
        if L >= 1:
            return (
                f"The graph stays inside the cone wherever you put the tip: f is {L:g}-Lipschitz."
            )
        return "The graph stays inside this cone. Does it wherever you put the tip?"

    return Picture(
        figure,
        "A rounded V-shaped function, and a sideways double cone with its tip on the graph. The "
        "part of the graph that is outside the cone is marked.",
        update,
        [Slider("L", L, 0.1, 1.5, 0.1, digits=1), Slider("the tip", w, -2.5, 2.5, 0.25)],
        [cone, curve, outside, key],
    )


@Shown
def tangent_below(w: float = 1.5, u: float = -0.5) -> Picture:
    """A convex loss with a corner, and the linear loss that stands in for it."""
    figure, (axes,) = style.panels("A loss, and its tangent", height=3.3)
    f = lambda v: abs(v) / 2 + v**2 / 4
    v = np.linspace(-2.2, 2.2, 221)
    axes.set(xlim=(-2.2, 2.2), ylim=(-2.6, 2.6), xlabel="the point played")
    axes.plot(v, f(v), label="the loss f", **style.SURROGATE)
    (fan,) = axes.fill([0], [0], fc=style.PALE_AMBER, zorder=0)
    (tangent,) = axes.plot([], [], label="its tangent at w", **style.PLAIN)
    (dots,) = axes.plot([], [], "o", color=style.BLACK)
    (level,) = axes.plot([], [], **style.GUIDE)
    bars = [
        axes.plot([], [], lw=5, color=c, solid_capstyle="butt", label=f"regret on the {what}")[0]
        for c, what in ((style.BLUE, "loss"), (style.AMBER, "tangent"))
    ]
    names = [axes.text(0, 0, name, ha="center") for name in "wu"]
    key = axes.legend(loc="lower right", frameon=True, ncols=2, framealpha=1)

    def update(w: float, u: float) -> str:
        g = np.sign(w) / 2 + w / 2
        tangent.set_data(v, f(w) + g * (v - w))
        fan.set_xy(np.array([(-3, -1.5), (3, 1.5), (3, -1.5), (-3, 1.5)]) * (w == 0))
        dots.set_data([w, u, u], [f(w), f(u), f(w) + g * (u - w)])
        level.set_data([u, w], [f(w)] * 2)
        for bar, side, theirs in zip(bars, (-0.03, 0.03), (f(u), f(w) + g * (u - w)), strict=True):
            bar.set_data([u + side] * 2, [f(w), theirs])
        for name, at in zip(names, (w, u), strict=True):
            name.set_position((at, max(f(at), f(w)) + 0.2))
        if w == 0:
            return "At the corner, every line in the shaded fan stays below f. Any of their slopes will do."
        return f"Our regret against u is {f(w) - f(u):.2f} on the loss, and {g * (w - u):.2f} on the tangent."

    return Picture(
        figure,
        "A convex loss with a corner at zero, and its tangent at the point w. At another point u "
        "the tangent is below the loss.",
        update,
        [Slider("our point w", w, -2, 2, 0.25), Slider("comparator u", u, -2, 2, 0.25)],
        [fan, tangent, level, *bars, dots, *names, key],
    )


@Shown
def obtuse_angle(outside: float = 10, inside: float = 290) -> Picture:
    """A point, its projection onto a rectangle, and the angle to another point of the rectangle."""
    figure, (axes,) = style.panels("Projecting onto a convex set S", height=3.2)
    axes.set(xlim=(-4.2, 4.2), ylim=(-1.75, 1.75), aspect="equal")
    axes.set_axis_off()
    axes.set_position((0.095, 0, 0.88, 0.88))
    corner = np.array([1.5, 0.8])
    axes.fill(*(corner * [(1, 1), (1, -1), (-1, -1), (-1, 1)]).T, fc=style.PALE_GREEN)
    (legs,) = axes.plot([], [], marker="o", **style.REPAIRED)
    (far_side,) = axes.plot([], [], **style.GUIDE)
    names = [axes.text(0, 0, name, size=13, ha="center", va="center") for name in ("v", "Πv", "u")]

    def update(outside: float, inside: float) -> str:
        around = lambda degrees: np.array(
            [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
        )
        v, u = (3.2, 1.45) * around(outside), corner * around(inside)
        p = np.clip(v, -corner, corner)
        legs.set_data(*np.transpose([v, p, u]))
        far_side.set_data(*np.transpose([v, u]))
        for name, point in zip(names, (v, p, u), strict=True):
            away = point - (v + p + u) / 3  # keeps each name off the triangle's sides
            name.set_position(point + 0.32 * away / np.linalg.norm(away))
        turn = np.arctan2(*(v - p)) - np.arctan2(*(u - p))
        if np.allclose(u, p):
            return "Now u is the projection itself, and the inner product is zero."
        return f"The angle at Πv is {np.degrees(np.arccos(np.cos(turn))):.0f}°."

    return Picture(
        figure,
        "A rectangle, a point v outside it, the nearest point of the rectangle, and another point u "
        "of it. The angle at the nearest point is obtuse.",
        update,
        [
            Slider("v, in degrees round", outside, 0, 360, 10, digits=0),
            Slider("u, in degrees round", inside, 0, 360, 10, digits=0),
        ],
        [legs, far_side, *names],
    )
