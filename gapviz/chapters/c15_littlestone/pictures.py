"""Mistake trees: to walk down, to look at whole, and without end."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...learning.arrays import Array
from ...learning.games.experts import play_hypotheses
from ...learning.learners.experts import Halving
from ...learning.learners.littlestone import (
    Node,
    StandardOptimal,
    deepest_tree,
    littlestone_dimension,
)
from ...showing import style
from ...showing.against_bounds import against_bounds
from ...showing.live import Shown
from ...showing.picture import Choice, Moves, Picture, Slider
from .classes import ANIMALS, KINDS, QUESTIONS, ZOO, families, on_numbers

Place = tuple[float, float]
LEARNERS = {"Halving": Halving(), "SOA": StandardOptimal(ZOO)}
ASKED = {"boxstyle": "round,pad=0.25", "fc": style.PALE_BLUE, "ec": style.BLUE}
REACHED = {"boxstyle": "round,pad=0.15", "fc": style.PALE_GREEN, "ec": "none"}
BARE = {"boxstyle": "round,pad=0.1", "fc": "white", "ec": "none"}


class _Canvas:
    """Axes on which a tree is drawn afresh at each move."""

    def __init__(self, axes: Axes, xlim: Place, ylim: Place) -> None:
        axes.set(xlim=xlim, ylim=ylim)
        axes.set_axis_off()
        self.axes = axes

    def clear(self) -> None:
        for artist in (*self.axes.texts, *self.axes.collections):
            artist.remove()

    def branch(self, start: Place, end: Place, **line_style: Any) -> None:
        self.axes.add_collection(LineCollection([[start, end]], **line_style), autolim=False)

    def label(self, place: Place, words: str, box: dict[str, str], **font: Any) -> None:
        self.axes.text(*place, words, ha="center", va="center", bbox=box, **font)


def _walk(moves: tuple[str, ...], learner: str) -> tuple[list[tuple[str, int, int]], Array]:
    """The learner's mistakes, each as question, answer and animals ruled out; and who is left."""
    alive = np.ones(len(ANIMALS), bool)
    path = []
    player = LEARNERS[learner]
    player.start(len(ANIMALS), len(moves))
    for move in moves:
        advice = ZOO[QUESTIONS.index(move)]
        answer = 1 - player.predict(advice)
        if (advice[alive] == answer).any():
            path.append((move, answer, int((advice[alive] != answer).sum())))
            alive &= advice == answer
            player.update(advice, answer)
    return path, alive


@Shown
def guess_the_animal(learner: str = "Halving") -> Picture:
    """Choose the questions. Each answer contradicts the learner, if some animal allows that."""
    figure, (table, path) = style.panels("A dot means yes", "The path down the tree", height=3.7)
    table.set_position((0.12, 0.22, 0.33, 0.68))
    path.set_position((0.5, 0.03, 0.49, 0.87))
    table.set(xlim=(-0.6, 8.6), ylim=(7.6, -0.6))
    table.set_xticks(range(len(ANIMALS)), ANIMALS, rotation=55, ha="right", rotation_mode="anchor")
    table.set_yticks(range(len(QUESTIONS)), QUESTIONS)
    columns = table.bar(range(len(ANIMALS)), 9, 0.8, -1, color=style.PALE_GREEN)
    (dots,) = table.plot([], [], "o", color=style.BLACK)
    (faded,) = table.plot([], [], "o", color=style.GREY, alpha=0.5)
    tree = _Canvas(path, (-1, 1), (-3.3, 0.3))

    def update(moves: tuple[str, ...], learner: str) -> str:
        steps, alive = _walk(moves, learner)
        for column, is_alive in zip(columns, alive, strict=True):
            column.set_visible(is_alive)
        dots.set_data(*np.nonzero(ZOO * alive)[::-1])
        faded.set_data(*np.nonzero(ZOO * ~alive)[::-1])
        tree.clear()
        x = 0.0
        for level, (question, answer, ruled_out) in enumerate(steps):
            tree.label((x, -level), question, ASKED)
            for bit, word in enumerate(["no", "yes"]):
                end = (x + 0.3 * (2 * bit - 1), -level - 1)
                line_style = style.REPAIRED if bit == answer else style.GUIDE
                tree.branch((x, -level), end, **line_style)
                tree.label((x + 0.17 * (2 * bit - 1), -level - 0.52), word, BARE, size=10)
                if bit != answer:
                    tree.label(end, f"{ruled_out} out", BARE, color=style.GREY)
            x += 0.3 * (2 * answer - 1)
        left = ANIMALS[alive.argmax()] if alive.sum() == 1 else f"{alive.sum()} left"
        tree.label((x, -len(steps)), left, REACHED)
        tree.axes.set_xlim(x / 2 - 0.85, x / 2 + 0.85)
        if not moves:
            return f"You play against {learner}. All nine animals are possible. Choose a question."
        last = f"All survivors agree on that question, so {learner} is right."
        if len(_walk(moves[:-1], learner)[0]) < len(steps):
            said, truth = ("no", "yes") if steps[-1][1] else ("yes", "no")
            last = f"{learner} said {said}, and the answer is {truth}."
        return f"Round {len(moves)}. {last} Mistakes: {len(steps)}. Animals left: {alive.sum()}."

    is_over = lambda moves: len(moves) == 8
    return Picture(
        figure,
        "Left: a table of nine animals and eight questions, with the animals that are still possible "
        "shaded. Right: a path down a tree of questions, with a mistake at every level.",
        update,
        [
            Moves(QUESTIONS, tuple(QUESTIONS[:3]), is_over),
            Choice("learner", learner, list(LEARNERS)),
        ],
        [*columns, dots, faded, path],
    )


