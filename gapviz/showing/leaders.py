"""Following the leader, with and without a regularizer."""

import numpy as np
from matplotlib.patches import Circle

from ..learning.convex_game import play_convex
from ..learning.convex_learners import FTL, FTRL, Doubling
from ..learning.convex_losses import Bowl, Linear, Quadratic
from ..learning.streams import zigzag
from . import style
from .live import Shown
from .picture import Moves, Picture, Slider

SLOPES = {"slope −1": -1, "slope −½": -0.5, "slope +½": 0.5, "slope +1": 1}


@Shown
def hurt_the_leader(eta: float | None = None) -> Picture:
    """Choose twelve slopes against FTL, or against FTRL with this η."""
    learner, look = (FTL(), style.PLAIN) if eta is None else (FTRL(eta), style.REPAIRED)
    what = "Total loss so far" if eta is None else "What it minimizes"
    figure, (total, path) = style.panels(
        what, "Where it played, and what it paid", height=3.2, widths=(2, 4)
    )
    total.set(xlim=(-1.1, 1.1), xlabel="w", xticks=[-1, 0, 1])
    total.axhline(0, **style.GUIDE)
    (line,) = total.plot([], [], **style.SURROGATE)
    (leader,) = total.plot([], [], "o", ms=10, color=look["color"])
    path.set(
        xlim=(0.4, 12.6),
        ylim=(-1.25, 1.75),
        xlabel="round",
        ylabel="w",
        xticks=range(1, 13),
        yticks=[-1, 0, 1],
    )
    (played,) = path.plot([], [], marker="o", **look)
    path.set(ylim=(-1.25, 2.3), ylabel="")
    path.set_yticks([-1, 0, 1, 1.5, 2], ["−1", "w = 0", "1", "paid", "slope"])
    labels = [
        [path.text(t, y, "", ha="center", va="center", size=8.5) for t in range(1, 13)]
        for y in (2, 1.5)
    ]
    w = np.linspace(-1, 1, 41)

    def update(moves: tuple[str, ...]) -> str:
        slopes, n = [SLOPES[move] for move in moves], len(moves)
        run = play_convex(learner, Linear([*slopes, 0]))
        past = Bowl(0 if eta is None else 1 / eta, np.array([sum(slopes)], float))
        line.set_data(w, [past(point) for point in w[:, None]])
        leader.set_data(run.points[-1], [past(run.points[-1])])
        played.set_data(range(1, n + 1), run.points[:n, 0])
        reach = 1.15 * max(2, abs(sum(slopes)) + past.curvature / 2)
        total.set_ylim(-reach, reach)
        for row, numbers in zip(labels, (np.array(slopes), run.losses), strict=True):
            for t, label in enumerate(row):
                label.set_text(f"{round(numbers[t], 2):zg}".replace("0.", ".") if t < n else "")
        best = run.losses.sum() - run.regret[-1]
        return (
            f"After round {n} the learner has paid {run.losses.sum():.2f} and the best point "
            f"{best + 0:.2f}: regret {run.regret[-1]:.2f}."
        )

    # Against FTL the still is a fair attempt, which does not give the zigzag away.
    attempt = [list(SLOPES)[n] for n in (3, 0, 1, 3, 3, 0, 2, 0, 0)]
    demo = tuple(attempt) if eta is None else ("slope −½", *("slope +1", "slope −1") * 4)
    return Picture(
        figure,
        "Left: the total loss so far over the interval from minus one to one, with the learner's "
        "next move at its lowest point. Right: its moves swing from side to side.",
        update,
        [Moves(list(SLOPES), demo, lambda moves: len(moves) == 12)],
        [total, played, *labels[0], *labels[1]],
    )


@Shown
def running_mean(rounds: int = 40) -> Picture:
    """FTL in the quadratic game, with each target on the far side of the disc."""
    tilt = np.array([[np.cos(0.5), -np.sin(0.5)], [np.sin(0.5), np.cos(0.5)]])
    far_side = lambda t, w: -tilt @ w / np.linalg.norm(w) if t > 1 else [0.8, 0.6]
    run = play_convex(FTL(), Quadratic(far_side, T=200, d=2))
    figure, (plane, regret) = style.panels("Targets, and the leader's path", "Regret", height=3.7)
    style.square(plane, 1.15)
    (targets,) = plane.plot([], [], "o", ms=3.5, color=style.GREY)
    (path,) = plane.plot([], [], color=style.BLUE, alpha=0.4, lw=1)
    (newest,) = plane.plot([], [], "*", ms=14, color=style.AMBER, label="this round's target")
    (leader,) = plane.plot([], [], "o", ms=7, color=style.BLUE, label="the leader")
    plane.add_patch(Circle((0, 0), 1, fill=False, color=style.PALE_GREY))
    T = np.arange(1, 201)
    regret.plot(T, 4 * (1 + np.log(T)), label="the bound 4(1 + ln T)", **style.BOUND)
    (measured,) = regret.plot([], [], label="FTL", **style.REPAIRED)
    regret.set(xlim=(0, 200), ylim=(0, 27), xlabel="round T")
    regret.legend(loc="center right")
    plane.set_xticks([])
    plane.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2, columnspacing=0.8)

    def update(rounds: float) -> str:
        t = int(rounds)
        targets.set_data(*run.sequence.adversary.moves[:t].T)
        path.set_data(*run.points[: t + 1].T)
        newest.set_data(*run.sequence.adversary.moves[t - 1 : t].T)
        leader.set_data(*run.points[t - 1 : t].T)
        measured.set_data(T[:t], run.regret[:t])
        step = np.linalg.norm(run.points[t] - run.points[t - 1])
        return f"After round {t} the leader moves by {step:.3f}, and its regret is {run.regret[t - 1]:.2f}."

    return Picture(
        figure,
        "Left: targets on a circle, and the running mean settling at the centre in ever smaller "
        "steps. Right: the regret flattens out, far below its logarithmic bound.",
        update,
        [Slider("round", rounds, 1, 199, 1, digits=0)],
        [targets, path, newest, leader, measured],
    )


