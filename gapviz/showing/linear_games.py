"""What the pictures of several learners on the same linear losses share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..learning.arrays import Array
from ..learning.games.convex import ConvexRun, play_convex
from ..learning.losses.convex import Linear


def alternating_then_steady(alternating: int, steady: int) -> Array:
    """The slopes +1, -1, +1, ..., and then +1 in every round."""
    return np.r_[(-1.0) ** np.arange(alternating), np.ones(steady)]


def play_each(learners: Iterable[Any], slopes: ArrayLike, domain: str = "ball") -> list[ConvexRun]:
    losses = Linear(slopes)
    return [play_convex(learner, losses, domain=domain) for learner in learners]


def slopes_of(moves: Sequence[str], buttons: Mapping[str, Any]) -> Array:
    """The slope of each button that was pressed. A last one of 0 shows where the learners went."""
    zero = np.zeros_like(next(iter(buttons.values())))
    return np.array([*(buttons[move] for move in moves), zero])
