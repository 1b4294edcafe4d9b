"""The sliders of the K = 2 picture.

Its four formulas are in learning/margins.py, and its drawing is showing/loss_against_margin.py.
"""

from collections.abc import Mapping
from typing import Any

from ...learning.losses.surrogates import Surrogate
from ...learning.margins import design_is_optional, refuse_two_gap_maps
from ...showing.for_a_paper import for_a_paper
from ...showing.live import Shown
from ...showing.loss_against_margin import loss_against_margin
from ...showing.margin_shapes import SMOOTH_HINGE
from ...showing.picture import Picture, Slider


@Shown
@design_is_optional
def gap_explorer(
    design: Surrogate | None = None,
    eta: float | None = None,
    strength: float = 1,
    power: float = 2,
    *,
    ax: Any = None,
    labels: Mapping[str, str] | None = None,
) -> Picture:
    """Loss against margin for two classes, with sliders for η and the gap map.

    A `design` takes the place of the smooth hinge and its gap map. `ax` is your own axes, or two
    of them, and `labels` renames the curves, in LaTeX if you like.
    """
    if design is None:
        subject = SMOOTH_HINGE
        sliders = [
            Slider("η", 1 / 8 if eta is None else eta, low=0, high=1 / 2, step=1 / 80, digits=4),
            Slider("strength c", strength, low=0, high=1, step=0.05),
            Slider("power n", power, low=1, high=4, step=0.1, digits=1),
        ]
    else:
        from ...showing.feasible_band import design_subject  # only a design needs the checker

        refuse_two_gap_maps(strength, power)
        subject, sliders = design_subject(design, eta, rows=1)
    picture = loss_against_margin(subject, sliders, ax)
    return for_a_paper(picture, ax, labels)
