import itertools
import operator
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sympy import Abs, Eq, Max, Min, Ne, Piecewise, Rational, exp, log, sqrt

from gapviz import check

x, y, eta, K, X = sp.symbols("x y eta K X")
n = sp.Symbol("n", integer=True)
p = sp.Symbol("p", positive=True)


@pytest.mark.parametrize(
    "claim, assumed",
    [
        (2 * x * y <= x**2 + y**2, []),
        (Max(x, y) <= x + y, [x >= 0, y >= 0]),
        (Eq(Min(x, y), (x + y - Abs(x - y)) / 2), []),
        (Piecewise((1 - 2 * x, x <= 0), ((1 - x) ** 2, x < 1), (0, True)) >= 1 - 2 * x, []),
        (Piecewise((log(x), x > 1), (0, True)) >= 0, []),
        (sqrt(x * y) <= (x + y) / 2, [x >= 0, y >= 0]),
        (x ** Rational(-3, 2) >= 1, [x > 0, x <= 1]),
        (eta * X**2 / log(2) - 1 / (2 * K) <= 0, [K >= 2, X > 0, eta <= log(2) / (2 * K * X**2)]),
        (log(p) <= p - 1, []),
        (1 - x <= -log(x, 2), [x > 0, x <= 1]),
        (Eq(log(x * y), log(x) + log(y)), [x > 0, y > 0]),
        (Eq(log(8), 3 * log(2), evaluate=False), []),
        (Eq(exp(x + y), exp(x) * exp(y)), []),
        (exp(x) >= 1 + x, []),
        (log(x) <= x / 2, [x > 0]),
        (2**x >= 2, [x >= 1]),
        (n**2 >= n, []),
        (Ne(2 * n, 1, evaluate=False), []),
        (p + x > x, []),
        (Eq(10 * x, 1), [Eq(x, 0.1)]),
        (x <= sp.pi, [x <= 3.14]),
        (x / y >= 0, [x >= 0, y > 0]),
    ],
)
def test_true_claims_are_proved(claim, assumed):
    assert check(claim, assumed).status == "proved"


@pytest.mark.parametrize(
    "claim, assumed",
    [
        (x**2 >= x, []),
        (n**2 > n, []),
        (Eq(Max(x, y), x + y), [x >= 0, y >= 0]),
        (Ne(x**2, 2), []),
        (x < 1, [x <= 1]),
        (log(x) <= x / 3, [x > 0]),
        (1 - x <= -log(x, 2), [x > 0]),
        (y <= 1, [Eq(y, -log(x)), x > Rational(1, 3), x < 1]),
        (eta / log(2) <= 1 / (2 * K), [K >= 2, eta <= log(2) / K]),
        (x <= Rational(693147, 10**6), [x <= log(2)]),
        ((x - Rational(1, 3)) ** 2 > Rational(1, 10**40), []),
        (exp(x) <= 1 + x + x**2, []),
    ],
)
def test_false_claims_are_refuted_by_values_that_break_them(claim, assumed):
    verdict = check(claim, assumed)
    assert verdict.status == "refuted" and not verdict
    assert not claim.subs(verdict.counterexample)
    assert all(statement.subs(verdict.counterexample) for statement in assumed)
    assert verdict.counterexample.get(n, sp.S.One).is_integer


@pytest.mark.parametrize(
    "claim, assumed, reason",
    [
        (sp.sin(x) <= 1, [], "sin is not supported"),
        (sp.Function("f")(x) >= 0, [], "f is not supported"),
        (x < sp.oo, [], "not supported"),
        (x < exp(exp(25)), [], "too extreme"),
        (x**1000 >= 0, [], "exponent"),
        (1 / x**2 >= 0, [], "denominator"),
        (sqrt(x) >= 0, [], "root"),
        (log(x) <= x, [x >= 0], "logarithm"),
        (x >= 0, [sqrt(x) >= 1], "root"),
        (Piecewise((1, x > 0)) >= x - x**2, [], "nothing here ensures"),
        (Eq(0.1 * x + 0.2 * x, 0.3 * x), [], "rounded"),
        (19 * x < 12, [x <= 12 / 19], "rounded"),
        (sum(sp.symbols("v:1500")) > 0, [], "limit"),
    ],
)
def test_unknown_comes_with_its_reason(claim, assumed, reason):
    verdict = check(claim, assumed)
    assert verdict.status == "unknown" and reason in verdict.reason


def test_a_counterexample_to_the_relaxed_form_is_not_reported():
    assert check(2 * (1 - x) ** 2 <= y, [Eq(y, -log(x)), x > 0, x <= 1]).status != "refuted"


def test_text_is_read_exactly():
    assert check("19*x < 12", ["x <= 12/19"]).counterexample == {"x": Rational(12, 19)}
    assert check("19*x <= 12", "x <= 12/19").status == "proved"
    assert check("ln(1 + 1e-10) <= 0").status == "refuted"
    assert check("p < 1", [p <= 1]).counterexample == {p: 1}


