"""An example as a dictionary of SymPy's numbers, for a reader's own code."""

import itertools
from collections.abc import Sequence
from typing import Any

from ..counterexamples.definitions import Values
from ..counterexamples.small_games import Played
from ..findings import Example
from ..kernel.evaluation import Evaluation
from ..kernel.terms import (
    FUNCTION,
    ONE,
    STATEMENT,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    make,
    number,
    variables_in,
)
from ..kernel.unrolling import Draws, Game
from ..syntax.notation import Notation
from ..syntax.sympy_bridge import to_sympy

MOST_REPEATED = 1000  # rounds or classes that a counterexample lists


def _filled(values: Values, notation: Notation) -> Values:
    """With a value for each variable that nothing mentions, too."""
    size = max((len(value.args) for value in values.values() if value.kind == VECTOR), default=2)
    anything = {STATEMENT: TRUE, VECTOR: make("coordinates", *[ZERO] * size)}
    variables = (variable for variable in notation.variables.values() if variable.kind != FUNCTION)
    return {variable: anything.get(variable.kind, ONE) for variable in variables} | values


def _number(variable: Term, values: Values, evaluation: Evaluation) -> Any:
    """Exact, unless it is irrational and was worked out from other entries."""
    if not variables_in(values[variable]):
        return to_sympy(values[variable])
    return to_sympy(number(evaluation.bounds(variable, 128)[0])).evalf(30)


def _sharing(game: Game, name: Term, index: int, limit: Term | None) -> range:
    """The indices that share this entry, as far as the game speaks of them."""
    last = game.sizes[limit] if limit else max([0, *game.sizes.values()]) + 1
    if game.repeats(name, limit) and index > game.rounds - game.period and last <= MOST_REPEATED:
        return range(index, max(index, last) + 1, game.period)
    return range(index, index + 1)


def _label(name: Term, indices: Sequence[int], draws: Draws) -> str:
    label = name.role.value + name.name  # ours must not hide a reader's of the same name
    if indices:
        label += f"[{','.join(map(str, indices))}]"
    if draws:
        label += f"|{','.join(map(str, draws))}"
    return label


def _of_a_game(played: Played) -> dict[str, Any]:
    game = played.witness.game
    found = {name.name: to_sympy(number(size)) for name, size in game.sizes.items()}
    evaluation = Evaluation(played.values)
    for (name, indices, draws), coordinates in game.entries.items():
        exact = [_number(coordinate, played.values, evaluation) for coordinate in coordinates]
        value = tuple(exact) if VECTOR in (name.kind, name.shape.gives) else exact[0]
        pairs = zip(indices, name.shape.limits, strict=True)
        for place in itertools.product(*(_sharing(game, name, *pair) for pair in pairs)):
            found[_label(name, place, draws)] = value
    return found


def named_values(example: Example, notation: Notation, fill: bool) -> dict[str, Any]:
    """Under names such as "T" and "w[2]". After a bar come the draws that an entry depends on."""
    if isinstance(example, Played):
        return _of_a_game(example)
    values = _filled(example, notation) if fill else example
    return {variable.name: to_sympy(value) for variable, value in values.items()}
