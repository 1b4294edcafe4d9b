"""The regularizer, projection, the learning rate and doubling."""

from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.data.streams import zigzag
from ...learning.domains import Ball
from ...learning.games.convex import play_convex
from ...learning.learners.convex import FTL, FTRL, Doubling
from ...learning.losses.convex import Linear, QuadraticFunction
from ...learning.search.worst_case import worst_case
from ...showing import style
from ...showing.against_bounds import against_bounds
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Picture, Slider


@Shown
def leader_on_a_spring(total_slope: float = 0.5, eta: float = 0.5) -> Picture:
    """Where FTL and FTRL play, as a function of the total gradient so far."""
    figure, (losses, response) = style.panels(
        "What each one minimizes", "Where each one plays", height=3.3
    )
    losses.set(xlim=(-1.1, 1.1), xlabel="w", xticks=[-1, 0, 1])
    response.set(
        xlim=(-3.2, 3.2), ylim=(-1.2, 1.2), xlabel="total gradient G", ylabel="w", yticks=[-1, 0, 1]
    )
    w = np.linspace(-1, 1, 81)
    G = np.linspace(-3, 3, 241)
    response.plot([-3, 0, np.nan, 0, 3], [1, 1, 0, -1, -1], label="FTL", **style.PLAIN)
    (ramp,) = response.plot([], [], label="FTRL", **style.REPAIRED)
    response.legend(loc="upper right")
    curves = [losses.plot([], [], **line_style)[0] for line_style in (style.PLAIN, style.REPAIRED)]
    dots = [
        axes.plot([], [], "o", ms=8, color=colour)[0]
        for colour in (style.RED, style.BLUE)
        for axes in (losses, response)
    ]

    def update(slope: float, eta: float) -> str:
        ramp.set_data(G, np.clip(-eta * G, -1, 1))
        reach = 1.15 * max(1, abs(slope) + 1 / (2 * eta))  # the parabola's higher end
        losses.set_ylim(-reach, reach)
        plays = []
        for n, curvature in enumerate((0, 1 / eta)):
            objective = QuadraticFunction(curvature, np.array([slope], float))
            curves[n].set_data(w, [objective(point) for point in w[:, None]])
            best = objective.minimizer(Ball(1))
            dots[2 * n].set_data(best, [objective(best)])
            dots[2 * n + 1].set_data([slope], best)
            plays.append(best[0])
        return f"With a total gradient of {slope:zg}, FTL plays {plays[0]:zg} and FTRL plays {plays[1]:z.2f}."

    return Picture(
        figure,
        "Left: a tilted line has its lowest point at an end, and a parabola need not. "
        "Right: FTL's move jumps as the total gradient crosses zero, while FTRL's slides down a ramp.",
        update,
        [
            Slider("total gradient G", total_slope, -3, 3, 0.1, digits=1),
            Slider("η", eta, 0.1, 3, 0.1, digits=1),
        ],
        [losses, ramp, *dots[1::2]],
    )


def _free_place(point: Array, taken: Array) -> Array:
    """Of the places around a point, the one that is farthest from everything already drawn."""
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    places = point + np.c_[0.5 * np.cos(turns), 0.32 * np.sin(turns)]
    room = np.linalg.norm(places[:, None] - taken, axis=-1).min(1)
    return places[room.argmax()]


@Shown
def obtuse_angle(outside: float = 10, inside: float = 290) -> Picture:
    """A point, its projection onto a rectangle, and the angle to another point of the rectangle."""
    figure, (axes,) = style.panels("Projecting onto a convex set S", height=3.5)
    axes.set(xlim=(-4.2, 4.2), ylim=(-1.95, 1.95), aspect="equal")
    axes.set_axis_off()
    axes.set_position((0.095, 0, 0.88, 0.88))
    corner = np.array([1.5, 0.8])
    axes.fill(*(corner * [(1, 1), (1, -1), (-1, -1), (-1, 1)]).T, fc=style.PALE_GREEN)
    (legs,) = axes.plot([], [], marker="o", **style.REPAIRED)
    names = [
        axes.text(0, 0, name, size=13, ha="center", va="center") for name in ("v", "Π(v)", "u")
    ]

    def update(outside: float, inside: float) -> str:
        around = lambda degrees: np.array(
            [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]
        )
        v = (3.2, 1.45) * around(outside)
        u = corner * around(inside) / abs(around(inside)).max()  # on the boundary
        p = np.clip(v, -corner, corner)
        legs.set_data(*np.transpose([v, p, u]))
        triangle = np.array([v, p, u])
        taken = np.linspace(triangle, np.roll(triangle, 1, 0), 60).reshape(-1, 2)  # its sides
        for name, point in zip(names, triangle, strict=True):
            place = _free_place(point, taken)
            name.set_position(tuple(place))
            taken = np.vstack([taken, place - (0.25, 0), place + (0.25, 0)])
        turn = np.arctan2(*(v - p)) - np.arctan2(*(u - p))
        if np.allclose(u, p):
            return "Now u is the projection itself, and the inner product is zero."
        return f"The angle at Π(v) is {np.degrees(np.arccos(np.cos(turn))):.0f}°."

    return Picture(
        figure,
        "A rectangle, a point v outside it, the nearest point of the rectangle, and another point u "
        "of it. The angle at the nearest point is never acute.",
        update,
        [
            Slider("direction of v (°)", outside, 0, 360, 10, digits=0),
            Slider("direction of u (°)", inside, 0, 360, 10, digits=0),
        ],
        [legs, *names],
    )


