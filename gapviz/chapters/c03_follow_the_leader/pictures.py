"""Where the leader plays, and what makes a loss convex or Lipschitz."""

from collections.abc import Callable

import numpy as np
from matplotlib.patches import Circle

from ...learning.arrays import Array
from ...learning.games.convex import play_convex
from ...learning.learners.convex import FTL, FTRL
from ...learning.losses.convex import Linear, Quadratic, QuadraticFunction
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Choice, Moves, Picture, Slider

SLOPES = {"gradient −1": -1, "gradient −½": -0.5, "gradient +½": 0.5, "gradient +1": 1}
FUNCTIONS: dict[str, Callable[[Array], Array]] = {
    "a bowl": lambda w: w**2 / 2 + 0.3,
    "a corner": lambda w: abs(w - 0.3) + 0.2,
    "a line": lambda w: 0.5 * w + 1.2,
    "two valleys": lambda w: 1.6 * np.exp(-3 * w**2) + w**2 / 4,
}


@Shown
def hurt_the_leader(eta: float | None = None) -> Picture:
    """Choose twelve gradients against FTL, or against FTRL with this η."""
    learner, line_style = (FTL(), style.PLAIN) if eta is None else (FTRL(eta), style.REPAIRED)
    name = "FTL" if eta is None else f"FTRL with η = {eta:g}"
    what = "Total loss so far" if eta is None else "What it minimizes"
    figure, (total, path) = style.panels(
        what, "Where it played, and its loss", height=3.2, widths=(2, 4)
    )
    total.set(xlim=(-1.1, 1.1), xlabel="w", xticks=[-1, 0, 1])
    total.axhline(0, **style.GUIDE)
    (line,) = total.plot([], [], **style.SURROGATE)
    (leader,) = total.plot([], [], "o", ms=10, color=line_style["color"])
    path.set(xlim=(0.4, 12.6), ylim=(-1.25, 2.3), xlabel="round", xticks=range(1, 13))
    (played,) = path.plot([], [], marker="o", **line_style)
    path.set_yticks([-1, 0, 1, 1.5, 2], ["−1", "w = 0", "1", "loss", "gradient"])
    labels = [
        [path.text(t, y, "", ha="center", va="center", size=8.5) for t in range(1, 13)]
        for y in (2, 1.5)
    ]
    w = np.linspace(-1, 1, 41)

    def update(moves: tuple[str, ...]) -> str:
        slopes = [SLOPES[move] for move in moves]
        n = len(moves)
        run = play_convex(learner, Linear([*slopes, 0]))
        past = QuadraticFunction(0 if eta is None else 1 / eta, np.array([sum(slopes)], float))
        line.set_data(w, [past(point) for point in w[:, None]])
        leader.set_data(run.points[-1], [past(run.points[-1])])
        played.set_data(range(1, n + 1), run.points[:n, 0])
        reach = 1.15 * max(2, abs(sum(slopes)) + past.curvature / 2)
        total.set_ylim(-reach, reach)
        for row, numbers in zip(labels, (np.array(slopes), run.losses), strict=True):
            for t, label in enumerate(row):
                label.set_text(f"{round(numbers[t], 2):zg}".replace("0.", ".") if t < n else "")
        if not n:
            return f"You play against {name}, which starts at w = 0. Choose the first gradient."
        best = run.losses.sum() - run.regret[-1]
        return (
            f"After round {n} the learner's total loss is {run.losses.sum():z.2f}, and the best point's is "
            f"{best:z.2f}: regret {run.regret[-1]:z.2f}."
        )

    # Against FTL the still is a fair attempt, which does not give the zigzag away.
    attempt = [list(SLOPES)[n] for n in (3, 0, 1, 3, 3, 0, 2, 0, 0)]
    demo = tuple(attempt) if eta is None else ("gradient −½", *("gradient +1", "gradient −1") * 4)
    return Picture(
        figure,
        "Left: what the learner minimizes over the interval from minus one to one, with its next "
        "move at the lowest point. Right: the gradient, its loss and its move in each round.",
        update,
        [Moves(list(SLOPES), demo, lambda moves: len(moves) == 12)],
        [total, played, *labels[0], *labels[1]],
    )


