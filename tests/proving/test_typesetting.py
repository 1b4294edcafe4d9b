"""What is shown is what was checked."""

import math

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from gapproof.rendering.typesetting import typeset
from gapproof.syntax.parser import parse
from gapviz import Setting

from .reading_back import read_back

SYMBOLS = {"a": 0.7, "l": 1.9, "X": 1.3, r"\eta": 0.4, r"\ell": 2.3, r"\mathrm{gap}": 0.6}
# Variables that are shown as more than one symbol, and the values that a reader gives them.
NAMES = {
    "price": (r"\eta X", 0.4 * 1.3),
    "lead": ("X-a", 1.3 - 0.7),
    "share": (r"\frac{a}{X}", 0.7 / 1.3),
    "twice": ("2X", 2 * 1.3),
    "minus": ("-a", -0.7),
    "square": ("X^2", 1.3**2),
    "total": (r"\sum a", 2 * 0.7),
    "log": (r"\ln X", math.log(1.3)),
}
LETTERS = {"a": 0.7, "l": 1.9, "X": 1.3, "eta": 0.4, "ell": 2.3, "gap": 0.6}
LETTERS |= {name: value for name, (_, value) in NAMES.items()}
FUNCTIONS = {"ln": math.log, "log2": math.log2, "exp": math.exp, "sqrt": math.sqrt, "ind": int}
FUNCTIONS |= {"implies": lambda p, q: q or not p, "iff": lambda p, q: p == q}
NUMERALS = ["2", "3", ".5", "2.", "0.25", "10_000", "1e-7", "2.5e-8", "1E3", "12_000_000", "1/2"]
NOTATION = Setting(
    numbers=" ".join(LETTERS), names={name: latex for name, (latex, _) in NAMES.items()}
).givens.notation


def forms(parts, *templates):
    return st.builds(str.format, st.sampled_from(templates), parts, parts, parts)


def bigger(parts):
    return forms(
        parts,
        *(
            "{} + {}",
            "{} - {}",
            "{}*{}",
            "{}*{}",
            "{}*{}*{}",
            "{}/{}",
            "{}**2",
            "{}**{}",
            "-{}",
            "({})",
        ),
        *("ln({})", "log2({})", "exp({})", "sqrt({})", "abs({})", "max({}, {})"),
        *("ind({} < {})", "({} if {} <= 1 else {})", "({}\n   + {})"),
    )


formulas = st.recursive(st.sampled_from([*LETTERS, *NUMERALS]), bigger, max_leaves=8)
statements = st.recursive(
    forms(formulas, "{} <= {}", "{} > {}", "{} != {}", "{} < {} <= {}"),
    lambda parts: forms(
        parts, "{} and {}", "{} or {}", "(not {})", "({})", "implies({}, {})", "iff({}, {})"
    ),
    max_leaves=4,
)


@settings(max_examples=400, deadline=None)
@given(formulas | statements.map("ind({})".format))
@example("2*.5")
@example("price**2")
@example("2*ind(a < 1)*3")
@example("ln(2)*a + total*X")
@example("10_000*a")
@example("(0.25*a +\n  3*X)")
def test_reading_the_page_gives_the_value_of_the_text(text):
    try:
        value = float(eval(text, FUNCTIONS | LETTERS))
    except (ArithmeticError, TypeError, ValueError):
        assume(False)
    latex = typeset(parse(text, NOTATION), NOTATION)
    try:
        read = read_back(latex, SYMBOLS)
    except (ArithmeticError, ValueError):  # the reader evaluates branches that are not taken too
        assume(" if " not in text and "ind(" not in text and "abs(" not in text)
        raise
    assert read == pytest.approx(value, rel=1e-6, abs=1e-9), latex


def plain(text, **setting):
    notation = Setting(**{"numbers": "a b c x z K m_star", **setting}).givens.notation
    latex = typeset(parse(text, notation), notation)
    return latex.replace(r"\left", "").replace(r"\right", "").replace(" ", "")


@pytest.mark.parametrize(
    "text, latex",
    [
        ("z + 1 - a", "z+1-a"),
        ("(a + b) + c", "(a+b)+c"),
        ("a - (b - c)", "a-(b-c)"),
        ("-(a + b)*c", "-(a+b)c"),
        ("a*-b", "a(-b)"),
        ("(-a)**2 - a**2", "(-a)^{2}-a^{2}"),
        ("(a**b)**c", "(a^{b})^{c}"),
        ("-1/K", r"-\frac{1}{K}"),
        ("(-a + b)/c", r"\frac{-a+b}{c}"),
        ("2*(1/2)*3", r"2\cdot\tfrac{1}{2}\cdot3"),
        ("ln(2)*x", r"\ln2\cdotx"),
        ("m_star**2", "(m^*)^{2}"),
        ("2*.5 == 1", r"2\cdot0.5=1"),
        ("10_000", "10000"),
        ("0.00001*x + 1e-5", "0.00001x+0.00001"),
        ("0 < a <= 1", r"0<a\le1"),
        ("diff(a*x, x)*b", r"(\frac{\partial}{\partialx}(ax))b"),
    ],
)
def test_order_and_grouping_are_the_authors(text, latex):
    assert plain(text) == latex