@Shown
def tune_the_rate(eta: float = 0.3) -> Picture:
    """FTRL's regret against η, on the stream that breaks FTL and on one that suits it."""
    streams = {"The zigzag": Linear(zigzag(100)), "Always +1": Linear(np.ones(100))}
    figure, row = style.panels(*streams, height=3.6)
    regret = lambda learner, stream: play_convex(learner, stream).regret[-1]
    rates = np.geomspace(0.004, 3, 40)
    dots = []
    for axes, stream in zip(row, streams.values(), strict=True):
        axes.plot(rates, 1 / (2 * rates) + 100 * rates, label="the bound", **style.BOUND)
        axes.axhline(regret(FTL(), stream), label="FTL", **style.PLAIN)
        axes.plot(
            rates, [regret(FTRL(rate), stream) for rate in rates], label="FTRL", **style.REPAIRED
        )
        axes.set(xscale="log", xlim=(0.004, 3), ylim=(-3, 110), xlabel="η")
        axes.set_xticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
        dots += axes.plot([], [], "o", ms=9, color=style.BLUE)
    row[0].set_ylabel("regret after 100 rounds")
    row[1].legend(loc="upper center", bbox_to_anchor=(0.44, 1))

    def update(eta: float) -> str:
        measured = [regret(FTRL(eta), stream) for stream in streams.values()]
        for dot, value in zip(dots, measured, strict=True):
            dot.set_data([eta], [value])
        return (
            f"At η = {eta:g}, FTRL's regret is {measured[0]:.2f} on the zigzag and {measured[1]:.2f} "
            f"on the steady stream. The bound is {1 / (2 * eta) + 100 * eta:.1f}."
        )

    return Picture(
        figure,
        "Regret against the learning rate on two streams, under a U-shaped bound. On the zigzag it "
        "rises with the rate, and on the steady stream it falls. FTL is the limit of a large rate.",
        update,
        [Slider("η", eta, 0.01, 1, 0.01)],
        dots,
    )


@Shown
def doubling_restarts(share: float = 0.75) -> Picture:
    """FTRL with doubling, on random gradients of which this share is +1 and the rest -1."""
    T = np.arange(1, 512)
    figure, (path, regret) = style.panels("Where it plays, and its restarts", "Regret", height=3.5)
    for axes in (path, regret):
        axes.set(xlim=(0, 511), xlabel="round", xticks=[1, 64, 128, 256, 511])
    path.vlines(2 ** np.arange(9), -1.1, 1.1, zorder=0, **style.GUIDE)
    path.set(ylim=(-1.1, 1.1), ylabel="w", yticks=[-1, 0, 1])
    (played,) = path.plot([], [], color=style.BLUE, lw=1.4)
    regret.plot(
        T, np.sqrt(2 * T) * np.sqrt(2) / (np.sqrt(2) - 1), label="doubling's bound", **style.BOUND
    )
    (doubled,) = regret.plot([], [], label="doubling", **style.REPAIRED)
    (informed,) = regret.plot([], [], label="told that T = 511", **style.OLD_BOUND)
    regret.set_ylim(-10, 150)  # on noise, the regret can be negative
    regret.legend(loc="upper left", borderaxespad=0.1)
    tuned_for = lambda n: FTRL(1 / np.sqrt(2 * n))

    def update(share: float) -> str:
        slopes = Linear(np.where(np.random.default_rng(0).random(511) < share, 1, -1))
        run, told = (
            play_convex(learner, slopes) for learner in (Doubling(tuned_for), tuned_for(511))
        )
        played.set_data(T, run.points[:, 0])
        doubled.set_data(T, run.regret)
        informed.set_data(T, told.regret)
        return (
            f"After 511 rounds the regret is {run.regret[-1]:z.1f} with doubling, "
            f"and {told.regret[-1]:z.1f} if T is known."
        )

    return Picture(
        figure,
        "Left: at each restart the learner jumps back to zero and slides to the edge again, more "
        "slowly each time. Right: its regret climbs in steps, under its bound.",
        update,
        [Slider("share of +1 gradients", share, 0.5, 1, 0.05, costly=True)],
        [played, doubled, informed],
    )


@Shown
def your_ftrl(Learner: Any) -> Picture:
    """The regret of a reader's class at the rate for 100 rounds, against the theorem's bound."""
    eta = 1 / np.sqrt(200)
    regret = lambda Learner, slopes: play_convex(Learner(eta), Linear(slopes)).regret
    games = {
        "The zigzag": lambda Learner: regret(Learner, zigzag(100)),
        "Always +1": lambda Learner: regret(Learner, np.ones(100)),
        "The worst one found": lambda Learner: worst_case(Learner(eta), 100).run.regret,
    }
    bound = 1 / (2 * eta) + eta * np.arange(1, 101)
    with_bounds = {name: (play, bound) for name, play in games.items()}
    return against_bounds(Learner, FTRL, "regret", with_bounds)


FIGURES = [Still("leader-against-regularized", tune_the_rate.draw)]
