"""The logistic loss: its base, Pinsker's inequality, and its gap over the simplex."""

from functools import cache

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from ...learning.arrays import Array
from ...learning.losses.surrogates import LN2, Logistic, surrogate_gap
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Choice, Picture, Slider

HEIGHT = np.sqrt(3) / 2


@Shown
def logistic_base(base: float = 2.7) -> Picture:
    """-log p[y] in any base, over the values of p[y] at which a mistake is possible."""
    figure, (axes,) = style.panels("Does the loss cover every mistake?", height=3.2)
    axes.set(xlim=(0, 1), ylim=(0, 3), xlabel="probability given to the true label", ylabel="loss")
    q = np.linspace(0.002, 1, 500)
    axes.fill_between([0, 0.5], 1, color=style.PALE_GREY)
    axes.plot([0, 0.5], [1, 1], **style.ZERO_ONE)
    axes.text(0.02, 0.15, "the top label may be wrong here")
    (loss,) = axes.plot([], [], label="−log p[y]", **style.SURROGATE)
    (uncovered,) = axes.plot([], [], color=style.AMBER, lw=6, solid_capstyle="butt")
    warning = axes.text(0.51, 1, "← mistakes that are not covered", va="center")
    axes.legend(loc="upper right")

    def update(base: float) -> str:
        loss.set_data(q, -np.log(q) / np.log(base))
        uncovered.set_data([min(1 / base, 0.5), 0.5], [1, 1])
        warning.set_visible(base > 2)
        if base > 2:
            return f"In base {base:g}, a mistake with p[y] between {1 / base:.2f} and 0.5 has a loss below 1."
        return f"In base {base:g} every mistake is covered. At p[y] = 0.5 the loss is {LN2 / np.log(base):.2f}."

    return Picture(
        figure,
        "The negative logarithm of the true label's probability, over a box of height one that "
        "reaches to one half. In a base above two, the curve cuts off the box's corner.",
        update,
        [Slider("base of the logarithm", base, 1.5, 4, 0.1, digits=1)],
        [loss, uncovered, warning],
    )


@Shown
def pinsker(truth: float = 0.7) -> Picture:
    """KL divergence between two distributions of a bit, above Pinsker's parabola."""
    figure, (axes,) = style.panels("Pinsker's inequality for two outcomes", height=3.2)
    axes.set(xlim=(0, 1), ylim=(-0.05, 3), xlabel="the forecast's chance of a 1", ylabel="bits")
    q = np.linspace(0.001, 0.999, 500)
    (divergence,) = axes.plot([], [], label="KL(truth ‖ forecast)", **style.SURROGATE)
    (parabola,) = axes.plot([], [], label="‖truth − forecast‖₁² / (2 ln 2)", **style.BOUND)
    axes.legend(loc="upper center")

    def update(truth: float) -> str:
        outcomes = [(truth, q), (1 - truth, 1 - q)]
        divergence.set_data(q, sum(p * np.log2(p / forecast) for p, forecast in outcomes if p > 0))
        parabola.set_data(q, (2 * (truth - q)) ** 2 / (2 * LN2))
        if truth == 1:
            return (
                "The outcome 1 is certain, so the divergence is the logistic loss of the forecast."
            )
        return f"Both curves touch zero where the forecast is the truth, at {truth:g}."

    return Picture(
        figure,
        "The KL divergence from the truth to a forecast is a convex curve that lies above a parabola. "
        "Both touch zero where the forecast equals the truth.",
        update,
        [Slider("true chance of a 1", truth, 0, 1, 0.05)],
        [divergence, parabola],
    )


class _NoGuessing(Logistic):
    def gap_map(self, s: Array) -> Array:
        return np.zeros(s.shape[:-1])


