"""The game that no learner can win: a threshold on a line, found by halving an interval."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ...learning.arrays import Array
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Moves, Picture

T = 12
ROUNDS = np.arange(1, T + 1)
CHANCE_OF_PLUS = {"predict −": 0, "predict +": 1, "guess at random": 1 / 2}
SIGNS = np.array(["−", "+"])
BAR = 0.2  # half the height of a row's bar
Drawing = tuple[list[Artist], Callable[..., None]]


def _intervals(plus: Array) -> Array:
    """The thresholds with no mistake, at the start and after each label. A + keeps the left half."""
    ends = [(0.0, 1.0)]
    for is_plus in plus:
        low, high = ends[-1]
        x = (low + high) / 2
        ends.append((low, x) if is_plus else (x, high))
    return np.array(ends)


def _bar(t: int, low: float, high: float) -> list[tuple[float, float]]:
    return [(low, t - BAR), (high, t - BAR), (high, t + BAR), (low, t + BAR)]


def _shapes(axes: Axes, colour: str) -> PolyCollection:
    shapes = PolyCollection([], facecolor=colour, lw=0)
    axes.add_collection(shapes)
    return shapes


def _true_scale(axes: Axes) -> Drawing:
    """A row for each round: its interval, and its example in the middle."""
    axes.set(xlim=(-0.05, 1.05), ylim=(T + 0.6, 0.4), yticks=ROUNDS, xlabel="x", ylabel="round")
    axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    bars = _shapes(axes, style.BLUE)
    (examples,) = axes.plot([], [], "|", ms=12, color=style.BLACK)

    def draw(intervals: Array) -> None:
        bars.set_verts([_bar(t, *ends) for t, ends in enumerate(intervals, 1)])
        examples.set_data(intervals.mean(1), ROUNDS[: len(intervals)])

    return [bars, examples], draw


def _zoomed(axes: Axes) -> Drawing:
    """Each row's interval at full width. The half that its label keeps opens into the next row."""
    axes.set(xlim=(-0.03, 1.66), ylim=(T + 0.6, 0.4), xlabel="a guess at random has a ring")
    axes.set_yticks(ROUNDS, [f"×{2**n}" for n in range(T)])
    axes.set_xticks([0.5, 1.17, 1.54], ["label of x", "player", "result"])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    funnels = _shapes(axes, style.PALE_BLUE)
    rows = _shapes(axes, style.PALE_GREY)
    kept = _shapes(axes, style.BLUE)
    (examples,) = axes.plot([], [], "s", ms=12, color="white", mec=style.BLACK)
    (circles,) = axes.plot([], [], "o", ms=14, color=style.PALE_BLUE, mec=style.BLUE)
    columns = [
        [axes.text(x, t, "", ha="center", va="center_baseline") for t in ROUNDS.tolist()]
        for x in (0.5, 1.17, 1.54)
    ]

    def draw(plus: Array, said_plus: Array, at_random: Array) -> None:
        n = len(plus)
        shown = ROUNDS[: n + 1]
        halves = [(0, 0.5) if is_plus else (0.5, 1) for is_plus in plus]
        rows.set_verts([_bar(t, 0, 1) for t in shown])
        kept.set_verts([_bar(t, *ends) for t, ends in zip(shown, [*halves, (0, 1)], strict=False)])
        funnels.set_verts(
            [
                [(low, t + BAR), (high, t + BAR), (1, t + 1 - BAR), (0, t + 1 - BAR)]
                for t, (low, high) in zip(shown[:-1], halves, strict=False)
            ]
        )
        examples.set_data(np.full(len(shown), 0.5), shown)
        circles.set_data(np.full(at_random.sum(), 1.17), ROUNDS[:n][at_random])
        labels = np.append(SIGNS[1 * plus], "?")
        results = np.where(said_plus == plus, "✓", "✗")
        for column, words in zip(columns, (labels, SIGNS[1 * said_plus], results), strict=True):
            for row, cell in enumerate(column):
                cell.set_text(words[row] if row < len(words) else "")
        for cell in columns[2]:
            cell.set_color(style.RED if cell.get_text() == "✗" else style.GREEN)

    cells = [cell for column in columns for cell in column]
    return [funnels, rows, kept, examples, circles, *cells], draw


@Shown
def bisection_game() -> Picture:
    """Twelve rounds as the learner. Each example halves the interval of thresholds with no mistake."""
    figure, (line, zoom, tally) = style.panels(
        "The version space", "The same, magnified", "Mistakes", height=4.0
    )
    for axes, left, width in ((line, 0.075, 0.19), (zoom, 0.35, 0.33), (tally, 0.735, 0.245)):
        axes.set_position((left, 0.14, width, 0.77))
    on_the_line, draw_line = _true_scale(line)
    in_the_zoom, draw_zoom = _zoomed(zoom)
    tally.set(xlim=(0, T + 0.5), ylim=(-0.4, T + 3.6), xlabel="round T")
    tally.set(xticks=range(0, T + 1, 4), yticks=range(0, T + 1, 3))
    (made,) = tally.plot([], [], marker="o", ms=4, markevery=[-1], label="player", **style.REPAIRED)
    tally.plot([0, T], [0, T / 2], label="T/2", zorder=1, **style.BOUND)
    tally.plot([0, T], [0, 0], label="best threshold", zorder=1, **style.ZERO_ONE)
    tally.legend(loc="upper left", borderaxespad=0.1)

    def update(moves: tuple[str, ...], seed: int = 11) -> str:
        n = len(moves)
        for_labels, for_guesses = np.random.default_rng(seed).random((2, T))[:, :n]
        chances = np.array([CHANCE_OF_PLUS[move] for move in moves])
        plus = for_labels < 1 / 2
        said_plus = for_guesses < chances
        intervals = _intervals(plus)
        mistakes = np.r_[0, np.cumsum(said_plus != plus)]
        draw_line(intervals[:T])
        draw_zoom(plus, said_plus, chances == 1 / 2)
        made.set_data(range(n + 1), mistakes)
        if not n:
            return (
                "You are the learner. A threshold b predicts + to the right of b. "
                "What is the label of x = 1/2?"
            )
        b = Fraction(intervals[-1].mean())
        question = f" What is the label of x = {b}?" if n < T else ""
        return (
            f"After round {n} the player has made {style.counted(mistakes[-1], 'mistake')}. "
            f"One threshold with no mistake so far is b = {b}, but it is only 1/{2 ** (n + 1)} "
            f"from the nearest example: this distance halves in each round.{question}"
        )

    demo = tuple(list(CHANCE_OF_PLUS)[n] for n in (1, 0, 2, 1, 1, 2, 0, 0, 2, 1, 0))
    return Picture(
        figure,
        "Left: the interval of thresholds with no mistake halves in each round, and is soon too "
        "small to see. Middle: each interval magnified, with the label of its midpoint, the "
        "prediction, and a mark for right or wrong. Right: the learner's mistakes stay near half "
        "of the rounds, and the best threshold's stay at zero.",
        update,
        [Moves(list(CHANCE_OF_PLUS), demo, lambda moves: len(moves) == T, random=True)],
        [*on_the_line, *in_the_zoom, made],
    )
