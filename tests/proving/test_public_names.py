"""What other code may use of the checker, beside writing proofs."""

import copy
import gc
import pickle
from fractions import Fraction

import numpy as np
import pytest

from gapproof import Formula, InputError, Script, Setting, judge
from gapproof.findings import MissingFacts, NotDerived, Refutation, Remark, RestsOnUnproved
from gapproof.kernel.terms import Role, make_variable
from gapproof.kernel.unrolling import is_general
from gapproof.proof import in_order
from gapproof.syntax.notation import Notation
from gapproof.syntax.parser import parse

X = Formula.variable("x")


def large():
    return Setting(numbers="x", facts={"large": "x >= 2"})


def test_a_verdict_is_data_before_it_is_words():
    setting = large()
    (unnamed,) = setting.prove("x >= 1", name="unnamed").lines
    assert unnamed.findings == [NotDerived(None), MissingFacts(["large"])]
    (resting,) = setting.prove("x >= 0  # [unnamed]").lines
    assert resting.findings == [RestsOnUnproved("unnamed")]
    broken = setting.prove("x\n>= 3  # [large]\n>= 1")
    (refutation,) = broken.lines[1].findings
    assert isinstance(refutation, Refutation) and 2 <= broken.lines[1].counterexample["x"] < 3
    assert broken.findings == [Remark.CONCLUSION_HOLDS]


def test_plain_text_speaks_of_no_table_that_it_does_not_print():
    proof = Setting(numbers="a[t]").prove("a[1] <= a[2]")
    assert "the game below" in proof.markdown() and proof.lines[0].game
    assert "False in a game" in repr(proof)


def test_a_checkpoint_takes_back_lemmas_of_the_outer_setting_too():
    outer = large()
    inner = Setting(within=outer)
    first = inner.prove("x >= 1  # [large]", name="first")
    restore = inner.checkpoint()
    inner.prove("x >= 0  # [large]", name="first")
    outer.prove("x > 0  # [large]", name="later")
    restore()
    assert inner.proofs == {"first": first} and outer.proofs == {}


def test_a_chain_of_lemmas_may_be_deeper_than_python_s_recursion():
    cites = {f"step {n}": [f"step {n - 1}"] for n in range(1, 5000)} | {"step 0": []}
    assert in_order(["step 4999"], cites.get) == [f"step {n}" for n in range(5000)]


def test_a_script_is_judged_among_other_givens():
    script = Script.of(large().prove("x >= 2  # [large]"))
    assert judge(script, "x >= 2", large()) is None
    assert "not yet the aim" in judge(script, "x >= 3", large())
    assert "[large] is not one of them" in judge(script, "x >= 1", Setting(numbers="x"))


def test_a_setting_with_no_index_has_no_result_to_cite():
    with pytest.raises(InputError, match="unknown result 'gradient descent'"):
        large().cite("gradient descent")


def test_a_formula_is_evaluated_differentiated_and_checked():
    hinge = Formula.read("max(1 - x, 0)**2", "x")
    assert hinge(x=np.array([-1.0, 2.0])).tolist() == [4, 0]
    assert hinge.derivative("x").at(x=Fraction(1, 2)).bounds(64) == (-1, -1)
    assert (hinge >= 0).check().status == "proved"
    assert (hinge <= 1).check([X >= 0]).status == "proved"
    assert (hinge <= 1).check().counterexample["x"] < 0
    assert hinge.is_algebraic and not Formula.read("exp(x)", "x").is_algebraic


def test_a_formula_must_be_defined_where_it_is_meant():
    assert Formula.read("ln(x)", "x", given=[X >= 1]).at(x=2).sign() == 1
    with pytest.raises(InputError, match=r"In the loss `ln\(x\)`.*x > 0"):
        Formula.read("ln(x)", "x", name="loss")


def test_brackets_and_copies_leave_a_term_the_same():
    plain, bracketed = (parse(text, Notation(free=True)) for text in ("x*y + 1", "((x)*y) + 1"))
    assert plain == bracketed and bracketed == plain and len({plain, bracketed}) == 1
    assert (plain < bracketed).op == (bracketed < plain).op == "<"
    for twin in copy.deepcopy, lambda term: pickle.loads(pickle.dumps(term)):
        assert twin(plain) is plain
        assert twin(bracketed) == plain and twin(bracketed).args[0].written


def test_no_name_makes_a_variable_stand_for_every_value():
    assert not is_general(make_variable("∀x") >= 0)
    assert make_variable("∀x") != make_variable("x", role=Role.UNIVERSAL)


def test_an_inner_setting_that_defines_what_was_unknown_gets_an_example():
    outer = Setting(numbers="f(x)", facts={"grows": "for x: f(x) >= x**4"})
    assert outer.prove("f(1) >= 1  # [grows]", "at 1", "Theorem").example is None
    inner = Setting(within=outer, definitions={"f": "for x: f(x) == x**4"})
    assert inner.prove("f(1) >= 1  # [grows]", "again", "Theorem").example is not None


@pytest.mark.parametrize("collects", [True, False])
def test_the_garbage_collector_is_left_as_it_was(collects):
    (gc.enable if collects else gc.disable)()
    try:
        with pytest.raises(InputError):
            large().prove("x >=")
        assert gc.isenabled() == collects
    finally:
        gc.enable()


def test_a_number_may_stand_on_the_left_of_a_formula():
    formula = 1 - 2 * Formula.read("x*y", "x, y") + (3 + X)
    assert formula(x=2.0, y=5.0) == -14


def _taken_back():
    setting = large()
    restore = setting.checkpoint()
    setting.prove("x >= 1  # [large]", name="taken back")
    restore()
    setting.prove("x >= 0  # [taken back]")


class Book(Setting):
    results = {"empty": {"chapter": 1}}


@pytest.mark.parametrize(
    "mistake, words",
    [
        (lambda: Formula("x**2"), "Formula.read"),
        (lambda: bool(X < 1), "neither true nor false"),
        (lambda: X(y=1), "each of: x"),
        (lambda: X.sign(), "Give x a value"),
        (lambda: X.check(), "A statement is needed"),
        (lambda: (X >= 1).check(["x >= 1"]), "is no Formula"),
        (lambda: judge(large().prove("x >= 2  # [large]"), "x >= 2", large()), "Script.of"),
        (lambda: Book(numbers="x").cite("empty"), "is empty"),
        (lambda: Book(numbers="x").prove("x >= 0  # [empty]"), "first cite"),
        (_taken_back, "unknown fact 'taken back'"),
    ],
)
def test_a_mistake_gets_an_error_that_names_its_cause(mistake, words):
    with pytest.raises(InputError, match=words):
        mistake()


def test_a_summary_takes_a_list_of_names_too():
    setting = large()
    setting.prove("x >= 1  # [large]", name="one")
    assert repr(setting.summary(["one"])) == repr(setting.summary("one")) == "one: proved"
