"""The chapters' own proofs: tied to the running code, and broken on purpose."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.special import softmax

import gapviz as gv
from gapviz.learning.surrogates import margin, top_margin
from gapviz.proving.floats import in_floats
from gapviz.proving.kernel.definitions import core
from gapviz.proving.kernel.terms import make

THEOREMS = [
    ("09", "logistic", "logistic"),
    ("10", "hinge", "hinge"),
    ("10", "smooth", "smooth_hinge"),
]


def within_rounding(term):
    args = [within_rounding(arg) for arg in term.args]
    if term.op == "==":
        return make("abs", args[0] - args[1]) < Fraction(1, 10**9)
    if term.op == "<=":
        return args[0] < args[1] + Fraction(1, 10**12)
    return make(term.op, *args) if args else term


def recorded_rounds(loss):
    """Each letter of the proofs, in every round of a real run with K = 4 and uneven lengths."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1500, 2)).clip(-1.5, 1.5)
    y = np.where(
        rng.random(1500) < 0.1, rng.integers(4, size=1500), 2 * (x[:, 0] > 0) + (x[:, 1] > 0)
    )
    run = gv.classify(gv.Gaptron(loss), x, y)
    s = run.scores
    surrogate = run.learner.loss
    x_sq = (x**2).sum(1)
    p = softmax(s, 1)
    true = (np.arange(1500), y)
    return {
        "K": 4, "beta": 1 / 4, "X": x_sq.max() ** 0.5, "eta": run.learner.eta, "x_sq": x_sq,
        "gap": run.gaps, "ell": run.losses, "a": surrogate.gap_map(s),
        "g_sq": (surrogate.gradient(s, y) ** 2).sum(1) * x_sq, "wrong": 1 * (s.argmax(1) != y),
        "p_y": p[true], "p_star": p.max(1), "off_sq": ((p - np.eye(4)[y]) ** 2).sum(1),
        "m": margin(s, y)[0], "m_star": top_margin(s), "s_y": s[true],
        "top": s.max(1), "second": np.sort(s, 1)[:, -2],
    }  # fmt: skip


@pytest.mark.parametrize("chapter, name, loss", THEOREMS)
def test_the_proofs_are_about_the_gaps_that_classify_records(proofs_of, chapter, name, loss):
    setting = proofs_of(chapter)[name]
    rounds = recorded_rounds(loss)
    givens = setting.givens
    values = {it: rounds[it.name] for it in givens.notation.letters.values()}

    def at_each_round(term):
        return np.broadcast_to(in_floats(within_rounding(core(term)), values), 1500)

    for statement in [*givens.assumptions, *(fact.statement for fact in givens.facts.values())]:
        assert at_each_round(statement).all(), statement
    covered = 0
    for case in (proof for title, proof in setting.proofs.items() if title.startswith("case")):
        inside = at_each_round(case.draft.condition)
        assert case.status == "proved" and inside.sum() >= 5
        for step in case.draft.steps:
            excess = (at_each_round(step.term) - rounds["gap"])[inside]
            assert excess.min() >= -1e-9, step.text
        covered += inside
    assert (covered == 1).all()


@pytest.mark.parametrize(
    "chapter, name, changes, broken, falls",
    [
        ("08", "picture", {"rate": "eta <= 0.26"}, ["wrong side", "right side"], True),
        ("08", "split", {"convexity": None}, ["one round"], True),
        ("09", "logistic", {"rate": "eta <= ln(2)/(K*X**2)"}, ["case 2"], False),
        ("09", "logistic", {"rate": "eta <= 2/(K*X**2)"}, ["case 1", "case 2", "case 3"], True),
        ("09", "logistic", {"rate": "eta <= 1/(100*K*X**2)"}, [], False),
        ("09", "logistic", {"length": "0 <= x_sq"}, ["self-bounding"], True),
        ("10", "hinge", {"rate": "eta <= 1/(K*X**2)"}, ["case 2", "case 3"], True),
        ("10", "hinge", {"switch": "beta == 1/(2*K)"}, ["case 3"], True),
        ("10", "hinge", {"length": None}, ["switched on"], True),
        ("10", "smooth", {"rate": "eta <= 1/(3*K*X**2)"}, ["case 1", "case 2"], True),
        ("10", "smooth", {"gap map": "a == 0"}, ["case 1", "case 2"], True),
    ],
)
def test_a_broken_assumption_refutes_the_right_lines(
    proofs_of, chapter, name, changes, broken, falls
):
    proofs = proofs_of(chapter)[name].what_if(changes).proofs
    assert [title for title, proof in proofs.items() if proof.status == "refuted"] == broken
    assert any("falls too" in proof.footer for proof in proofs.values()) == falls


def test_a_loosened_theorem_is_proved_and_a_tightened_one_refuted(proofs_of):
    chapter = proofs_of("10")
    game = gv.Setting(within=chapter["smooth"], **chapter["whole_game"])
    proof = """
        R <= U_sq/(2*eta) + gaps                               # [the split]
        => R <= U_sq/(2*eta)                                   # [largest gap], [no gap is positive]
        => implies(eta == 1/(4*K*X**2), R <= {}*K*X**2*U_sq)
    """
    assert [game.prove(proof.format(it)).status for it in (3, 1)] == ["proved", "refuted"]


SLIPS = [
    "case 0 <= a <= 1 \n max(a, 1 - a) == 1",  # Cover binds every learner
    "case K/2 <= t < K \n K - t >= K/2",  # a Halving mistake removes at most half
    "case t >= 1 \n 1 - (1 - 1/t)**2 == 1 - (1 - 1/t**2)",
    "max(-1, min(1, z - a)) == max(-1, min(1, z)) - a",  # FTRL steps by -ηg on any set
    "exp(-(1 - a/2)) >= (exp(-1) + exp(-(1 - a)))/2",  # log-concave, so exp-concave
    "max((1 - z)**2, 0) == (1 - 2*z if z <= 0 else (1 - z)**2 if z < 1 else 0)",
    "(1 - abs(z))**2 <= 1",
    "case z > 0 \n 1/8/2*4*(1 - z)**2 <= (1 - min(1, z))**2",
    "max(a, gamma) == a + gamma",
    "(1 - 1/K)/(K*X**2) <= (1/K)/(K*X**2)",
    "case 0 <= z <= 1/K \n z + (1 - z)*(K - 1)/K - (1 + z) + eta*X**2 == -1/K + eta*X**2",
    "case eta == 1/(4*K*X**2) \n -1/K + 8*X**2 <= 0",
    "case norm(x) <= X \n norm(x)**2 <= X",
]


@pytest.mark.parametrize("slip", SLIPS)
def test_each_slip_is_refuted(slip):
    given = ["K >= 2", "X > 0", "eta > 0", "0 <= a <= 1", "0 <= gamma <= 1"]
    setting = gv.Setting(numbers="z a gamma eta X", integers="K t", vectors="x", assume=given)
    assert setting.prove(slip).status == "refuted"