@pytest.mark.parametrize(
    "latex", [r"{\eta+X}", r"\mathrm{a+b}", r"a\otimes b", r"\eta(1+X)", "a/b"]
)
def test_a_name_that_is_not_one_symbol_is_squared_in_brackets(latex):
    assert plain("s**2", names={"s": latex}) == f"({latex})^{{2}}".replace(" ", "")


def test_a_fact_over_two_lines_shows_its_own_numbers():
    page = Setting(numbers="x", facts={"f": "(x <= 1 +\n 25*x + 300)"})._repr_markdown_()
    assert r"x \le 1+25 x+300" in page


def test_letters_that_look_different_are_different_and_others_are_refused():
    assert Setting(numbers="ℓ l").prove("ℓ == l").status == "refuted"
    assert Setting(numbers="ell eta_1").prove("ℓ*η₁ == ell*eta_1").status == "proved"
    for twins in ({"numbers": "eta η"}, {"numbers": "x", "vectors": "x"}):
        with pytest.raises(ValueError, match="already has a meaning"):
            Setting(**twins)
    with pytest.raises(ValueError, match="look the same"):
        Setting(numbers="w_next", names={"v": "w_{t+1}"})
    with pytest.raises(ValueError, match="look the same"):
        Setting(names={"p": "q"}).prove("for q: \n q == p")
    with pytest.raises(ValueError, match="'not a' and 'b' would look the same"):
        Setting(flags={"a": ("A", "B"), "b": ("B", "C")})
    assert plain("e**x - exp(x)", numbers="e x") == r"e^{x}-\exp\!(x)"


@pytest.mark.parametrize(
    "latex, status",
    [
        (r"\|U\|^2", "proved"),
        (r"\left\lVert p - e_y \right\rVert_1^{2}", "proved"),
        (r"\|U\|", "proved"),
        (r"\sum_{t=1}^T\|g_t\|^2", "proved"),
        (r"\mathbb E\|W_{\text{next}}-U\|^2", "proved"),
        (r"X^2", "proved"),
        (r"\sum_t x^2_t", "proved"),
        ("||x||^2", "proved"),
        ("‖θ‖²", "proved"),
        (r"\|a\|^2-\|b\|^2", "refuted"),
        (r"\sum_t c_t\|g_t\|^2", "refuted"),
        (r"\|a\|\,c\,\|b\|^2", "refuted"),
        (r"-\|a\|^2", "refuted"),
        (r"\ln\|a\|^2", "refuted"),
        (r"X^{2k+1}", "refuted"),
        (r"X_2", "refuted"),
        (r"m(1-p)^2", "refuted"),
        (r"\mathbb{E}[\|g\|^2]", "proved"),
        (r"\mathbb E[X]-\mathbb E[X^2]", "refuted"),
    ],
)
def test_a_letter_that_is_shown_as_a_norm_or_a_square_is_never_negative(latex, status):
    assert Setting(names={"s": latex}).prove("s >= 0").status == status


def test_a_look_that_lemmas_may_rest_on_cannot_change():
    outer = Setting(vectors="w u", names={"a": r"\left\lVert w\right\rVert"})
    assert outer.prove("a == norm(w)").status == "proved"
    with pytest.raises(ValueError, match="must stay"):
        Setting(within=outer, names={"a": r"\|u\|"})


def test_a_heading_cannot_seem_to_range_over_part_of_a_name():
    setting = Setting(names={"y": "e^q"}, flags={"safe": ("S", "q>0")})
    for claim in ("y <= 1 + q", "not safe"):
        with pytest.raises(ValueError, match="not shown with"):
            setting.prove(f"for q: \n {claim}")


def test_a_squared_norm_by_its_suffix():
    setting = Setting(numbers="U_sq x_sq", vectors="x")
    assert setting.prove("U_sq >= 0 and x_sq == norm(x)**2").status == "proved"
    assert setting.prove("for g_t_sq: \n g_t_sq >= 0", name="never negative").status == "proved"
    assert setting.prove("-1 >= 0  # [never negative: g_t_sq = -1]").status == "refuted"


def test_a_sequence_with_a_prime_gets_brackets_under_a_power():
    proof = Setting(numbers="slope[t]", names={"slope": "f'"}).prove("slope[t]**2 >= 0")
    assert proof.lines[0].latex.startswith(r"\left(f'_{t}\right)^{2}")