@Shown
def simplex_gap(eta: float = 0.115, coin: str = "Gaptron's") -> Picture:
    """The logistic gap for K = 3 and ‖x‖ = 1, for every forecast p. The true label is on top."""
    figure, (axes,) = style.panels("The gap on the simplex of forecasts p, for K = 3", height=3.9)
    axes.set(xlim=(-0.45, 1.45), ylim=(-0.09, HEIGHT + 0.08), aspect="equal")
    axes.set_position((0.02, 0.02, 0.82, 0.89))
    axes.set_axis_off()
    across, up = np.meshgrid(np.linspace(0, 1, 301), np.linspace(0, 1, 261))
    p = np.stack([up, 1 - across - up / 2, across - up / 2], -1)
    inside = (p >= -1e-9).all(-1)
    s = np.log(np.maximum(p[inside], 1e-9))
    near_tie = np.array([0, 1e-9, -50])  # the worst round, which falls between pixels
    losses = {"Gaptron's": Logistic(), "none": _NoGuessing()}

    @cache
    def gaps_at_0_and_1(gap_map: str) -> Array:
        """The gap is linear in η, so these two rates serve every position of the slider."""
        return surrogate_gap(losses[gap_map], s, 0, np.array([[0], [1]]), 1)

    # The colours jump at zero, so that even a slightly positive gap stands out.
    shades = [(0, "#6aa9d8"), (0.75, "#f2f7fc"), (0.7501, "#ffc247"), (1, "#b33c00")]
    # Few shades, because a still keeps a colour exact only if it covers an area.
    colours = LinearSegmentedColormap.from_list("gap", shades, 16)
    image = axes.imshow(
        up,
        colours,
        vmin=-1.5 + 1e-6,
        vmax=0.5 + 1e-6,
        extent=(0, 1, 0, HEIGHT),
        origin="lower",
        interpolation="nearest",
    )
    scale = figure.add_axes((0.87, 0.1, 0.02, 0.76))
    figure.colorbar(image, scale, label="gap", ticks=[-1, -0.5, 0, 0.5], extend="min")
    corners = np.array([[0, 0], [1, 0], [0.5, HEIGHT], [0, 0]])
    midpoints = np.array([[0.5, 0], [0.75, HEIGHT / 2], [0.25, HEIGHT / 2], [0.5, 0]])
    edges = [axes.plot(*shape.T, color=style.BLACK, lw=1.2)[0] for shape in (corners, midpoints)]
    cases = [
        axes.text(x, y, f"case {n}", ha="center")
        for n, x, y in ((1, 0.5, 0.2), (2, 0.25, 0.1), (2, 0.75, 0.1), (3, 0.5, 0.54))
    ]
    axes.text(0.5, HEIGHT + 0.025, "sure of the true label", ha="center")
    axes.text(-0.02, 0, "sure of one\nwrong label", ha="right")
    axes.text(1.02, 0, "sure of the\nother one", ha="left")

    (rings,) = axes.plot(*midpoints[1:3].T, "o", ms=46, mfc="none", mew=1.2, color=style.BLACK)
    warnings = [
        axes.text(x, HEIGHT / 2, "gap > 0", ha=side, va="center")
        for x, side in ((0.13, "right"), (0.87, "left"))
    ]

    def update(eta: float, gap_map: str) -> str:
        at_zero, at_one = gaps_at_0_and_1(gap_map)
        gaps = np.ma.array(np.zeros(inside.shape), mask=True)
        gaps[inside] = at_zero + eta * (at_one - at_zero)
        image.set_data(gaps)
        worst = max(gaps.max(), float(surrogate_gap(losses[gap_map], near_tie, 0, eta, 1)))
        for mark in (rings, *warnings):
            mark.set_visible(worst > 1e-6)
        if worst > 1e-6:
            return f"Some gaps are positive. The largest is {worst:.3f}, at the centres of the two rings."
        if gap_map != "none" and eta <= Logistic().eta(3, 1):
            return "No gap is positive, and this η is covered by the theorem."
        return "No gap in the picture is positive, but the theorem does not cover this setting."

    return Picture(
        figure,
        "The simplex of all forecasts over three labels, coloured by the surrogate gap, and cut into "
        "a central triangle (case 1), two lower corners (case 2) and the top corner (case 3).",
        update,
        [Slider("η", eta, 0, 0.6, 0.005, digits=3), Choice("gap map", coin, list(losses))],
        [image, *edges, *cases, rings, *warnings],
    )


FIGURES = [Still("logistic-gap", simplex_gap.draw)]
