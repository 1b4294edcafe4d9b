"""Gradient descent in the plane, and the tangent that it follows."""

from typing import Any

import numpy as np

from ...learning.arrays import Array
from ...learning.domains import Ball
from ...learning.games.convex import play_convex
from ...learning.learners.convex import FTRL, OGD
from ...learning.losses.absolute import Absolute
from ...learning.losses.convex import Linear
from ...showing import style
from ...showing.against_bounds import against_bounds
from ...showing.linear_games import alternating_then_steady, play_each, slopes_of
from ...showing.live import Shown
from ...showing.picture import Moves, Picture, Slider

PUSHES = {"push ←": (-1, 0), "push ↑": (0, 1), "push ↓": (0, -1), "push →": (1, 0)}


@Shown
def fit_a_line(rounds: int = 25, eta: float = 0.15) -> Picture:
    """Online regression with absolute loss: the data, and the path of the weights."""
    rng = np.random.default_rng(4)
    v = rng.uniform(-1, 1, 100)
    y = 0.6 + 1.1 * v + rng.normal(0, 0.15, 100)
    losses = Absolute(np.c_[np.ones(100), v], y)
    figure, (data, plane) = style.panels(
        "The data, and the current line", "The path of the weights", height=3.7
    )
    data.set(
        xlim=(-1.05, 1.05), ylim=(-1.7, 2.9), xlabel="input", ylabel="outcome", xticks=[-1, 0, 1]
    )
    (seen,) = data.plot([], [], "o", ms=3.5, color=style.GREY)
    (miss,) = data.plot(
        [], [], marker="o", markevery=[0], color=style.RED, lw=2, label="this round's miss"
    )
    (line,) = data.plot([], [], **style.REPAIRED)
    data.legend(loc="upper left")
    plane.set(
        xlim=(-0.85, 2.05),
        ylim=(-0.4, 2.5),
        aspect="equal",
        xlabel="intercept",
        ylabel="slope of the line",
        xticks=[0, 1],
        yticks=[0, 1],
    )
    (path,) = plane.plot([], [], marker="o", ms=2.5, color=style.BLUE, lw=1)
    best = losses.best_point(Ball(2), 100)
    (star,) = plane.plot(
        *best, "*", ms=17, color=style.PURPLE, mec="white", label="best in hindsight"
    )
    plane.plot([], [], color=style.RED, lw=2, label="this round's step")
    plane.legend(loc="upper left", borderaxespad=0.2, handletextpad=0.5, frameon=True)
    step = style.arrow(plane, style.RED)

    def update(rounds: float, eta: float) -> str:
        t = int(rounds)
        run = play_convex(OGD(eta), losses, radius=2)
        w = run.points[t - 1]
        seen.set_data(v[:t], y[:t])
        miss.set_data([v[t - 1]] * 2, [y[t - 1], w @ (1, v[t - 1])])
        line.set_data([-1, 1], [w @ (1, -1), w @ (1, 1)])
        path.set_data(*run.points[:t].T)
        step.set_positions(w, run.points[t])
        (regret,) = run.regret_after(np.array([t - 1]))
        return f"In round {t} the line misses by {run.losses[t - 1]:.2f}. The regret so far is {regret:z.1f}."

    return Picture(
        figure,
        "Left: points near a line, with the learner's current line and its latest miss. Right: its "
        "intercept and slope zigzag from the origin towards the best pair.",
        update,
        [Slider("round", rounds, 1, 99, 1, digits=0), Slider("η", eta, 0.01, 0.4, 0.01)],
        [seen, miss, line, path, star, step],
    )


