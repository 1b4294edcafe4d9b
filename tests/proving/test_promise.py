"""No false line is marked proved, and no true one refuted."""

import pytest

from gapproof.checking import consistency
from gapproof.kernel import laws
from gapviz import Setting
from tools.fuzz import KINDS, fuzz


def status(claim, *assume):
    setting = Setting(numbers="x y p q s", integers="n k", vectors="a b c d", assume=assume)
    return setting.prove(claim).status


@pytest.mark.parametrize(
    "case",
    [
        ["(x**(1-y) if x > 0 else 0) > 0"],
        ["(exp(ln(x)) if x > 0 else 0) > 0"],
        ["(norm(sqrt(x)*a)**2 if x >= 0 else x) >= 0"],
        ["(x/x if x != 0 else 0) == 1"],
        ["ln(1+1e-10) <= 0"],
        ["exp(1e-200) <= 1"],
        ["ln(4) < 2*ln(2)"],
        ["x**2 != 2"],
        ["x < ln(2)", "x <= ln(2)"],
        ["ln(x) < x - 1", "x > 0"],
        ["ln(x) <= 100", "x > 0"],
        ["((x**0.5)**y if x > 0 else 0) >= (x**(0.5 + y) if x > 0 else 0)", "x > 0"],
        ["exp(x) <= 1 + x + x**2", "x <= 1.8"],
        ["y > 1/2", "x == 10**7", "y == (1 - 1/x)**x"],
        ["y > 0.4", "x == 10**7", "y == exp(x*ln(1 - 1/x))"],
        ["norm(a+b+c)**2 <= 2.99*(norm(a)**2 + norm(b)**2 + norm(c)**2)"],
        ["norm(a)*norm(b)*norm(c) == 0", "dot(a, b) == dot(b, c) == dot(a, c) == 0"],
    ],
    ids=lambda case: case[0],
)
def test_false_lines_are_refuted(case):
    assert status(*case) == "refuted"


@pytest.mark.parametrize(
    "case",
    [
        ["log2(1+exp(-x)) >= exp(-x)", "x >= 0"],
        ["ln(1+exp(-x)) > 0"],
        ["ln(1+1e-10) > 0"],
        ["1 + x <= exp(x)"],
        ["1 - s*x <= exp(-s*x)"],
        ["exp(x) >= exp(y)*(1 + x - y)"],
        ["ln(x) <= x - 1", "x > 0"],
        ["ln(1 + x) >= x/(1 + x)", "x > -1"],
        ["ln(x) <= 2*sqrt(x) - 2", "x > 0"],
        ["ln((x + y)/2) >= (ln(x) + ln(y))/2", "x > 0", "y > 0"],
        ["(1 - x)**n <= exp(-n*x)", "0 < x < 1", "n >= 1"],
        ["(x**y)**p == x**(y*p)", "x > 0"],
        ["n >= k + 1", "n > k"],
        ["x < 1", "exp(x) + x == 2"],
        ["x <= 0 or ln(x) < x"],
        ["for z: \n 1 + z <= exp(z)"],
        ["norm(a+b+c)**2 <= 3*(norm(a)**2 + norm(b)**2 + norm(c)**2)"],
        ["norm(a+b+c+d)**2 <= 4*(norm(a)**2 + norm(b)**2 + norm(c)**2 + norm(d)**2)"],
        ["norm(a + 2*b + 3*c)**2 <= 14*(norm(a)**2 + norm(b)**2 + norm(c)**2)"],
        ["norm(a+b)**2 <= (1+s)*norm(a)**2 + (1+1/s)*norm(b)**2", "s > 0"],
        ["norm(a+b+c) <= norm(a) + norm(b) + norm(c)"],
        ["norm(a-c) <= norm(a-b) + norm(b-c)"],
        ["abs(norm(a) - norm(b)) <= norm(a-b)"],
        ["dot(a, b-c) <= 2*x*y", "norm(a) <= x", "norm(b) <= y", "norm(c) <= y"],
        ["dot(a, b) == 0", "a == 0"],
        ["diff(p*q, q) == p", "0 <= p <= q"],
        ["diff(p*q, q) == p", "s == p + q", "s > 0"],
        ["diff(abs(x), x) == 1", "x > 0"],
        ["diff(p*q, q) == p \n => 2*diff(p*q, q) == 2*p"],
        ["for z: diff(z*x, x) == z \n z <= z"],
        ["((x**(2*y))**(1 - y) if x > 0 else 0) <= (x**(2*y*(1 - y)) if x > 0 else 0)", "y <= 1"],
    ],
    ids=lambda case: case[0],
)
def test_true_lines_are_proved(case):
    assert status(*case) == "proved"


@pytest.mark.parametrize(
    "assume",
    [
        ["norm(a) <= 1", "norm(b) <= 1", "dot(a,b) >= 2"],
        ["norm(a) <= 1", "norm(b) <= 1", "norm(c) <= 1", "norm(a+b+c) > 3"],
        ["norm(a) == norm(b) == norm(c) == 1", "max(dot(a,b), dot(b,c), dot(a,c)) <= -0.6"],
        ["a == b", "dot(a, c) > dot(b, c)"],
        ["exp(x) < 1 + x"],
        ["2*n == 1"],
        ["2*n == 2*k + 1"],
    ],
    ids=str,
)
def test_contradictory_assumptions_are_an_error(assume):
    with pytest.raises(ValueError, match="contradictory"):
        status("1 < 0", *assume)
    with pytest.raises(ValueError, match="heading.*contradictory"):
        status(f"case {' and '.join(assume)} \n 1 < 0")


