"""The K = 2 loss-against-margin picture."""

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from ..learning.arrays import Array
from ..learning.margins import feasible_band, gap_failure, gap_verdict, margin_curves
from . import style
from .live import Shown
from .picture import Picture, Slider

REACH, TOP = 1.25, 2.5
# The NaN lifts the pen, so that the jump at z = 0 is not drawn as a wall.
WRONG_SIDE, RIGHT_SIDE = np.linspace(-REACH, 0, 76), np.linspace(1e-12, REACH, 76)
Z = np.concatenate([WRONG_SIDE, [np.nan], RIGHT_SIDE])
U = np.linspace(0, REACH, 201)
THINNEST_SHADE = 0.012  # a sliver is widened until it can be seen


def between(x: Array, low: Array, high: Array, where: Array) -> list[Array]:
    """One polygon for each run of points at which `where` holds."""
    edges = np.flatnonzero(np.diff(where, prepend=False, append=False)).reshape(-1, 2)
    return [
        np.concatenate([np.c_[x[i:j], low[i:j]], np.c_[x[i:j], high[i:j]][::-1]]) for i, j in edges
    ]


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