@Shown
def tangent_below(w: float = 1.5, u: float = -0.5) -> Picture:
    """A convex loss with a corner, and the linear loss that replaces it."""
    figure, (axes,) = style.panels("A loss, and its tangent", height=3.7)
    f = lambda v: abs(v) / 2 + v**2 / 4
    v = np.linspace(-2.2, 2.2, 221)
    axes.set(xlim=(-2.2, 2.2), ylim=(-4.4, 3), xlabel="the point played")
    axes.set_position((0.06, 0.15, 0.65, 0.75))
    axes.plot(v, f(v), label="the loss f", **style.SURROGATE)
    (fan,) = axes.fill([0], [0], fc=style.RED, alpha=0.12, zorder=0)
    (tangent,) = axes.plot([], [], label="its tangent at w", **style.PLAIN)
    (dots,) = axes.plot([], [], "o", color=style.BLACK)
    (level,) = axes.plot([], [], **style.GUIDE)
    bars = [
        axes.plot([], [], lw=5, color=colour, solid_capstyle="butt", label=label)[0]
        for colour, label in (
            (style.BLUE, "regret on the loss"),
            (style.AMBER, "regret on the tangent"),
        )
    ]
    names = [axes.text(0, 0, name, ha="center") for name in "wu"]
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def update(w: float, u: float) -> str:
        g = np.sign(w) / 2 + w / 2
        tangent.set_data(v, f(w) + g * (v - w))
        fan.set_xy(np.array([(-3, -1.5), (3, 1.5), (3, -1.5), (-3, 1.5)]) * (w == 0))
        dots.set_data([w, u, u], [f(w), f(u), f(w) + g * (u - w)])
        level.set_data([u, w], [f(w)] * 2)
        for bar, side, at_u in zip(bars, (-0.03, 0.03), (f(u), f(w) + g * (u - w)), strict=True):
            bar.set_data([u + side] * 2, [f(w), at_u])
        for name, at in zip(names, (w, u), strict=True):
            name.set_position((at, max(f(at), f(w)) + 0.45))
        names[0].set_text("w = u" if w == u else "w")
        names[1].set_visible(w != u)
        if w == 0:
            return "At the corner, every line in the shaded fan stays below f. The slope of each is a subgradient."
        sentence = f"Our regret against u is {f(w) - f(u):z.2f} on the loss, and {g * (w - u):z.2f} on the tangent."
        if f(u) > f(w):
            return f"{sentence} A bar above the dotted line is a negative regret."
        return sentence

    return Picture(
        figure,
        "A convex loss with a corner at zero, and its tangent at the point w. At another point u "
        "the tangent is below the loss. If w is the corner, a whole fan of lines stays below it.",
        update,
        [Slider("our point w", w, -2, 2, 0.25), Slider("comparator u", u, -2, 2, 0.25)],
        [fan, tangent, level, *bars, dots, *names],
    )


@Shown
def tight_bound(steady: int = 30) -> Picture:
    """Gradients that alternate and then stay at +1, against OGD's bound."""
    figure, (path, regret) = style.panels("Where OGD plays", "Regret after 100 rounds", height=3.2)
    play = lambda n: play_convex(OGD(0.1), Linear(alternating_then_steady(100 - n, n)))
    path.set(xlim=(0, 103), ylim=(-1.1, 0.2), xlabel="round", ylabel="w", yticks=[-1, -0.5, 0])
    (played,) = path.plot([], [], color=style.BLUE, lw=1.4)
    counts = range(0, 101, 2)
    regret.axhline(10, label="the bound", **style.BOUND)
    regret.plot(counts, [play(n).regret[-1] for n in counts], label="OGD", **style.REPAIRED)
    regret.set(xlim=(-4, 104), ylim=(0, 11), xlabel="steady rounds at the end")
    regret.legend(loc="lower right")
    (now,) = regret.plot([], [], "o", ms=9, color=style.BLUE)

    def update(steady: float) -> str:
        run = play(int(steady))
        last = max(-1, run.points[-1, 0] - 0.1 * run.sequence.adversary.moves[-1, 0])
        played.set_data(range(1, 102), [*run.points[:, 0], last])
        now.set_data([steady], [run.regret[-1]])
        return (
            f"With {style.counted(steady, 'steady round')} at the end, "
            f"the regret is {run.regret[-1]:z.2f}. The bound is 10."
        )

    return Picture(
        figure,
        "Left: the learner moves back and forth near zero, then slides to the edge. Right: its regret touches "
        "the bound when ten steady rounds end the game.",
        update,
        [Slider("steady rounds", steady, 0, 100, 2, digits=0)],
        [played, now],
    )