def test_a_contradiction_that_only_a_lemma_reveals_is_an_error(monkeypatch):
    setting = Setting(numbers="p", assume=["0 < p <= 1"])
    setting.by_calculus("for q: 0 < q <= 1 \n 2*(1 - q)**2 <= -ln(q)", "1", "-(2*q - 1)**2/q", "L")
    monkeypatch.setattr(consistency, "prove", lambda *_: None)
    with pytest.raises(ValueError, match="contradictory"):
        setting.prove("case 2*(1 - p)**2 > -ln(p) \n 1 < 0  # [L: q = p]")


def test_a_lemma_says_nothing_outside_its_condition():
    setting = Setting(numbers="c", vectors="a")
    lemma = "for k: k >= 0 \n norm(sqrt(k)*a)**2 \n = k*norm(a)**2"
    assert setting.prove(lemma, name="M").status == "proved"
    assert setting.prove("c*norm(a)**2 >= 0  # [M: k = c]").status == "refuted"


@pytest.mark.parametrize(
    "case",
    [
        ["diff(p, q) == 0", "p + q == 1"],
        ["diff(p, q) == 0", "p + q <= 1", "p + q >= 1"],
        ["diff(p, q) == 0", "p == 2*s", "q == s"],
        ["diff(p, q) == 0", "p == max(q, 0)"],
        ["diff(norm(a)**2, q) == 0", "a == q*b"],
        ["implies(p == q, diff(p, q) == 0)"],
        ["case p*q == 1 \n diff(p, q) == 0"],
    ],
    ids=str,
)
def test_a_letter_that_moves_with_another_is_not_held_fixed(case):
    assert status(*case) == "unknown"


@pytest.mark.parametrize("latex", ["f(q)", "q^2", "1-q", r"\ln q", "p_q", "q²"])
def test_nor_is_one_that_is_shown_as_a_function_of_it(latex):
    setting = Setting(numbers="q y", names={"f": latex})
    assert setting.prove("diff(f, q) == 0").status == "unknown"
    assert setting.prove("diff(f, y) == 0").status == "proved"


@pytest.mark.parametrize(
    "moving, shown", [("η", "η^2"), ("p_y", "p^2_y"), ("m_star", r"f(m^\star)"), ("x_sq", "x")]
)
def test_nor_however_that_is_typed(moving, shown):
    setting = Setting(numbers=moving, names={"f": shown})
    assert setting.prove(f"diff(f, {moving}) == 0").status == "unknown"


def test_a_derivative_captures_no_letter():
    setting = Setting(numbers="a", assume=["a > 0"])
    assert setting.by_calculus("for q: q > 0\n2*a <= diff(a*q, q)", "a", "0").status == "refuted"
    lemmas = ["for q: q > 0 \n diff (q*a, a) == q", "for q: diff(q*a, a) == 2*a \n q == 2*a"]
    for lemma in lemmas:
        setting.prove(lemma, name="L")
        assert setting.prove("a == 2*a  # [L: q = a]").status == "refuted"
    setting.prove(lemmas[0], name="L")
    assert setting.prove("diff(a*a, a) == a  # [L: q = a]").status == "refuted"


def test_what_follows_from_a_false_or_a_tested_line_is_not_proved():
    setting = Setting(numbers="x")
    proof = setting.prove("x < x \n => 1 < 0")
    assert [line.mark for line in proof.lines] == ["refuted", "unknown"]
    setting.sample("for q: 0 < q < 1 \n q**1.9/20 <= q**2", name="guess")
    proof = setting.prove(
        "case 0 < x < 1 \n x**1.9/20 <= x**2 # [guess: q = x] \n => x**1.9 <= 20*x**2"
    )
    assert [line.mark for line in proof.lines] == ["tested", "tested"]


def test_a_lemma_cannot_rest_on_itself():
    setting = Setting(numbers="x")
    setting.prove("x**2 >= 0", name="A")
    setting.prove("x**2 >= -1  # [A]", name="B")
    for source in ("x**2 >= 0  # [A]", "x**2 >= -2  # [B]"):
        with pytest.raises(ValueError, match="cannot rest on itself"):
            setting.prove(source, name="A")
    with pytest.raises(ValueError, match="cannot rest on itself"):
        setting.by_cases("x**2 >= 0", ["B"], name="A")


@pytest.mark.long
@pytest.mark.parametrize("kind", KINDS)
def test_random_proofs_agree_with_evaluation_and_most_are_decided(kind):
    marks = fuzz(kind, 25, seed=0)
    assert marks["wrong"] == 0
    assert marks["proved"] + marks["contradictory"] >= 3 and marks["refuted"] >= 3
    assert marks["unknown"] + marks["refused"] <= (10 if kind == "derivatives" else 4)


def test_the_fuzzer_finds_a_law_that_lacks_its_guard(monkeypatch):
    variables, statement = laws.LAWS["root"]
    monkeypatch.setitem(laws.LAWS, "root", (variables, statement.args[1]))
    laws.stated.cache_clear()
    try:
        assert fuzz("guards", 25, seed=0)["wrong"]
    finally:
        laws.stated.cache_clear()
        consistency._have_values.cache_clear()
