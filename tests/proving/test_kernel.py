"""The trusted part, piece by piece."""

import dataclasses
import os
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import pytest
from mpmath import mp

import gapproof
from gapproof.kernel import effort, theorems
from gapproof.kernel.definitions import substitute
from gapproof.kernel.domains import defined
from gapproof.kernel.effort import Effort
from gapproof.kernel.evaluation import Evaluation
from gapproof.kernel.terms import (
    FALSE,
    INTEGER,
    TRUE,
    Undecided,
    WrongKind,
    make,
    make_variable,
    number,
)
from gapproof.kernel.theorems import Given, RuleMisused, Theorem, assume
from gapproof.syntax.notation import Notation
from gapproof.syntax.parser import parse

x = make_variable("x")
y = make_variable("y")
ln = lambda a: make("ln", a)


def test_only_the_rules_make_a_theorem():
    theorem = assume(Given(x > 0))
    with pytest.raises(RuleMisused):
        Theorem(FALSE, (), frozenset(), object())
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(theorem, statement=FALSE)
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.statement = FALSE


def test_each_rule_refuses_what_does_not_follow():
    positive = assume(Given(x > 0))
    less = assume(Given(x < y))
    interval = Given(x > 0)
    wrong = [
        lambda: theorems.discharge(positive, Given(TRUE), [x]),  # x is not free to be anything
        lambda: theorems.instance(positive, {x: y}),
        lambda: theorems.chain([less, less]),
        lambda: theorems.chain([less, assume(Given(y > 0))]),
        lambda: theorems.chain([assume(Given(make("!=", x, y)))]),
        lambda: theorems.supply(positive, interval, less),
        lambda: theorems.well_defined(assume(Given(ln(x) < 1)), assume(Given(TRUE))),
        lambda: theorems.calculus(x < y, x, interval, y, y, [positive] * 4),
        lambda: theorems.calculus_premises(x < y, x, x * x > 1, y, y),
        lambda: theorems.calculus_premises(x < y, x, x > 0, x, y),
    ]
    for misuse in wrong:
        with pytest.raises(RuleMisused):
            misuse()


def test_calculus_needs_its_premises_all_along_the_interval():
    arguments = ln(x) <= x, x, x > 0, number(1), number(0)
    premises = theorems.calculus_premises(*arguments)
    at_one_point = [assume(Given(claim)) for claim in (*premises, defined(premises[1]))]
    with pytest.raises(RuleMisused, match="not free"):
        theorems.calculus(*arguments[:2], Given(x > 0), *arguments[3:], at_one_point)


def test_a_theorem_records_what_it_rests_on():
    given = Given(x > 1, "large", "cited")
    theorem = theorems.deduce(x > 0, [assume(given)], [], Effort(10**5))
    assert theorem.rests_on == {given}
    assert theorems.mark(theorem) == "cited"
    assert not isinstance(theorems.deduce(x > 2, [assume(given)], [], Effort(10**5)), Theorem)


def test_nothing_cancels_where_it_may_be_zero():
    for claim in ((x / x).equals(1), ln(x / x).equals(ln(1)), ((x - y) / (x - y)).equals(1)):
        assert not isinstance(theorems.deduce(claim, [], [], Effort(10**5)), Theorem)


def test_substitution_captures_no_letter_and_keeps_kinds():
    slope = substitute(make("diff", y * x, x), {y: x})
    assert Evaluation({x: number(5)}).holds(slope.equals(5))
    with pytest.raises(WrongKind):
        substitute(make_variable("n", INTEGER), {make_variable("n", INTEGER): x})


@pytest.mark.parametrize("digits", [3, 10, 17, 40, 300])
@pytest.mark.parametrize("sign", [1, -1])
def test_intervals_hold_the_true_value(digits, sign):
    tiny = sign * Fraction(1, 10**digits)
    with mp.workdps(2000):
        exactly = lambda fraction: mp.mpf(fraction.numerator) / fraction.denominator
        for term, truth in [
            (ln(1 + tiny), mp.log(exactly(1 + tiny))),
            (ln(Fraction(1, 4) + tiny), mp.log(exactly(Fraction(1, 4) + tiny))),
            (make("exp", tiny) - 1, mp.exp(exactly(tiny)) - 1),
            (make("sqrt", 4 + tiny) - 2, mp.sqrt(exactly(4 + tiny)) - 2),
        ]:
            for bits in (48, 64, 512):
                low, high = map(exactly, Evaluation({}).bounds(term, bits))
                assert low <= truth <= high
            assert Evaluation({}).sign(term) == mp.sign(truth)


def test_an_interval_that_holds_zero_decides_nothing():
    with pytest.raises(Undecided, match="too close"):
        Evaluation({}).sign(ln(6) - ln(2) - ln(3))
    tie = [(ln(6) - ln(2)).equals(ln(3))]
    for no_proof in (assume(Given(TRUE)), None):
        with pytest.raises(Undecided):
            theorems.confirms({}, tie, lambda _, no_proof=no_proof: no_proof)
    with pytest.raises(Undecided):
        theorems.confirms({}, tie, lambda claim: assume(Given(claim)))


def test_a_counterexample_must_be_whole_and_defined():
    n = make_variable("n", INTEGER)
    assert theorems.confirms({n: number(2)}, [n > 1])
    assert not theorems.confirms({n: number(Fraction(3, 2))}, [n > 1])
    assert not theorems.confirms({x: number(0)}, [make("diff", make("abs", x), x) > 0])


HARD = "a**8 + b**8 + c**8 + d**8 + f**8 + g**8 + h**8 + 1 >= 8*a*b*c*d*f*g*h"


def test_the_limit_is_on_work():
    verdict = gapproof.check(HARD)
    assert verdict.status == "unknown" and "limit of work" in verdict.reason


@pytest.mark.skipif(sys.platform == "win32", reason="it pauses a process by a signal")
def test_time_in_which_the_solver_does_not_run_is_not_counted():
    problem = effort.Problem([~parse(HARD, Notation(free=True))])
    process = effort._solver._start()
    pause = threading.Timer(0.05, process.send_signal, [signal.SIGSTOP])
    resume = threading.Timer(4, process.send_signal, [signal.SIGCONT])
    pause.start()
    resume.start()
    assert effort._solver.ask(problem.text, True, 400_000, 3)[0] == "unknown"
    resume.join()


def test_a_solver_that_overruns_is_ended_and_started_again():
    problem = effort.Problem([~parse(HARD, Notation(free=True))])
    assert effort._solver.ask(problem.text, True, 10**9, 0.05)[0] == "stalled"
    assert gapproof.check("x**2 >= 2*x - 1").status == "proved"


def test_the_questions_to_the_solver_are_the_same_in_every_process():
    program = """if True:
        import gapproof
        from gapproof.kernel import effort
        ask = effort._solver.ask
        effort._solver.ask = lambda *question: print(question[:3]) or ask(*question)
        setting = gapproof.Setting(numbers="x y", vectors="a b", assume=["0 < x < y", "norm(a) <= y"])
        print(setting.prove("ln(x/y) + dot(a, b)/(x*y) \\n <= norm(b)/x \\n <= exp(y)*norm(b)"))
    """
    run = lambda seed: subprocess.check_output(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
    )
    assert (first := run("1")) == run("2") and b"refuted" in first
