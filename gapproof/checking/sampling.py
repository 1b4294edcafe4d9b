"""Try a claim at random values from the whole range that its heading states. This proves nothing."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from ..counterexamples.definitions import Values
from ..counterexamples.example_search import Guesses, find, prove_tie
from ..counterexamples.floats import in_floats
from ..errors import InputError
from ..findings import Obstacle, Refutation, Remark
from ..kernel.definitions import substitute
from ..kernel.domains import defined
from ..kernel.effort import Effort
from ..kernel.evaluation import Evaluation
from ..kernel.terms import (
    NUMBER,
    STATEMENT,
    ZERO,
    Undecided,
    conjuncts,
    is_plain,
    make,
    number,
    parts,
    variables_in,
)
from ..kernel.theorems import confirms
from ..proof import Line
from ..search.proof_search import require_within_limits
from ..syntax.steps import Draft
from .line_checker import LineChecker
from .methods import Argument, only_statement

MOST_TRIALS = 10_000
PROPOSALS = 50_000
REACH = 6  # where there is no bound, values go up to 10^6 times the heading's largest number


def _between(marks: Any, rng: np.random.Generator) -> Any:
    """Evenly between two neighbouring marks, or at any scale beyond the outermost."""
    cell = rng.integers(len(marks) + 1, size=PROPOSALS)
    far = 10 ** rng.uniform(-3, REACH + np.log10(max(1, marks[-1])), PROPOSALS)
    inside = np.interp(cell - rng.random(PROPOSALS), np.arange(len(marks)), marks)
    return inside + far * (cell == len(marks)) - far * (cell == 0)


def _beside(point: float, rng: np.random.Generator) -> Any:
    """For a range too narrow to be hit otherwise."""
    distance = max(1, abs(point)) * 10 ** rng.uniform(-14, 0, PROPOSALS)
    return point + rng.choice([-1, 1], PROPOSALS) * distance


def _points(draft: Draft, inside: Values) -> Iterator[Values]:
    """The numbers in the heading come first, and are the marks. A variable that an equation fixes is not drawn."""
    rng = np.random.default_rng(0)
    fixed = Guesses([draft.condition]).defined
    free = [name for name in draft.variables if name not in fixed]
    bounds = make("and", *(part for part in conjuncts(draft.condition) if part.op != "=="))
    constants = [
        part for part in parts(bounds) if part.kind != STATEMENT and not variables_in(part)
    ]
    completed = lambda values: (
        values | {name: substitute(meaning, values) for name, meaning in fixed.items()}
    )
    for name, end in itertools.product(free, constants):
        yield completed({variable: inside.get(variable, ZERO) for variable in free} | {name: end})
    sizes = np.array([0, *(in_floats(constant, {}) for constant in constants)])
    marks = np.unique(np.outer([-1, 1], sizes[np.isfinite(sizes)]))
    near = lambda name: _beside(in_floats(inside.get(name, ZERO), {}), rng)
    for draw in (lambda _: _between(marks, rng), near):
        columns = {name: draw(name) for name in free}
        allowed = in_floats(substitute(bounds, fixed), columns)
        is_finite = np.isfinite(sum(columns.values(), np.zeros(PROPOSALS)))
        for row in np.flatnonzero(allowed & is_finite):
            yield completed(
                {name: number(Fraction(str(column[row]))) for name, column in columns.items()}
            )


def _try(checker: LineChecker, draft: Draft, trials: int, line: Line) -> None:
    goal = draft.steps[0].term
    if checker.context.obstacle:
        raise checker.context.obstacle
    require_within_limits(goal)
    effort = Effort()
    passed = set()
    failed = None
    points = _points(draft, find([draft.condition], effort) or {})
    for values in itertools.islice(points, 20 * trials):
        effort.spend(len(goal.text))
        # For a test, numbers that agree to a thousand digits are equal. For a refutation, never.
        lenient = Evaluation(values, is_zero=lambda _: True)
        with suppress(Undecided):  # a value too large to evaluate does not count
            if not lenient.holds(draft.condition):
                continue
            if not lenient.holds(defined(goal)):
                line.findings = [Remark.NOT_ALWAYS_DEFINED]
                return
            if lenient.holds(goal):
                passed.add(tuple(values.values()))
            else:
                failed = values
                break
        if len(passed) == trials or (passed and not draft.variables):
            line.mark = "tested"
            line.reason = f"true at {len(passed)} random values"
            return
    if failed is None or not confirms(failed, broken := [draft.condition, ~goal], prove_tie):
        raise Undecided(f"it could be evaluated at only {len(passed)} different values")
    line.reason = "at a random value"
    line.mark = "refuted"
    line.findings = [Refutation(goal, failed | Guesses(broken).simplest(failed, effort))]


def sampling(checker: LineChecker, draft: Draft, trials: int) -> Argument:
    goal = only_statement(draft)
    if not isinstance(trials, int) or not 1 <= trials <= MOST_TRIALS:
        raise InputError(f"trials must be a whole number from 1 to the limit of {MOST_TRIALS:,}.")
    if not set(variables_in(goal, draft.condition)) <= set(draft.variables):
        raise InputError(
            "sample needs every variable in a heading, such as `for q: 0 < q < 1`, and none in the setting."
        )
    if not is_plain(goal, draft.condition) or any(
        variable.kind != NUMBER for variable in draft.variables
    ):
        raise InputError("sample takes real numbers only: no vectors, indices or sums.")
    line = checker.line("", goal, mark="unknown")
    try:
        _try(checker, draft, trials, line)
    except Undecided as why:
        line.findings = [Obstacle(why)]
    return [line], None
