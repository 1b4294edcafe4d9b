"""The smooth hinge above the mistakes, and the slack between them."""

import numpy as np

from ...learning.losses.surrogates import smooth_hinge
from ...showing import style
from ...showing.live import Shown
from ...showing.picture import Picture, Slider


@Shown
def slack_of_a_round(margin: float = -0.6) -> Picture:
    """How far the smooth hinge is above the zero-one loss."""
    figure, (axes,) = style.panels("The smooth hinge lies above the mistakes", height=3)
    axes.set(xlim=(-1.25, 1.25), ylim=(-0.15, 3.6), ylabel="loss", yticks=[0, 1, 2, 3])
    axes.set_xlabel("← wrong        margin z        right →")
    z = np.linspace(-1.25, 1.25, 2001)
    axes.plot(z, smooth_hinge(z), label="smooth hinge ℓ(z)", **style.SURROGATE)
    steps = [-1.25, 0, np.nan, 0, 1.25], [1, 1, np.nan, 0, 0]
    axes.plot(*steps, label="zero-one loss: 1 for a mistake", **style.ZERO_ONE)
    axes.plot(0, 1, "o", color=style.BLACK)
    axes.plot(0, 0, "o", color=style.BLACK, mfc="white")
    axes.fill_between(z, z <= 0, smooth_hinge(z), color=style.PALE_GREEN, label="slack")
    (bar,) = axes.plot([], [], marker="o", label="this round", **style.REPAIRED)
    axes.legend(loc="upper right")

    def update(margin: float) -> str:
        mistake = int(margin <= 0)
        loss = float(smooth_hinge(np.array(margin)))
        bar.set_data([margin, margin], [mistake, loss])
        return (
            f"The learner is {'wrong' if mistake else 'right'}, so its zero-one loss is {mistake}. "
            f"The smooth hinge is {loss:.2f}, which leaves a slack of {loss - mistake:.2f}."
        )

    return Picture(
        figure,
        "The smooth hinge lies above the zero-one loss. The space between them is shaded. It is wide "
        "far to the left, and shrinks to nothing as the margin rises to zero.",
        update,
        [Slider("margin z", margin, -1, 1.2, 0.05)],
        [bar],
    )
