"""Version spaces that shrink, and weights that fade."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ...learning.arrays import Array
from ...learning.games.experts import ExpertRun, play_experts, play_hypotheses
from ...learning.learners.experts import Consistent, ExponentialWeights, Halving
from ...showing import style
from ...showing.against_bounds import against_bounds
from ...showing.live import Shown
from ...showing.picture import Choice, Moves, Picture, Slider

N = 16
LEARNERS = {"Halving": Halving(), "Consistent": Consistent()}
SACRIFICES = {"one is wrong": 0, "¼ are wrong": 1 / 4, "½ are wrong": 1 / 2, "¾ are wrong": 3 / 4}


def _board(axes: Axes, T: int) -> tuple[list[Artist], Callable[[ExpertRun | None], None]]:
    """A column per round and a row per hypothesis. Column 0 is the version space at the start."""
    axes.set(xlim=(-0.6, T + 0.6), ylim=(0, N + 2.8), xlabel="round", xticks=range(T + 1))
    axes.set_yticks([1, 4, 8, 12, 16, N + 1.8], ["1", "4", "8", "12", "16", "learner"])
    axes.set_ylabel("hypothesis", labelpad=-22)
    axes.set_position((0.11, 0.16, 0.66, 0.74))
    (survivors,) = axes.plot([], [], "s", color=style.BLUE, ms=6.5, label="still alive")
    (removed,) = axes.plot([], [], "x", color=style.AMBER, ms=6, mew=2, label="wrong just now")
    results = [
        axes.text(t, N + 1.8, "", ha="center", va="center", size=14) for t in range(1, T + 1)
    ]
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def draw(run: ExpertRun | None) -> None:
        alive = np.vstack([np.ones(N, bool), *(run.version_space if run else [])])
        fell = np.roll(alive, 1, 0) & ~alive
        for line, where in ((survivors, alive), (removed, fell)):
            rounds, who = np.nonzero(where)
            line.set_data(rounds, who + 1)
        for result in results:
            result.set_text("")
        for result, mistake in zip(results, run.losses if run else [], strict=False):
            result.set(text="✗" if mistake else "✓", color=style.RED if mistake else style.GREEN)

    return [survivors, removed, *results], draw


def _fallen(moves: tuple[str, ...]) -> list[int]:
    """How many hypotheses have erred after each move. One at least must stay."""
    fallen = [0]
    for move in moves:
        left = N - fallen[-1]
        fallen.append(fallen[-1] + min(left - 1, max(1, math.ceil(SACRIFICES[move] * left))))
    return fallen


@Shown
def be_the_adversary(learner: str = "Halving") -> Picture:
    """Choose how many of the remaining hypotheses are wrong on each question."""
    figure, (axes,) = style.panels("The version space, round by round", height=3.6)
    marks, draw = _board(axes, N - 1)

    def update(moves: tuple[str, ...], learner: str) -> str:
        if not moves:
            draw(None)
            return (
                f"You play against {learner}. All {N} hypotheses are alive. "
                "How many of them are wrong in the first round?"
            )
        advice = np.arange(N) < np.array(_fallen(moves)[1:])[:, None]
        run = play_hypotheses(LEARNERS[learner], advice, np.zeros(len(moves)))
        draw(run)
        return f"Mistakes by {learner}: {run.losses.sum()}. Hypotheses left: {run.version_space[-1].sum()}."

    demo = ("one is wrong", "½ are wrong", "¼ are wrong", "½ are wrong", "½ are wrong")
    return Picture(
        figure,
        "Sixteen hypotheses in a column, with fewer alive after each round. A row above them "
        "marks each of the learner's predictions right or wrong.",
        update,
        [
            Moves(list(SACRIFICES), demo, lambda moves: _fallen(moves)[-1] == N - 1),
            Choice("learner", learner, list(LEARNERS)),
        ],
        marks,
    )


@Shown
def find_the_threshold(secret: int = 11, learner: str = "Halving") -> Picture:
    """Hypothesis i says 1 when the question is at least i."""
    questions = np.array([3, 14, 6, 12, 2, 9, 15, 10, 7, 11, 4, 13])
    figure, (axes,) = style.panels("Learning a threshold", height=3.6)
    marks, draw = _board(axes, len(questions))
    axes.set_xticks(range(len(questions) + 1), ["", *map(str, questions)])
    axes.set_xlabel("the question x, in the order asked")

    def update(secret: float, learner: str) -> str:
        advice = questions[:, None] >= np.arange(1, N + 1)
        run = play_hypotheses(LEARNERS[learner], advice, questions >= secret)
        draw(run)
        return f"Mistakes by {learner}: {run.losses.sum()}. Hypotheses left: {run.version_space[-1].sum()}."

    return Picture(
        figure,
        "The thresholds that are still alive approach the secret one from both sides, also in "
        "rounds that the learner gets right.",
        update,
        [
            Slider("secret threshold", secret, 1, N, 1, digits=0),
            Choice("learner", learner, list(LEARNERS)),
        ],
        marks,
    )


@Shown
def fading_weights(eta: float = 0.2) -> Picture:
    """Exponential weights on three experts, and its regret against an adversary too."""
    T = 200
    error_rates = np.where(np.arange(T)[:, None] < 60, [0.15, 0.5, 0.4], [0.6, 0.5, 0.2])
    losses = np.random.default_rng(2).random((T, 3)) < error_rates
    spiteful = lambda t, P: [P[0] >= P[1], P[0] < P[1], 1]  # whoever leads, loses
    streams = {
        "these three experts": lambda eta: play_experts(ExponentialWeights(eta), losses),
        "an adversary": lambda eta: play_experts(ExponentialWeights(eta), spiteful, T, 3),
    }
    figure, (trust, regret) = style.panels("Whom it trusts", "Regret after 200 rounds", height=3.6)
    trust.set(
        xlim=(0, T), ylim=(-0.02, 1.5), xlabel="round", ylabel="probability", yticks=[0, 0.5, 1]
    )
    names = ("good at first", "random", "good later")
    dashes = ("--", ":", "-")
    lines = [
        trust.plot([], [], ls, color=line_style["color"], lw=2, label=name)[0]
        for name, ls, line_style in zip(names, dashes, style.CLASSES, strict=True)
    ]
    trust.legend(loc="upper left", borderaxespad=0.1)
    rates = np.geomspace(0.01, 1.5, 25)
    regret.plot(rates, np.log(3) / rates + rates * T / 8, label="the bound", **style.BOUND)
    for (name, play), line_style in zip(
        streams.items(), (style.REPAIRED, style.PLAIN), strict=True
    ):
        regret.plot(rates, [play(rate).regret[-1] for rate in rates], label=name, **line_style)
    regret.set(xlim=(0, 1.5), ylim=(-3, 62), xlabel="η")
    now = regret.axvline(ymax=0.64, label="η of the left panel", **style.GUIDE)
    regret.legend(loc="upper right", borderaxespad=0.1)

    def update(eta: float) -> str:
        kind, hostile = (play(eta) for play in streams.values())
        for line, share in zip(lines, kind.predictions.T, strict=True):
            line.set_data(range(1, T + 1), share)
        now.set_xdata([eta, eta])
        return (
            f"At η = {eta:g} the regret is {kind.regret[-1]:z.1f} on these experts and "
            f"{hostile.regret[-1]:z.1f} against the adversary. The bound is {np.log(3) / eta + eta * T / 8:.1f}."
        )

    return Picture(
        figure,
        "Left: trust moves from an expert who is good at first to one who is good later. Right: regret "
        "against the learning rate, on that stream and against an adversary, both under a U-shaped bound.",
        update,
        [Slider("η", eta, 0.02, 1.5, 0.02)],
        [*lines, now],
    )


@Shown
def your_halving(Learner: Any) -> Picture:
    """The mistakes of a reader's class, against log₂ N."""
    T = 20
    random = np.random.default_rng(3).integers(2, size=(T, 1024))
    # Each of the first ten questions splits the survivors evenly, whatever the labels were.
    even = (np.arange(1024) >> np.arange(T)[:, None]) & 1
    contradict = lambda t, guess: 1 - guess if t <= 10 else 0

    def mistakes(Learner: Any, advice: Array, labels: Any) -> Array:
        return play_hypotheses(Learner(), advice, labels).losses.cumsum()

    bound = np.full(T, math.log2(1024))
    games = {
        "1,024 random hypotheses": (
            lambda Learner: mistakes(Learner, random, random[:, -1]),
            bound,
        ),
        "An adversary that splits them evenly": (
            lambda Learner: mistakes(Learner, even, contradict),
            bound,
        ),
    }
    picture = against_bounds(Learner, Halving, "mistakes", games)
    for axes in picture.figure.axes:
        axes.locator_params("y", integer=True)
    return picture
