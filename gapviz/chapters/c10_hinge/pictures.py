"""The cost and the surrogate loss against the margin, for the two hinges and any K."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend

from ...learning.arrays import Array
from ...learning.data.streams import arc_centres, three_arcs
from ...learning.games.classification import classify
from ...learning.learners.classifiers import Gaptron
from ...learning.losses.surrogates import Hinge, SmoothHinge, Surrogate, surrogate_gap
from ...showing import style
from ...showing.against_bounds import Game, against_bounds
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider


def _exact(value: float) -> Fraction:
    """The fraction that a slider stands on, so that a boundary counts as reached, not passed."""
    return Fraction(value).limit_denominator(10_000)


def _for_one_vector(eta: Fraction, K: int) -> str:
    """Chapter 8 draws two classes with one vector, whose rate is twice that of two rows."""
    return f" Here η = {eta} for two rows, which is {2 * eta} for one vector." if K == 2 else ""


def _cost_panel(
    axes: Axes, top: float
) -> tuple[list[Artist], Callable[[Surrogate, int, float, float], None]]:
    """Draws the worst round at each margin: ‖x‖ = 1, and the true label first or second."""
    axes.set(xlim=(-1.15, 1.15), ylim=(-0.06, top), xlabel="margin m", ylabel="loss")
    axes.set_xticks([-1, -0.5, 0, 0.5, 1])
    (surrogate,) = axes.plot([], [], label="surrogate ℓ", **style.SURROGATE)
    (cost,) = axes.plot([], [], label="cost", **style.REPAIRED)
    (over,) = axes.plot([], [], color=style.AMBER, lw=8, alpha=0.6, zorder=1)
    axes.legend(loc="upper right", borderaxespad=0)
    key_of_over = axes.add_artist(Legend(axes, [over], ["gap > 0"], loc="lower left"))

    def draw(loss: Surrogate, K: int, eta: float, jump: float) -> None:
        cuts = np.array([-jump, 0, jump])
        m = np.unique(np.r_[np.linspace(-1.15, 1.15, 230), cuts - 1e-9, cuts + 1e-9])
        s = np.c_[m, 0 * m, np.full((len(m), K - 2), -9)]
        ell = loss.value(s, 0)
        gap = surrogate_gap(loss, s, 0, eta, 1)
        lifted = lambda values: np.insert(values, np.searchsorted(m, cuts), np.nan)
        surrogate.set_data(lifted(m), lifted(ell))
        cost.set_data(lifted(m), lifted(ell + gap))
        over.set_data(lifted(m), lifted(np.where(gap > 1e-6, ell + gap, np.nan)))
        key_of_over.set_visible(bool(np.any(gap > 1e-6)))

    return [over, surrogate, cost, key_of_over], draw


@Shown
def hinge_gap(
    beta: float = 1 / 3, eta: float = 2 / 9, K: int = 3, triangle: bool = True
) -> Picture:
    """The hinge's gap as the switch β and η move, and the pairs (β, η) that work."""
    title = "The hinge, switched off past β" if triangle else "The hinge, and the cost"
    figure, (left, right) = style.panels(title, "Which β and η work", height=3.6, widths=(3, 2))
    curves, draw = _cost_panel(left, top=2.3)
    right.set(xlim=(-0.03, 1.03), ylim=(-0.02, 0.62), xlabel="switch β", ylabel="η")
    (region,) = right.fill([0], [0], facecolor=style.PALE_GREEN, edgecolor=style.GREEN)
    (theorem,) = right.plot([], [], "*", ms=17, color=style.PURPLE, label="the theorem")
    (setting,) = right.plot([], [], "o", color=style.BLUE, mec="white", ms=7, label="this setting")
    right.legend(loc="upper right", borderaxespad=0.1, handletextpad=0.2, frameon=True)
    if not triangle:
        right.remove()
        left.set_position((0.095, 0.155, 0.88, 0.745))

    def update(beta: float, eta: float, classes: float) -> str:
        b = _exact(beta)
        h = _exact(eta)
        K = int(classes)
        draw(Hinge(float(b)), K, float(h), float(b))
        region.set_xy([(0, 0), (1 / (K + 1), 1 / (K + 1)), (1, 0)])
        theorem.set_data([1 / K], [Hinge().eta(K, 1)])
        setting.set_data([beta], [eta])
        limits = {
            1: (f"lost by at most {b}", Fraction(1, K)),
            2: (f"won by at most {b}", (1 - b) / K),
            3: (f"lost by more than {b}", b),
        }
        # The first picture comes before the chapter has numbered its cases.
        most = {
            f"in rounds {rounds}" + (f" (case {case})" if triangle else ""): limit
            for case, (rounds, limit) in limits.items()
        }
        broken = [
            f"up to {float(h - limit):.3f} {where}" for where, limit in most.items() if h > limit
        ]
        if broken:
            verdict = f"Some gaps are positive: {', and '.join(broken)}."
        else:
            tightest = min(most.values())
            first = " and ".join(where for where, limit in most.items() if limit == tightest)
            verdict = f"No gap is positive. Past η = {tightest}, the first would appear {first}."
        return verdict + _for_one_vector(h, K)

    alt = "The switched hinge and the learner's cost against the margin."
    if triangle:
        alt += " Beside it, the triangle of switches and rates for which no gap is positive."
    return Picture(
        figure,
        alt,
        update,
        [
            Slider("switch β", beta, 0, 1, 1 / 60, digits=3),
            Slider("η", eta, 0, 0.4, 1 / 180, digits=3),
            Slider("classes K", K, 2, 6, 1, digits=0),
        ],
        [*curves, region, theorem, setting] if triangle else curves,
    )


@Shown
def smooth_hinge_gap(eta: float = 1 / 12, K: int = 3) -> Picture:
    """The smooth hinge's gap for K classes."""
    figure, (axes,) = style.panels("The smooth hinge needs no switch", height=3.4)
    curves, draw = _cost_panel(axes, top=3.4)

    def update(eta: float, classes: float) -> str:
        h = _exact(eta)
        K = int(classes)
        draw(SmoothHinge(), K, float(h), 0)
        if 4 * K * h > 1:
            verdict = f"η is above 1/(4K) = 1/{4 * K}: gaps are positive on both sides of zero."
        else:
            verdict = f"No gap is positive: η is at most 1/(4K) = 1/{4 * K}."
        return verdict + _for_one_vector(h, K)

    return Picture(
        figure,
        "The smooth hinge and the learner's cost against the margin. At the theorem's learning "
        "rate the two curves coincide for all positive margins.",
        update,
        [Slider("η", eta, 0, 0.2, 1 / 240, digits=4), Slider("classes K", K, 2, 6, 1, digits=0)],
        curves,
    )


@Shown
def your_gaptron(Learner: Any) -> Picture:
    """The surrogate regret of a reader's class, against comparators that have no hinge loss."""

    def game(features: Array, labels: Array, U: Array) -> Game:
        def regret(Learner: Any) -> Array:
            return classify(Learner(), features, labels).surrogate_regret(U, "hinge")

        return regret, np.full(len(labels), np.sum(U**2) / (2 * Hinge().eta(len(U), 1)))

    labels = np.arange(10) % 2
    U = np.array([0.5 - labels, labels - 0.5])
    games = {
        "Three clean arcs": game(*three_arcs(100, noise=0), 1.35 * arc_centres()),
        "Ten examples at right angles": game(np.tile(np.eye(10), (5, 1)), np.tile(labels, 5), U),
    }
    return against_bounds(Learner, lambda: Gaptron("hinge"), "surrogate regret", games)


FIGURES = [Still("hinge-gap", hinge_gap.draw)]
