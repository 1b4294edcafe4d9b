"""Judge a reader's learner of `play_convex` by playing it beside ours."""

from typing import Any

from ..learning.arrays import Array
from ..learning.games.convex import play_convex
from ..learning.losses.convex import Linear, Quadratic
from .answers import first_difference
from .functions import Draw

LOSSES = {"Linear": Linear, "Quadratic": Quadratic}  # by name, so that a failed input can be shown


def kind_of_losses(draw: Draw) -> str:
    return list(LOSSES)[draw.index(len(LOSSES))]


def random_moves(draw: Draw, most_rounds: int = 7, dimensions: tuple[int, int] = (1, 3)) -> Array:
    """The adversary's vector in each round."""
    return draw.array((draw.whole(1, most_rounds), draw.whole(*dimensions)), -2, 2)


def random_game(draw: Draw, dimensions: tuple[int, int] = (1, 3)) -> tuple[str, Array]:
    moves = random_moves(draw, dimensions=dimensions)
    return kind_of_losses(draw), moves


def first_wrong_point(
    theirs: Any, ours: Any, losses: str, moves: Array, **where: Any
) -> str | None:
    """`where` is the game's radius or its domain."""
    points = lambda learner: play_convex(learner, LOSSES[losses](moves), **where).points
    return first_difference(points(theirs), points(ours))