@Shown
def lazy_and_greedy() -> Picture:
    """Push OGD and FTRL around a disc with the same gradients."""
    eta = 0.4
    figure, (plane,) = style.panels("The same pushes, two ways to stay in the disc", height=3.7)
    plane.set_position((0.095, 0.17, 0.88, 0.73))
    plane.set_aspect("equal")
    plane.locator_params(integer=True)
    view = np.array([4.2, 1.6])  # half the width and half the height, at the start
    angles = np.linspace(0, 2 * np.pi, 100)
    plane.fill(np.cos(angles), np.sin(angles), fc=style.PALE_GREEN, ec=style.GREEN, zorder=0)
    (unprojected,) = plane.plot(
        [], [], marker="o", ms=3, label="total of the pushes", **style.GUIDE
    )
    (lazy,) = plane.plot(
        [], [], marker="s", ms=11, markevery=[-1], label="lazy: FTRL", **style.PLAIN
    )
    (greedy,) = plane.plot(
        [], [], marker="o", ms=8, markevery=[-1], label="greedy: OGD", **style.REPAIRED
    )
    (projection,) = plane.plot([], [], color=style.RED, lw=0.8)
    figure.legend(loc="lower center", ncols=3, borderaxespad=0.1)

    def update(moves: tuple[str, ...]) -> str:
        pushes = slopes_of(moves, PUSHES)
        runs = play_each([FTRL(eta), OGD(eta)], -pushes)
        totals = np.vstack([(0, 0), eta * pushes.cumsum(0)])
        unprojected.set_data(*totals.T)
        projection.set_data(*np.transpose([totals[-1], runs[0].points[-1]]))
        for line, run in zip((lazy, greedy), runs, strict=True):
            line.set_data(*run.points.T)
        # The view follows the total, and widens when it must, so that the disc stays in it too.
        low = np.minimum(totals.min(0), -1)
        high = np.maximum(totals.max(0), 1)
        half = view * max(1, *(0.57 * (high - low) / view))
        centre = np.clip(0, high - 0.88 * half, low + 0.88 * half)
        plane.set_xlim(centre[0] - half[0], centre[0] + half[0])
        plane.set_ylim(centre[1] - half[1], centre[1] + half[1])
        if not moves:
            return "You push lazy FTRL and greedy OGD. Both start at the centre of the disc."
        apart = np.linalg.norm(runs[0].points[-1] - runs[1].points[-1])
        return (
            f"After round {len(moves)} the two are {apart:.2f} apart. "
            f"Regret: lazy {runs[0].regret[-1]:z.2f}, greedy {runs[1].regret[-1]:z.2f}."
        )

    demo = ("push →",) * 8 + ("push ↑",) * 2 + ("push ←",) * 3
    return Picture(
        figure,
        "A disc and three paths. The total of the pushes may wander far outside. The lazy learner "
        "then stays at the edge nearest to it, while the greedy one turns at the first push back.",
        update,
        [Moves(list(PUSHES), demo, lambda moves: len(moves) == 24)],
        [plane],
    )


@Shown
def your_ogd(Learner: Any) -> Picture:
    """The regret of a reader's class against one point of norm 1, with η = 0.1 and ‖g‖ ≤ 1."""
    eta = 0.1
    rng = np.random.default_rng(4)
    features = np.c_[np.ones(100), rng.uniform(-1, 1, 100)] / np.sqrt(2)
    line = np.array([0.6, 0.8])
    houses = Absolute(features, features @ line + rng.normal(0, 0.1, 100))
    attaining = Linear(alternating_then_steady(90, 10))

    def regret(Learner: Any, losses: Linear | Absolute, u: Array) -> Array:
        return np.cumsum(play_convex(Learner(eta), losses).losses - losses.values(u))

    bound = 1 / (2 * eta) + eta / 2 * np.arange(1, 101)
    games = {
        "Fitting a line": (lambda Learner: regret(Learner, houses, line), bound),
        "Attaining the bound": (
            lambda Learner: regret(Learner, attaining, np.array([-1.0])),
            bound,
        ),
    }
    return against_bounds(Learner, OGD, "regret", games)