def test_sympy_works_nothing_out_while_a_verdict_is_put_into_words():
    assert "exp(" in repr(check("y > 1/2", ["T == 10000", "y == exp(T*ln(1 - 1/T))"]))
    assert "ensures y - exp(" in check("ln(y - exp(10**4*ln(1 - 1/10**4))) > 0").reason
    assert check("(x == x or 1/0 > 1) and 1/y > 0").status == "unknown"
    assert check("1/(x - y) > 0").reason.endswith("ensures x - y != 0")


def test_no_rounded_fraction_passes_for_a_decimal():
    fractions = {Fraction(a, b) for b in range(3, 60) for a in range(1, b)}
    for fraction in (fraction for fraction in fractions if 10**9 % fraction.denominator):
        assert "rounded" in check(x < 1, [x <= float(fraction)]).reason
    assert "rounded" in check(x <= sp.Float("0.1000000000000000000001", 30)).reason


def test_a_symbol_is_what_it_says_it_is():
    even = sp.Symbol("k", even=True)
    prime = sp.Symbol("k", prime=True)
    assert check(Ne(even**2, 9, evaluate=False)).status == "proved"
    assert check(Ne(prime**2, 16, evaluate=False)).status == "unknown"
    assert check(Eq(even, prime, evaluate=False), [prime < 3]).status != "proved"


@pytest.mark.parametrize("claim, assumed", [(p > 0, []), (p < 0, [x > 0]), (x > 0, [p < 0])])
def test_what_sympy_has_decided_already_is_refused(claim, assumed):
    with pytest.raises(ValueError, match="SymPy has already.*as text"):
        check(claim, assumed)


@pytest.mark.parametrize(
    "assumed",
    [[x > 1, x < 0], [p < x, x < 0], [n > 0, n < 1], [x > 0, log(x) > x], [x > 0, x**2 < 0]],
)
def test_contradictory_assumptions_raise(assumed):
    with pytest.raises(ValueError, match="contradictory"):
        check(y > 0, assumed)


def test_what_is_not_a_relation_raises():
    for claim, assumed in [(x == y, []), (x > 0, [x == 1])]:
        with pytest.raises(ValueError, match="Eq"):
            check(claim, assumed)
    for claim in (x, x + 1, 3):
        with pytest.raises(ValueError, match="not a SymPy relation"):
            check(claim)


# A random formula is a pair: its SymPy form, and a function that evaluates it on fractions.
OPERATIONS = [
    *((op, op) for op in (operator.add, operator.sub, operator.mul)),
    (Max, max),
    (Min, min),
    (lambda a, b: Abs(a) - b, lambda a, b: abs(a) - b),
    (lambda a, b: a / (1 + b**2), lambda a, b: a / (1 + b**2)),
    (lambda a, b: Piecewise((a, u > v), (b, True)), None),
]
u, v = sp.symbols("u v", real=True)
GRID = [Fraction(k, 2) for k in range(-4, 5)]


def combine(operation, a, b):
    symbolic, numeric = operation
    if numeric is None:
        return symbolic(a[0], b[0]), lambda s, t: (a if s > t else b)[1](s, t)
    return symbolic(a[0], b[0]), lambda s, t: numeric(a[1](s, t), b[1](s, t))


leaves = st.sampled_from([(u, lambda s, t: s), (v, lambda s, t: t)]) | st.sampled_from(GRID).map(
    lambda c: (Rational(c), lambda s, t: c)
)
formulas = st.recursive(
    leaves, lambda f: st.builds(combine, st.sampled_from(OPERATIONS), f, f), max_leaves=5
)


@settings(max_examples=150, deadline=None)
@given(formulas, formulas, st.sampled_from([operator.le, operator.lt]), st.sampled_from(GRID))
def test_verdicts_agree_with_exact_evaluation(left, right, relation, low):
    claim = relation(left[0], right[0])
    assume(claim not in (sp.true, sp.false))
    verdict = check(claim, [u >= Rational(low), v <= 2])
    holds = lambda s, t: relation(left[1](s, t), right[1](s, t))
    assert verdict.status != "unknown"
    if verdict.status == "proved":
        assert all(holds(s, t) for s, t in itertools.product(GRID, GRID) if s >= low)
    elif all(value.is_Rational for value in verdict.counterexample.values()):
        s, t = (Fraction(str(verdict.counterexample[variable])) for variable in (u, v))
        assert s >= low and t <= 2 and not holds(s, t)


@settings(max_examples=40, deadline=None)
@given(st.fractions(Fraction(1, 5), 5, max_denominator=9), st.fractions(-3, 1, max_denominator=9))
def test_verdicts_on_logarithms_agree_with_calculus(slope, height):
    """ln p ≤ slope·p + height holds for all p exactly when height ≥ -1 - ln slope."""
    slope = Rational(slope)
    height = Rational(height)
    truth = "proved" if height >= -1 - log(slope) else "refuted"
    assert check(log(p) <= slope * p + height).status == truth