@Shown
def leader_on_a_spring(total_slope: float = 0.5, eta: float = 0.5) -> Picture:
    """Where FTL and FTRL play, as a function of the total slope so far."""
    figure, (losses, response) = style.panels(
        "What each one minimizes", "Where each one plays", height=3.3
    )
    losses.set(xlim=(-1.1, 1.1), ylim=(-3.1, 3), xlabel="w", xticks=[-1, 0, 1])
    response.set(
        xlim=(-3, 3), ylim=(-1.2, 1.2), xlabel="total slope G", ylabel="w", yticks=[-1, 0, 1]
    )
    w, G = np.linspace(-1, 1, 81), np.linspace(-3, 3, 241)
    response.plot([-3, 0, np.nan, 0, 3], [1, 1, 0, -1, -1], label="FTL", **style.PLAIN)
    (ramp,) = response.plot([], [], label="FTRL", **style.REPAIRED)
    response.legend(loc="upper right")
    curves = [losses.plot([], [], **look)[0] for look in (style.PLAIN, style.REPAIRED)]
    dots = [
        axes.plot([], [], "o", ms=8, color=colour)[0]
        for colour in (style.RED, style.BLUE)
        for axes in (losses, response)
    ]

    def update(slope: float, eta: float) -> str:
        ramp.set_data(G, np.clip(-eta * G, -1, 1))
        plays = []
        for n, curvature in enumerate((0, 1 / eta)):
            bowl = Bowl(curvature, np.array([slope], float))
            curves[n].set_data(w, [bowl(point) for point in w[:, None]])
            best = bowl.minimizer(1)
            dots[2 * n].set_data(best, [bowl(best)])
            dots[2 * n + 1].set_data([slope], best)
            plays.append(best[0] + 0)
        return f"With a total slope of {slope:g}, FTL plays {plays[0]:g} and FTRL plays {plays[1]:.2f}."

    return Picture(
        figure,
        "Left: a tilted line has its lowest point at an end, and a tilted bowl near the middle. "
        "Right: FTL's move jumps as the total slope crosses zero, while FTRL's slides down a ramp.",
        update,
        [
            Slider("total slope G", total_slope, -3, 3, 0.1, digits=1),
            Slider("η", eta, 0.1, 3, 0.1, digits=1),
        ],
        [ramp, *curves, *dots],
    )


@Shown
def tune_the_rate(eta: float = 0.3) -> Picture:
    """FTRL's regret against η, on the stream that breaks FTL and on one that suits it."""
    streams = {"The zigzag": Linear(zigzag(100)), "Always +1": Linear(np.ones(100))}
    figure, row = style.panels(*streams, height=3.6)
    regret = lambda learner, stream: play_convex(learner, stream).regret[-1]
    rates, dots = np.geomspace(0.004, 3, 40), []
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
    """FTRL with doubling, on random slopes of which this share is +1 and the rest -1."""
    T = np.arange(1, 512)
    figure, (path, regret) = style.panels("Where it plays", "Regret", height=3.5)
    for axes in (path, regret):
        axes.set(xlim=(0, 511), xlabel="round", xticks=[1, 64, 128, 256, 511])
    path.vlines(2 ** np.arange(9), -1.1, 1.1, color=style.PALE_GREY, zorder=0)
    path.set(ylim=(-1.1, 1.1), ylabel="w", yticks=[-1, 0, 1])
    (played,) = path.plot([], [], color=style.BLUE, lw=1.4)
    regret.plot(
        T, np.sqrt(2 * T) * np.sqrt(2) / (np.sqrt(2) - 1), label="doubling's bound", **style.BOUND
    )
    (doubled,) = regret.plot([], [], label="doubling", **style.REPAIRED)
    (informed,) = regret.plot([], [], label="told that T = 511", **style.OLD_BOUND)
    regret.set_ylim(0, 150)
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
        return f"After 511 rounds the regret is {run.regret[-1]:.1f} with doubling, and {told.regret[-1]:.1f} if T is known."

    return Picture(
        figure,
        "Left: at each restart the learner jumps back to zero and slides to the edge again, more "
        "slowly each time. Right: its regret climbs in steps, under its bound.",
        update,
        [Slider("share of slopes that are +1", share, 0.5, 1, 0.05, costly=True)],
        [played, doubled, informed],
    )