@Shown
def chords(share: float = 0.5, function: str = "a bowl") -> Picture:
    """A point that moves along a segment: in two sets, and on the chord of a function."""
    figure, (sets, graph) = style.panels(
        "Does the segment stay inside?", "Is the chord above the graph?"
    )
    sets.set(xlim=(-2.4, 2.4), ylim=(-1.7, 1.3), aspect="equal")
    sets.set_axis_off()
    turn = np.linspace(0, 2 * np.pi, 200)
    bite = 0.9
    sets.fill(np.cos(turn) - 1.25, np.sin(turn), fc=style.PALE_GREEN, ec=style.GREEN)
    radius = 1 - bite * np.exp(-6 * (turn - np.pi / 2) ** 2)
    sets.fill(
        radius * np.cos(turn) + 1.25, radius * np.sin(turn), fc=style.PALE_AMBER, ec=style.AMBER
    )
    for centre, name in ((-1.25, "convex"), (1.25, "not convex")):
        sets.plot([centre - 0.65, centre + 0.65], [0.55, 0.55], marker="o", ms=4, **style.ZERO_ONE)
        sets.text(centre, -1.45, name, ha="center")
    (walkers,) = sets.plot([], [], "o", color=style.BLUE, ms=8)
    w = np.linspace(-2, 2, 401)
    ends = np.array([-1.2, 1.7])
    graph.set(xlim=(-2, 2), ylim=(0, 3.2), yticks=[0, 1, 2, 3])
    (curve,) = graph.plot([], [], label="f", **style.SURROGATE)
    (chord,) = graph.plot([], [], marker="o", ms=4, label="chord", **style.ZERO_ONE)
    (drop,) = graph.plot([], [], marker="o", label="mixture", **style.REPAIRED)
    graph.legend(loc="upper center", ncols=3, columnspacing=1, handletextpad=0.5)
    graph.set_xticks(ends, ["u", "w"])
    graph.set_xlabel("the mixture moves from u to w")

    def update(share: float, function: str) -> str:
        f = FUNCTIONS[function]
        mix = np.array([1 - share, share])
        walkers.set_data(np.array([-1.9, 0.6]) + 1.3 * share, [0.55, 0.55])
        curve.set_data(w, f(w))
        chord.set_data(ends, f(ends))
        at_mix = f(np.array(mix @ ends))
        mixed = mix @ f(ends)
        drop.set_data([mix @ ends] * 2, [at_mix, mixed])
        verdict = " So this f is not convex." if at_mix > mixed + 1e-9 else ""
        return f"The loss of the mixture is {at_mix:.2f}, and the mixture of the losses is {mixed:.2f}.{verdict}"

    return Picture(
        figure,
        "Left: a segment stays inside a disc but leaves a dented shape. Right: a chord between two "
        "points of a graph, with the distance from graph to chord marked.",
        update,
        [Slider("share τ", share, 0, 1, 0.05), Choice("function", function, list(FUNCTIONS))],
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
    axes.set_position((0.06, 0.19, 0.69, 0.69))
    key = axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    def update(L: float, w: float) -> str:
        cone.set_xy([(w + dx, f(w) + dy * L) for dx, dy in ((-9, -9), (9, 9), (9, -9), (-9, 9))])
        escapes = abs(f(v) - f(w)) > L * abs(v - w) + 1e-12
        outside.set_data(v, np.where(escapes, f(v), np.nan))
        for part in (key.get_lines()[-1], key.get_texts()[-1]):
            part.set_visible(bool(escapes.any()))
        if escapes.any():
            return f"The graph leaves the cone, so f is not {L:g}-Lipschitz."
        if L >= 1:
            return f"The graph stays inside the cone wherever the tip is: f is {L:g}-Lipschitz."
        return "The graph stays inside this cone. Would it with the tip somewhere else?"

    return Picture(
        figure,
        "A rounded V-shaped function, and a sideways double cone with its tip on the graph. Any "
        "part of the graph that is outside the cone is marked.",
        update,
        [
            Slider("constant L", L, 0.1, 1.5, 0.1, digits=1),
            Slider("position of the tip", w, -2.5, 2.5, 0.25),
        ],
        [cone, curve, outside, key],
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
        return f"After round {t} the leader moves by {step:.3f}, and its regret is {run.regret[t - 1]:z.2f}."

    return Picture(
        figure,
        "Left: the targets so far, on a circle, and the path of their running mean towards the "
        "centre. Right: the regret so far, well below its logarithmic bound.",
        update,
        [Slider("round", rounds, 1, 199, 1, digits=0)],
        [targets, path, newest, leader, measured],
    )
