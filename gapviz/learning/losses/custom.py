"""Any convex loss, given by its value and its gradient."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..data.frames import as_frame, refuse_if_out_of_step
from ..domains import Domain
from ..errors import InputError
from ..games.adversary import Adversary
from ..games.validation import Rule, ask, count, rounds, table
from ..solvers.subgradients import minimize_convex


@dataclass(frozen=True)
class RoundLoss:
    """The loss of round t + 1."""

    losses: "Convex"
    t: int

    def __call__(self, w: Array) -> float:
        given = (np.array(w, float), *self.losses.examples[self.t])
        rule = Rule("one finite number")
        return ask(self.t, "the loss's value", self.losses.value, *given, size=1, rule=rule).item()

    def gradient(self, w: Array) -> Array:
        given = (np.array(w, float), *self.losses.examples[self.t])
        d = self.losses.d
        rule = Rule(f"{d} finite numbers, one for each entry of w")
        return ask(self.t, "the loss's gradient", self.losses.gradient, *given, size=d, rule=rule)


class Convex:
    """f_t(w) = value(w, x_t, y_t, ...), where x_t, y_t, ... are row t of each table of data.

    `gradient` takes the same arguments, and at a corner may give any subgradient. Unless `d` is
    given, w is as long as a row of the first table.
    """

    def __init__(
        self,
        value: Callable[..., float],
        gradient: Callable[..., Array],
        *data: Any,
        d: int | None = None,
    ) -> None:
        if not (callable(value) and callable(gradient) and data):
            raise InputError(
                "Give two functions and then their data: Convex(value, gradient, x, y)."
            )
        data = tuple(as_frame("data", rows) for rows in data)
        first = table("data", data[0])
        self.T = len(first)
        self.d = first.shape[1] if d is None else count("d", d)
        rounds(self.T, self.d)
        columns = []
        for given in data:
            refuse_if_out_of_step(data[0], given)
            rows = Adversary("rows of data", given, self.T, None).moves
            # A row of a flat list is a number, and not an array of one.
            columns.append(rows if np.ndim(given) == 2 else rows[:, 0])
        self.examples = list(zip(*columns, strict=True))
        self.value = value
        self.gradient = gradient
        self._best: dict[tuple[Domain, int], tuple[Array, float]] = {}

    def __deepcopy__(self, _: Any) -> "Convex":
        """No game changes the data, so all learners can share the best points."""
        return self

    def reveal(self, t: int, w: Array) -> RoundLoss:
        return RoundLoss(self, t)

    def values(self, points: Array) -> Array:
        points = np.broadcast_to(points, (self.T, self.d))
        return np.array([RoundLoss(self, t)(w) for t, w in enumerate(points)])

    def _solved(self, S: Domain, played: int) -> tuple[Array, float]:
        examples = self.examples[:played]

        def total(w: Array) -> tuple[float, Array]:
            value = np.sum([self.value(w, *example) for example in examples])
            slopes = [self.gradient(w, *example) for example in examples]
            return value, np.reshape(slopes, (-1, self.d)).sum(0)

        known = self._best.get((S, played))
        # The functions may use a variable that has changed since.
        if known is None or total(known[0])[0] != known[1]:
            earlier = [point for (where, _), (point, _) in self._best.items() if where == S]
            self._best[S, played] = minimize_convex(total, S, self.d, earlier[-1:])
        return self._best[S, played]

    def best_point(self, S: Domain, rounds: int) -> Array:
        return self._solved(S, rounds)[0].copy()

    def least_totals(self, S: Domain, rounds: Array) -> Array:
        if S.radius == np.inf:
            raise InputError("A convex loss may have no best point unless the radius is finite.")
        return np.array([self._solved(S, t + 1)[1] for t in rounds])
