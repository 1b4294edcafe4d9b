"""A zero-sum game: a goalkeeper against a kicker."""

from functools import cache
from typing import Any

import numpy as np

from ...learning.games.experts import play_experts
from ...learning.learners.experts import ExponentialWeights
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Moves, Picture, Slider
from ...showing.races import as_percent
from .zero_sum import duality_gap, self_play

GOALS = np.array([[0.1, 0.8], [0.7, 0.4]])  # a row for each dive, a column for each kick
EQUILIBRIUM = (0.3, 0.4)  # the chances of diving left, and of kicking left
KICKS = ["kick left", "kick right"]
ROUNDS = 1000


@Shown
def take_penalties() -> Picture:
    """Thirty kicks against a goalkeeper who uses exponential weights, and shows its probabilities."""
    T = 30
    figure, (dives, score) = style.panels(
        "The chance of a dive to the left", "The mean chance of a goal"
    )
    for axes in dives, score:
        axes.set(xlim=(0, T + 1), ylim=(-0.03, 1.05), xlabel="kick", yticks=np.arange(5) / 5)
        axes.yaxis.set_major_formatter(as_percent)
    dives.set(ylim=(-0.03, 1.25), yticks=np.arange(6) / 5)
    (chance,) = dives.plot([], [], color=style.GREY, lw=1, marker=".", markevery=[-1])
    sides = [
        dives.plot([], [], ls="", ms=5, label=name, **marker)[0]
        for name, marker in zip(KICKS, style.CLASSES, strict=False)
    ]
    dives.legend(loc="upper left", ncols=2, borderaxespad=0, columnspacing=1, handletextpad=0)
    (mean,) = score.plot([], [], marker="o", ms=3, **style.REPAIRED)
    score.axhline(0.6, label="the aim, after 30 kicks", **style.BOUND)
    score.legend(loc="upper left", borderaxespad=0)

    def update(moves: tuple[str, ...]) -> str:
        kicks = [*(KICKS.index(move) for move in moves), 0]
        run = play_experts(ExponentialWeights(1), GOALS.T[kicks])
        goals = run.predictions @ GOALS
        left = run.predictions[:T, 0]
        chance.set_data(range(1, len(left) + 1), left)
        for kick, side in enumerate(sides):
            own = np.flatnonzero(np.equal(kicks[:-1], kick))
            side.set_data(own + 1, left[own])
        kicked = np.arange(1, len(kicks))
        mean.set_data(kicked, run.losses[:-1].cumsum() / kicked)
        so_far = "You kick first."
        if moves:
            kicks_taken = style.counted(len(moves), "kick")
            so_far = (
                f"After {kicks_taken}, the mean chance of a goal is {run.losses[:-1].mean():.1%}."
            )
        if len(moves) == T:
            return so_far
        return (
            f"{so_far} The goalkeeper now dives left with probability {run.predictions[-1, 0]:.2f}, "
            f"so the chances are {goals[-1, 0]:.0%} on the left and {goals[-1, 1]:.0%} on the right."
        )

    greedy: tuple[str, ...] = ()
    for _ in range(T):
        past = GOALS.T[[*(KICKS.index(move) for move in greedy), 0]]
        greedy += (
            KICKS[(play_experts(ExponentialWeights(1), past).predictions[-1] @ GOALS).argmax()],
        )
    return Picture(
        figure,
        "Left: the goalkeeper's chance of diving left, with a mark for the side of each kick. Right: the "
        "kicker's mean chance of a goal so far, and a level line at the aim of 60%.",
        update,
        [Moves(KICKS, greedy, lambda moves: len(moves) == T)],
        [chance, *sides, mean],
    )


@Shown
def circling(rounds: int = 400, eta: float = 0.3) -> Picture:
    """Both players learn. Their strategies circle an equilibrium, and their averages approach it."""
    figure, (square, gaps) = style.panels("The two strategies", "The duality gap", height=3.7)
    square.set(
        xlim=(-0.03, 1.03),
        ylim=(-0.03, 1.03),
        aspect="equal",
        xticks=[0, 0.5, 1],
        yticks=[0, 0.5, 1],
    )
    square.set(xlabel="chance of diving left", ylabel="chance of kicking left")
    line_styles: dict[str, dict[str, Any]] = {
        "this round": style.PLAIN | {"lw": 1, "ls": "-"},
        "the average": style.REPAIRED | {"lw": 2.6},
    }
    paths = [
        square.plot([], [], marker=marker, markevery=[-1], **line_style)[0]
        for marker, line_style in zip("so", line_styles.values(), strict=True)
    ]
    (star,) = square.plot(*EQUILIBRIUM, "*", ms=11, color=style.AMBER, mec=style.BLACK, zorder=3)
    gaps.set_xlabel("round")
    curves = style.empty_lines(gaps, line_styles)
    (bound,) = gaps.plot([], [], label="its bound", **style.BOUND)
    gaps.legend(loc="upper right", borderaxespad=0)
    played = cache(lambda eta: self_play(GOALS, eta, ROUNDS))

    def update(rounds: float, eta: float) -> str:
        t = np.arange(1, int(rounds) + 1)
        latest = [strategies[: len(t)] for strategies in played(eta)]
        averages = [strategies.cumsum(0) / t[:, None] for strategies in latest]
        for path, curve, (P, Y) in zip(paths, curves, (latest, averages), strict=True):
            path.set_data(P[:, 0], Y[:, 0])
            curve.set_data(t, duality_gap(GOALS, P, Y))
        bounds = 2 * (np.log(2) / (eta * t) + eta / 8)
        bound.set_data(t, bounds)
        # The bound starts very high. Its later part must fit, and pass under the key.
        gaps.set(xlim=(0, len(t)), ylim=(0, max(1, 2.6 * bounds[-1])))
        last, mean = (duality_gap(GOALS, P[-1], Y[-1]) for P, Y in (latest, averages))
        return (
            f"In round {len(t):,} the duality gap is {last:.3f}. For the average strategies it is "
            f"{mean:.3f}, and its bound is {bounds[-1]:.3f}."
        )

    return Picture(
        figure,
        "Left: the pair of strategies spirals outwards around a star, while its average spirals in. Right: "
        "the gap of each round's strategies grows, and that of the averages falls under its bound.",
        update,
        [Slider("round", rounds, 10, ROUNDS, 10, digits=0), Slider("η", eta, 0.1, 1, 0.05)],
        [*paths, star, gaps],
    )
