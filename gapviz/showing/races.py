"""What the pictures of several learners share: their line styles, their bands, and axes for error rates."""

import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import NullFormatter

from ..learning.arrays import Array
from ..learning.errors import InputError
from ..learning.games.comparison import named
from ..learning.games.validation import refuse_above
from . import style

Entrant = tuple[Any, dict[str, Any]]  # a learner, and the style of its curve
COLOURS = (style.BLUE, style.RED, style.GREEN, style.AMBER, style.BLACK)
DASHES = ("-", (0, (3.5, 1.8)), (0, (1, 1)), (0, (7, 1.5)))


def line_styles() -> list[dict[str, Any]]:
    """Twenty, of which no two share both colour and dashes."""
    pairs = zip(itertools.cycle(COLOURS), DASHES * len(COLOURS))
    return [{"color": colour, "ls": dashes, "lw": 2.2} for colour, dashes in pairs]


def newcomers(learners: Any, taken: Iterable[str]) -> dict[str, Any]:
    theirs = named({} if learners is None else learners)
    if twice := theirs.keys() & taken:
        raise InputError(f"The picture has a {min(twice)!r} already. Name yours: {{'mine': ...}}.")
    return theirs


def joined(ours: dict[str, Entrant], learners: Any) -> dict[str, Entrant]:
    """A race's own entrants, and then the reader's learners."""
    theirs = newcomers(learners, ours)
    refuse_above(3, "learners that you add to a race", len(theirs))  # more would not fit its key
    free = (line for line in line_styles() if line["color"] in (style.GREEN, style.AMBER))
    return ours | {name: (learner, next(free)) for name, learner in theirs.items()}


def percent(rate: float, decimals: int = 0) -> str:
    """With more decimals if the rate would otherwise have fewer than two digits."""
    needed = -1 - int(np.floor(np.log10(rate))) if rate > 1e-7 else 0
    return f"{rate:.{max(decimals, needed)}%}"


def as_percent(tick: float, _place: float) -> str:
    return f"{100 * tick:g}%"


def error_axes(axes: Axes, first: int, last: int, top: float) -> None:
    powers = {10**k: f"10{digit}" for k, digit in enumerate("⁰¹²³⁴⁵⁶⁷")}
    ticks = [tick for tick in powers if first <= tick <= last]
    axes.set(xscale="log", xlim=(first, 1.2 * last), ylim=(-0.01, top), xlabel="round")
    axes.set_xticks(ticks, [f"{tick:,}" if last < 10**5 else powers[tick] for tick in ticks])
    axes.xaxis.set_minor_formatter(NullFormatter())  # a short game would get labels in mathtext
    axes.yaxis.set_major_formatter(as_percent)


def plot_band(axes: Axes, rounds: Array, runs: Array, **line_style: Any) -> Line2D:
    """The mean of the runs, in a band from the best run to the worst."""
    axes.fill_between(rounds, runs.min(0), runs.max(0), color=line_style["color"], alpha=0.15, lw=0)
    return axes.plot(rounds, runs.mean(0), **line_style)[0]
