"""A reader's own design, in its feasible band."""

import numpy as np

from ..design import Design
from ..learning.errors import BadInput
from ..learning.validation import number_in
from . import style
from .live import Shown
from .picture import Picture, Slider
from .style import between


@Shown
def feasible_band(design: Design, eta: float | None = None) -> Picture:
    """For two classes: the design's budget and spending, its band, and its largest rate."""
    if not isinstance(design, Design):
        raise BadInput('feasible_band takes a design, such as Design("max(1 - m, 0)", "0").')
    largest, verdict = design.answer
    figure, (left, right) = style.panels(
        "Budget and spending", "The gap map in its band", height=3.5
    )
    u = np.linspace(1e-9, 2, 401)
    m = np.r_[-u[::-1], np.nan, u]
    a = design.map_at(u, 2)
    loss = design.loss_at(m, 2)
    price = design.slope_at(m, 2) ** 2
    mistake = np.r_[1 - a[::-1] / 2, np.nan, a / 2]
    m[1:][abs(np.diff(loss)) > 0.2] = np.nan  # a switch is a jump, not a wall
    top = 2.8 * max(1, loss[len(u) - 1])
    left.set(xlim=(-1.5, 1.5), ylim=(-top / 45, top), xlabel="margin m", ylabel="loss")
    left.plot(m, loss, label="your loss", **style.SURROGATE)
    (over,) = left.plot([], [], color=style.AMBER, lw=8, alpha=0.6, label="gap > 0")
    (spent,) = left.plot([], [], label="mistake + price", **style.REPAIRED)
    left.legend(loc="upper right", borderaxespad=0)
    right.set(
        xlim=(0, 2),
        ylim=(-0.03, 1.4),
        xlabel="lead m*",
        ylabel="guessing probability a",
        yticks=[0, 0.5, 1],
    )
    band = right.fill_between([], [], fc=style.PALE_GREEN, ec=style.GREEN, label="feasible band")
    (gap_map,) = right.plot(u, a, label="your gap map", **style.REPAIRED)
    right.legend(loc="upper right", borderaxespad=0)

    def update(eta: float) -> str:
        spending = mistake + eta * price
        left_over = loss - eta * price
        spent.set_data(m, spending)
        over.set_data(m, np.where(spending > loss + 1e-9, spending, np.nan))
        floor = np.maximum(0, 2 - 2 * left_over[: len(u)][::-1])
        ceiling = np.minimum(1, 2 * left_over[-len(u) :])
        band.set_verts(between(u, floor, ceiling, floor <= ceiling + 1e-9))
        return verdict

    unit = largest or 0.05
    eta = 0.6 * unit if eta is None else number_in("eta", eta, 0)
    return Picture(
        figure,
        "Left: a loss, and the chance of a mistake plus the price of learning, against the margin. "
        "Right: a gap map against the lead, and the band of values that keep the gap at most zero.",
        update,
        [Slider("η", eta, 0, max(2 * unit, eta), unit / 20, digits=4)],
        [over, spent, band, gap_map],
    )