def _placed(tree: Node | int | None, at: Place, reach: float) -> Iterator[tuple[Any, Place, float]]:
    yield tree, at, reach
    if isinstance(tree, Node):
        for side, branch in zip((-1, 1), tree.branches, strict=True):
            yield from _placed(branch, (at[0] + side * reach, at[1] - 1), reach / 2)


@Shown
def mistake_tree(kind: str = "thresholds", k: int = 8) -> Picture:
    """A deepest tree that a class shatters, and how its depth grows with the class."""
    figure, (growth, whole) = style.panels("Its depth", "A deepest tree: 0 is left, 1 is right")
    growth.set_position((0.06, 0.165, 0.25, 0.73))
    whole.set_position((0.34, 0.02, 0.655, 0.875))
    growth.set(
        xlim=(2.5, 16.5),
        ylim=(0, 9.6),
        xlabel="questions, k",
        xticks=[4, 8, 12, 16],
        yticks=range(0, 8, 2),
    )
    sizes = range(3, 17)
    (halvings,) = growth.plot([], [], label="log₂ N", **style.BOUND)
    (depths,) = growth.plot(
        [], [], label="the depth", marker="o", ms=3.5, ls="none", color=style.BLUE
    )
    (now,) = growth.plot([], [], "o", ms=9, color=style.BLUE)
    growth.legend(loc="upper left", borderaxespad=0.1)
    canvas = _Canvas(whole, (-1, 1), (-4.3, 0.35))
    solved = cache(lambda kind, n: deepest_tree(on_numbers(kind, n)[0]))

    def update(kind: str, k: float) -> str:
        names = on_numbers(kind, int(k))[1]
        depth, tree = solved(kind, int(k))
        halvings.set_data(sizes, [np.log2(len(on_numbers(kind, size)[1])) for size in sizes])
        depths.set_data(sizes, [solved(kind, size)[0] for size in sizes])
        now.set_data([k], [depth])
        canvas.clear()
        for node, (x, y), reach in _placed(tree, (0, 0), 1 / 2):
            if isinstance(node, Node):
                canvas.label((x, y), f"x={node.question + 1}", ASKED, size=10)
                for side in -1, 1:
                    canvas.branch((x, y), (x + side * reach, y - 1), color=style.GREY)
            else:
                canvas.label((x, y), names[node], REACHED, size=10)
        return (
            f"The {len(names)} {kind} shatter a tree of depth {depth}, and no deeper one. "
            f"Halving's bound is log₂ {len(names)} = {np.log2(len(names)):.1f}."
        )

    return Picture(
        figure,
        "Left: the depth of the deepest tree, and the logarithm of the size of the class, as the class "
        "grows. Right: a complete tree, with a question at each node and a hypothesis at each leaf.",
        update,
        [Choice("class", kind, KINDS), Slider("questions k", k, 3, 16, 1, digits=0)],
        [halvings, depths, now, whole],
    )


@Shown
def large_families(k: int = 6) -> Picture:
    """A class of 2^k hypotheses on which Halving errs k times, and whose dimension is 2."""
    figure, (sizes, mistakes) = style.panels("Who votes yes in each round", "Mistakes so far")
    rounds = np.arange(1, 9)
    sizes.set(xlim=(0.4, 8.6), xlabel="round", ylabel="survivors", xticks=rounds)
    yes = sizes.bar(
        rounds, 0, color=style.PALE_AMBER, ec=style.AMBER, hatch="//", label="this family: yes"
    )
    no = sizes.bar(rounds, 0, color=style.PALE_BLUE, ec=style.BLUE, label="all others: no")
    sizes.legend(loc="upper right")
    sizes.locator_params("y", integer=True)
    mistakes.set(xlim=(0, 8.3), ylim=(-0.2, 8.4), xlabel="round")
    line_styles: dict[str, dict[str, Any]] = {
        "Halving": style.PLAIN | {"marker": "s"},
        "SOA": style.REPAIRED | {"marker": "o"},
    }
    lines = style.empty_lines(mistakes, line_styles)
    mistakes.legend(loc="upper left")

    @cache
    def played(k: int) -> tuple[list[Array], int]:
        table = families(k)
        runs = (
            play_hypotheses(learner, table[:k], np.zeros(k))
            for learner in (Halving(), StandardOptimal(table))
        )
        return [np.r_[0, run.losses.cumsum()] for run in runs], littlestone_dimension(table)

    def update(k: float) -> str:
        counts, dimension = played(int(k))
        votes = np.r_[families(int(k))[: int(k)].sum(1), np.zeros(8 - int(k))]
        for top, bottom, half in zip(yes, no, votes, strict=True):
            top.set(y=half, height=half)
            bottom.set_height(half)
        sizes.set_ylim(0, 1.35 * 2**k)
        for line, count in zip(lines, counts, strict=True):
            line.set_data(range(len(count)), count)
        return (
            f"With {2**k:.0f} hypotheses, Halving makes {style.counted(counts[0][-1], 'mistake')}, "
            f"and SOA makes {counts[1][-1]}. The dimension is {dimension}."
        )

    return Picture(
        figure,
        "Left: in each round, one family holds half of the survivors. Right: Halving errs in every "
        "round, and the standard optimal algorithm only twice.",
        update,
        [Slider("k (for 2ᵏ hypotheses)", k, 2, 8, 1, digits=0)],
        [sizes, *lines],
    )


