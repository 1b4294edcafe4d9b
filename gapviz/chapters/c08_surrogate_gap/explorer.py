"""The K = 2 picture of loss against margin, for the smooth hinge or for a reader's design."""

from collections.abc import Mapping
from typing import Any

from ...learning.margins import refuse_two_gap_maps, takes_a_design
from ...showing.live import Shown
from ...showing.loss_against_margin import loss_against_margin
from ...showing.margin_shapes import SMOOTH_HINGE
from ...showing.picture import Picture, Slider


@Shown
@takes_a_design
def gap_explorer(
    eta: float | None = None,
    strength: float = 1,
    power: float = 2,
    *,
    design: Any = None,
    ax: Any = None,
    labels: Mapping[str, str] | None = None,
) -> Picture:
    """Loss against margin for two classes, with sliders for η and the gap map.

    A `design` takes the place of the smooth hinge and its gap map. `ax` is your own axes, or two
    of them, and `labels` renames the curves, in LaTeX if you like.
    """
    if design is not None:
        from ...showing.feasible_band import design_subject  # it loads the checker

        refuse_two_gap_maps(strength, power)
        return loss_against_margin(*design_subject(design, eta, rows=1), ax, labels)
    sliders = [
        Slider("η", 1 / 8 if eta is None else eta, 0, 1 / 2, 1 / 80, digits=4),
        Slider("strength c", strength, 0, 1, 0.05),
        Slider("power n", power, 1, 4, 0.1, digits=1),
    ]
    return loss_against_margin(SMOOTH_HINGE, sliders, ax, labels)
