"""What every game loop does: take a fresh copy of the learner, and check what it answers."""

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from .arrays import Array
from .errors import BadInput

ROUNDING = 1e-9  # a sum of probabilities may miss 0 or 1 by this much


def fresh_copy(learner: Any, *sizes: Any) -> Any:
    """A copy that has been told the game's sizes, if it has a `start` method to hear them."""
    if isinstance(learner, type):
        raise BadInput(f"Pass a learner, not its class: write {learner.__name__}().")
    learner = copy.deepcopy(learner)
    if hasattr(learner, "start"):
        learner.start(*sizes)
    return learner


def ask(
    t: int,
    who: str,
    answer: Callable[..., Any],
    *question: Any,
    size: int,
    wanted: str,
    valid: Callable[[Array], Any] = lambda _: True,
) -> Array:
    """The answer in round t + 1, as `size` finite numbers, or an error that names the round."""
    try:
        given = answer(*question)
    except Exception as error:
        error.add_note(f"This happened in round {t + 1}, in {who}.")
        raise
    try:
        numbers = np.ravel(given).astype(float, casting="same_kind")
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if numbers.size != size or not (np.isfinite(numbers).all() and valid(numbers)):
        raise BadInput(f"In round {t + 1}, {who} returned {given!r}, not {wanted}.")
    return numbers


def in_unit_interval(numbers: Array) -> bool:
    return bool(numbers.min() >= -ROUNDING and numbers.max() <= 1 + ROUNDING)


def is_distribution(P: Array) -> bool:
    return bool(P.min() >= -ROUNDING and abs(P.sum() - 1) < 1e-6)


def are_bits(numbers: Array) -> bool:
    return bool(((numbers == 0) | (numbers == 1)).all())


def draw(P: Array, uniform: Array) -> Array:
    """The index that a uniform number in [0, 1) picks from the probabilities on the last axis."""
    thresholds = P.cumsum(-1)
    return (thresholds <= np.asarray(uniform)[..., None] * thresholds[..., -1:]).sum(-1)


def table(
    name: str,
    rows: Any,
    wanted: str = "finite numbers",
    valid: Callable[[Array], Any] = lambda _: True,
) -> Array:
    """A fixed sequence as a read-only array with one row per round."""
    try:
        numbers = np.array(rows, float)
    except (TypeError, ValueError):
        raise BadInput(f"{name} must be {wanted}, with equally many in every round.") from None
    if numbers.ndim not in (1, 2) or not numbers.size:
        raise BadInput(f"{name} must have one entry or row per round, not shape {numbers.shape}.")
    numbers = numbers.reshape(len(numbers), -1)
    if not (np.isfinite(numbers).all() and valid(numbers)):
        t = next(t for t, row in enumerate(numbers) if not (np.isfinite(row).all() and valid(row)))
        raise BadInput(f"{name} must be {wanted}, but round {t + 1} has {numbers[t].tolist()}.")
    numbers.flags.writeable = False
    return numbers


class Adversary:
    """A fixed sequence, or a function (round from 1, the learner's move) that reacts."""

    def __init__(
        self,
        name: str,
        moves: Any,
        T: int | None,
        size: int | None,
        wanted: str = "finite numbers",
        valid: Callable[[Array], Any] = lambda _: True,
    ) -> None:
        self._react, self._rules = (moves if callable(moves) else None), (wanted, valid)
        if self._react is None:
            self.moves = table(name, moves, wanted, valid)
            if T not in (None, len(self.moves)):
                raise BadInput(f"Unequal lengths: {T} rounds, but {len(self.moves)} {name}.")
            if size not in (None, self.moves.shape[1]):
                raise BadInput(f"{name} must have {size} per round, not {self.moves.shape[1]}.")
        elif T is None or size is None:
            raise BadInput(f"When {name} come from a function, give the game's sizes too.")
        else:
            self.moves = np.zeros((count("T", T), count("the size", size)))

    def move(self, t: int, seen: Any) -> Array:
        if self._react is not None:
            size, (wanted, valid) = self.moves.shape[1], self._rules
            self.moves[t] = ask(
                t,
                "the adversary",
                self._react,
                t + 1,
                copy.copy(seen),
                size=size,
                wanted=f"{size} {wanted}",
                valid=valid,
            )
        return self.moves[t]


def count(name: str, value: Any) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise BadInput(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)


def progress(
    blocks: Iterable[tuple[slice, Array]], T: int, long: bool
) -> Iterator[tuple[slice, Array]]:
    """Pass the blocks of rounds through, with a bar that comes and goes if the game is long."""
    if not long:
        yield from blocks
        return
    with tqdm(total=T, unit="round", unit_scale=True, delay=1, leave=False, disable=None) as bar:
        for rounds, rows in blocks:
            yield rounds, rows
            bar.update(len(rows))