@Shown
def closer_and_closer(k: int = 4) -> Picture:
    """A path down the endless tree of the thresholds, and the rounds that are within 2^-k of it."""
    T = 20
    answers = np.random.default_rng(8).integers(2, size=T)
    low = np.r_[0, np.cumsum((1 - answers) / 2 ** np.arange(1, T + 1))]
    width = 1 / 2 ** np.arange(T + 1)
    asked = (low + width / 2)[:T]
    threshold = low[-1] + width[-1] / 2
    rounds = np.arange(1, T + 1)
    figure, (line, totals) = style.panels("The first eight questions", "Totals over 20 rounds")
    line.set(xlim=(0, 1), ylim=(8.6, -0.9), xlabel="x", ylabel="round", yticks=range(1, 9))
    line.hlines(rounds[:8], low[:8], (low + width)[:8], color=style.GREY, lw=1.5)
    for bit, line_style in enumerate(style.CLASSES[:2]):
        own = np.flatnonzero(answers[:8] == bit)
        line.plot(asked[own], own + 1, ls="", label=f"answer {bit}", **line_style)
    (band,) = line.fill([0], [0], fc=style.PALE_AMBER, zorder=0)
    line.plot([threshold] * 2, [0.4, 8.6], color=style.BLACK, lw=1)
    line.legend(loc="upper center", ncols=2, borderaxespad=0, columnspacing=1, handletextpad=0)
    totals.set(
        xlim=(0, T), ylim=(-0.6, 29), xlabel="round", xticks=range(0, 21, 5), yticks=range(0, 21, 5)
    )
    totals.plot([0, T], [0, T / 2], label="our expected mistakes", **style.PLAIN)
    totals.plot([0, T], [0, 0], label="the threshold's mistakes", **style.ZERO_ONE)
    (charged,) = totals.plot([], [], label="questions in the band", **style.SURROGATE)
    totals.legend(loc="upper left", borderaxespad=0.1)

    def update(k: float) -> str:
        delta = 2**-k
        is_near = abs(asked - threshold) < delta
        band.set_xy(np.c_[threshold + delta * np.array([-1, 1, 1, -1]), [0.4, 0.4, 9, 9]])
        charged.set_data(np.r_[0, rounds], np.r_[0, is_near.cumsum()])
        lead = np.max(np.r_[0, rounds / 2 - is_near.cumsum()])
        return (
            f"With δ = 1/{2**k:,.0f}, {is_near.sum()} of the {T} questions are in the band. "
            f"If each is a loss, our largest expected regret against the threshold is {lead:g}."
        )

    return Picture(
        figure,
        "Left: each question is the middle of an interval that halves in every round, and soon all lie in "
        "a narrow band around the perfect threshold. Right: the count of rounds in the band overtakes "
        "the learner's expected mistakes.",
        update,
        [Slider("k (for δ = 1/2ᵏ)", k, 2, 12, 1, digits=0)],
        [line, charged],
    )


@Shown
def your_soa(Learner: Any) -> Picture:
    """The mistakes of a reader's class, against the Littlestone dimension."""

    def mistakes(Learner: Any, table: Array, advice: Array) -> Array:
        alive = np.ones(table.shape[1], bool)

        def contradict(t: int, guess: int) -> int:
            answer = 1 - guess if (advice[t - 1, alive] != guess).any() else guess
            alive[advice[t - 1] != answer] = False
            return answer

        return play_hypotheses(Learner(table), advice, contradict).losses.cumsum()

    def game(table: Array, rows: list[int]) -> tuple[Any, Array]:
        bound = np.full(len(rows), littlestone_dimension(table))
        return lambda Learner: mistakes(Learner, table, table[rows]), bound

    every_way = (np.arange(16) >> np.arange(4)[:, None]) & 1
    games = {
        "The large families": game(families(6), list(range(10))),
        "All 16 ways to answer 4 questions": game(every_way, [0, 0, 1, 1, 2, 2, 3, 3]),
    }
    return against_bounds(Learner, StandardOptimal, "mistakes", games)
