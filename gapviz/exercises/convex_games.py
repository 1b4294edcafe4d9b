"""Judge a reader's learner of `play_convex` by playing it beside ours."""

from typing import Any

from ..learning.arrays import Array
from ..learning.games.convex import play_convex
from ..learning.losses.convex import Linear, Quadratic
from .functions import Draw, first_difference

LOSSES = {"Linear": Linear, "Quadratic": Quadratic}  # by name, so that a failed input can be shown


def kind_of_losses(draw: Draw) -> str:
    return list(LOSSES)[draw.index(len(LOSSES))]


def first_wrong_point(
    theirs: Any, ours: Any, losses: str, moves: Array, **where: Any
) -> str | None:
    """`where` is the game's radius or its domain."""
    points = lambda learner: play_convex(learner, LOSSES[losses](moves), **where).points
    return first_difference(points(theirs), points(ours))
