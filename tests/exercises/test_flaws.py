"""Each argument has one false line, and nothing else passes for it."""

import ast
import re
from fractions import Fraction

import numpy as np
import pytest

from gapviz import grade
from gapviz.exercises import flaw

from .answering import FLAWS, NOTEBOOKS, SOLUTIONS

PLAIN = [0, 1, -1, 2, 3, 50, 0.1, 0.25, 0.5, 0.6, -0.5, 0.9]
EXTREME = [1e-300, 1e-17, 1e-9, 1 - 1e-16, 1e9, 1e17, -1e17, 1e300, float("inf"), float("nan")]


def solution(exercise):
    return ast.literal_eval(re.search(r"\{.*\}", SOLUTIONS[exercise], re.S)[0])


def lines(exercise):
    return int(
        re.search(r"from 1 to (\d+)", grade(exercise, solution(exercise) | {"line": 0}).comment)[1]
    )


def other_values(answer, rng):
    numbers = PLAIN + EXTREME * (rng.random() < 0.3)
    length = rng.integers(1, 7)
    pool = [[0, 1], rng.uniform(0, 1, 9), rng.uniform(-1, 1, 9), numbers][rng.integers(4)]
    for name, value in answer.items():
        if name == "p":
            yield name, rng.dirichlet(np.ones(length + 2)).tolist()
        elif isinstance(value, list):
            yield name, rng.choice(pool, length).tolist()
        elif rng.random() < 0.7:
            yield name, float(rng.choice(numbers))


@pytest.mark.parametrize("exercise", FLAWS)
def test_no_other_line_is_false_at_any_values_however_extreme(exercise):
    right = solution(exercise)
    rng = np.random.default_rng(0)
    found = set()
    in_scope = 0
    for _ in range(500):
        answer = right | dict(other_values(right, rng))
        for line in range(1, lines(exercise) + 1):
            result = grade(exercise, answer | {"line": line})
            assert "fails" not in result.comment
            found |= {line} if result.status == "right" else set()
        in_scope += result.status == "right" or "is true at" in result.comment
    assert found == {right["line"]} and in_scope >= 10


def test_an_overflow_that_raises_nothing_breaks_no_line():
    def argument(z):
        yield float(z) * float(z)
        yield "=", float(z) * float(z)

    assert "too extreme" in flaw(argument, "any z", lambda z: True)({"line": 1, "z": 1e200})


@pytest.mark.parametrize("exercise", FLAWS)
def test_fractions_and_arrays_pass(exercise):
    other = lambda it: np.array(it) if isinstance(it, list) else Fraction(str(it))
    assert grade(exercise, {k: other(it) for k, it in solution(exercise).items()}).status == "right"


def test_the_long_arguments_are_as_long_as_on_the_page_and_fail_anywhere():
    prose = [cell.source for it in NOTEBOOKS for cell in it.cells if "Referee an" in cell.source]
    printed = {re.match(r"\*\*(\S+)", it)[1]: len(re.findall(r"^\| \d", it, re.M)) for it in prose}
    assert printed == {name: lines(name) for name in FLAWS if name.endswith(".5")}
    assert min(printed.values()) >= 8
    assert {solution(name)["line"] for name in printed} == {*range(1, 10)}


@pytest.mark.parametrize(
    "exercise, answer, comment",
    [
        (
            "8.4",
            {"line": 1, "z": 0.5},
            "Line 1 is true at z = 0.5. There it says -0.0625 = -0.0625.",
        ),
        ("8.4", {"line": 1, "z": -2}, "only about z > 0"),
        ("8.4", {"line": "1", "z": 2}, "Give line as one number"),
        ("8.4", {"line": 1, "z": [2]}, "Give z as one number"),
        ("8.4", {"line": 1}, "the keys line, z"),
        ("1.5", {"line": 5, "y": 1}, "Give y as a list"),
        ("1.5", {"line": 5, "y": [1, 0] * 1000}, "1 to 1000 numbers"),
    ],
)
def test_a_slip_is_named(exercise, answer, comment):
    result = grade(exercise, answer)
    assert result.status == "not yet" and comment in result.comment
