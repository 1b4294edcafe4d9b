"""Each argument has one false line, and nothing else passes for it."""

import ast
import math
import re
from fractions import Fraction

import numpy as np
import pytest

from gapviz import grade
from gapviz.exercises import flaw, flaws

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
    numbers = PLAIN + EXTREME if rng.random() < 0.3 else PLAIN
    length = rng.integers(1, 7)
    pool = [[0, 1], rng.uniform(0, 1, 9), rng.uniform(-1, 1, 9), numbers][rng.integers(4)]
    for name, value in answer.items():
        if name == "p":
            yield name, rng.dirichlet(np.ones(length + 2)).tolist()
        elif isinstance(value, list):
            yield name, rng.choice(pool, length).tolist()
        elif rng.random() < 0.7:
            yield name, float(rng.choice(numbers))


@pytest.fixture
def no_floats(monkeypatch):
    monkeypatch.setattr(flaws, "NOT_FOR_INTERVALS", ())


@pytest.mark.parametrize("exercise", FLAWS)
@pytest.mark.parametrize("trials", [50, pytest.param(200, marks=pytest.mark.long)])
def test_no_other_line_is_false_at_any_values_however_extreme(exercise, trials, no_floats):
    right = solution(exercise)
    rng = np.random.default_rng(0)
    found = set()
    in_scope = 0
    every_line = range(1, lines(exercise) + 1)
    for _ in range(trials):
        answer = right | dict(other_values(right, rng))
        for line in every_line:
            result = grade(exercise, answer | {"line": line})
            assert "fails" not in result.comment
            found |= {line} if result.status == "right" else set()
        in_scope += result.status == "right" or "is true at" in result.comment
    assert found <= {right["line"]} and in_scope >= trials / 50
    assert grade(exercise, right).status == "right"


NEAR_1 = 1 - 1e-15
SLIGHT_FLAWS = {
    "1.4": {"q": NEAR_1},
    "2.4": {"V": 2e15, "k": 1e15 + 1},
    "2.5": {"eta": 1e-5},
    "3.4": {"t": 1e15},
    "3.5": {"g": [1e-300]},
    "4.4": {"G": 1 + 1e-15},
    "4.5": {"g": [0], "u": 1e-100},
    "5.4": {"g2": -1e-300},
    "5.5": {"g": [1], "u": -NEAR_1},
    "6.4": {"b": 1e-100},
    "7.4": {"length": 1 + 1e-15, "X": 1 + 1e-15},
    "7.5": {"u": NEAR_1},
    "8.4": {"z": 1 + 1e-15},
    "8.5": {"s": [NEAR_1, 0, 0]},
    "9.4": {"p_y": 0.367879441171443},
    "9.5": {"p": [0.4, 0.333333333333334, 0.266666666666666]},
    "10.4": {"K": 1e15},
    "10.5": {"u": [NEAR_1, 0]},
    "11.4": {"loss": 1, "P": NEAR_1},
    "12.4": {"length": 1e-200},
    "13.4": {"p_y": 1e-300},
    "14.4": {"m": -1e-300},
    "15.5": {"x": [0.5 - 1e-15]},
    "16.4": {"g": [1, 1e-100]},
    "16.5": {"q": 0.5 - 1e-15},
    "17.4": {"c": 1e-100},
    "17.5": {"g": [1e-100, 1e-100, 1e-100, 1e-100]},
    "18.5": {"q": 1e-100},
}


@pytest.mark.parametrize("exercise", SLIGHT_FLAWS)
def test_a_slight_flaw_counts_and_breaks_no_other_line(exercise, no_floats):
    answer = solution(exercise) | SLIGHT_FLAWS[exercise]
    verdicts = {n: grade(exercise, answer | {"line": n}) for n in range(1, lines(exercise) + 1)}
    assert verdicts.pop(answer["line"]).status == "right"
    assert all("is true at" in verdict.comment for verdict in verdicts.values())


@pytest.mark.parametrize("size", [1e-9, 1e-100, 1e-300])
def test_a_flaw_that_is_a_product_of_tiny_values_counts(size):
    assert grade("2.5", {"line": 7, "first": [size], "second": [0], "eta": size}).status == "right"


@pytest.mark.parametrize(
    "exercise, values",
    [
        ("3.5", {"g": [0, 0]}),
        ("5.4", {"g1": 0.1, "g2": 0.2}),
        ("9.5", {"p": [0.4, 1 / 3, 4 / 15]}),
        ("10.5", {"s": [0, 0, 0], "u": [2 / 3, 1 / 3, 0]}),
        ("10.5", {"s": [0, 0], "u": [1.1, 0.6]}),  # in floats, the margin is above 1/2
        ("15.5", {"x": [1 / 3, 2 / 3]}),
    ],
)
def test_the_false_line_is_true_where_it_is_tight(exercise, values, no_floats):
    assert "is true at" in grade(exercise, solution(exercise) | values).comment


@pytest.mark.parametrize("root", [np.sqrt, math.sqrt, lambda z: z**0.5])
@pytest.mark.parametrize("z", [0, 1e-3, 2, 1e9])
def test_a_lecturer_s_argument_may_compute_in_floats(root, z):
    def argument(z):
        yield root(2 * z)
        yield "=", root(2) * root(z)
        yield "<=", -1

    check = flaw(argument, "z ≥ 0", lambda z: z >= 0)
    assert "is true at" in check({"line": 1, "z": z})
    assert check({"line": 2, "z": z}) is None


def test_an_overflow_that_raises_nothing_breaks_no_line():
    def argument(z):
        yield float(z) * float(z)
        yield "=", float(z) * float(z)

    assert "too extreme" in flaw(argument, "any z", lambda z: True)({"line": 1, "z": 1e200})


@pytest.mark.parametrize("exercise", FLAWS)
def test_fractions_and_arrays_pass(exercise):
    other = lambda value: np.array(value) if isinstance(value, list) else Fraction(str(value))
    assert (
        grade(exercise, {k: other(value) for k, value in solution(exercise).items()}).status
        == "right"
    )


def test_the_long_arguments_are_as_long_as_on_the_page_and_fail_anywhere():
    prose = [
        cell.source
        for notebook in NOTEBOOKS
        for cell in notebook.cells
        if "Referee an" in cell.source
    ]
    printed = {
        re.match(r"\*\*(\S+)", text)[1]: len(re.findall(r"^\| \d", text, re.M)) for text in prose
    }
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
def test_a_wrong_form_is_named(exercise, answer, comment):
    result = grade(exercise, answer)
    assert result.status == "not yet" and comment in result.comment
