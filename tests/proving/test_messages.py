"""The checker speaks to a beginner, and its pages can be read anywhere."""

import re
from html import unescape

import pytest
from IPython.core.interactiveshell import InteractiveShell
from markdown_it import MarkdownIt

import gapviz as gv
from gapviz import Setting


@pytest.fixture
def setting():
    return Setting(
        numbers="x z eta lam", vectors="u v", facts={"small": "eta <= 1/4", "x": "x <= eta"}
    )


@pytest.mark.parametrize(
    "code",
    [
        "gv.Setting(numbers='x').prove('x \\n <= 2x')",
        "gv.Setting(numbers=['x'])",
        "gv.Setting(numbers='x', facts=['x > 0'])",
        "gv.Setting(numbers='x', assume=['x > 0', 'x < 0'])",
        "gv.Setting(names={'y': '\\beta'})",
        "gv.Setting(flags={'wrong': 'y'})",
        "gv.Setting(numbers='x').by_cases('x > 0', 'case 1')",
        "gv.Setting(numbers='x').what_if('x')",
        "gv.Setting().sample('for q: \\n q > 0', trials=10**9)",
        "gv.check('x = 1')",
        "gv.check(True)",
        "gv.grade(8.1, 0)",
        "gv.Design('max(1 - m, 0', '0')",
        "gv.Design('1 - m', '0')",
        "gv.feasible_band('max(1 - m, 0)')",
        "gv.feasible_band(gv.Design('max(1 - m, 0)', '0'), eta='1/4')",
        "gv.check('pi > 3')",
        "gv.check('½ < 1')",
        "gv.check('xⁿ == xn')",
        "gv.check('ln2 > 0')",
        "gv.Setting(vectors='v').prove('v - v \\n = 0 \\n <= 1')",
        "gv.Design('sqrt(m**2) - m', '0')",
        "gv.check('2*xy <= x**2 + y**2')",
        "gv.league_table([[1, 2], [3, 'four']], [0, 1])",
        "gv.league_table([], [])",
        "gv.classify(gv.Perceptron(), [[1], [2]], [0])",
    ],
)
def test_a_slip_shows_a_sentence_or_two_and_no_traceback(code, capsys):
    result = InteractiveShell(user_ns={"gv": gv}).run_cell(code)
    shown = capsys.readouterr().out.strip()
    assert isinstance(result.error_in_exec, ValueError) and shown == str(result.error_in_exec)
    assert "\n" not in shown and len(shown) < 250


@pytest.mark.parametrize(
    "source",
    [
        "η² × 2 − x \n ≤ 2·eta**2 + abs(x)",
        "（x − 1）² ≥ 0",
        "for q： q ≠ 0 \n q⁻¹ × q == 1",
        "λ² ≥ 0 \n ⇒ lam**2 ≥ −1",
        "x**2 + \n 1 \n >= 1",
        "Case z == 0: \n z <= 0",
        "x**2 + 1 \n 》= 1 \n 》 0",
        "eta <= 1  # 由【small】",
    ],
)
def test_what_people_paste_is_read(setting, source):
    assert setting.prove(source).status == "proved"


@pytest.mark.parametrize(
    "source, fix",
    [
        ("case z = 0 \n z <= 1", "heading `case z = 0`: write =="),
        ("x \n =< x + 1", "Step 1.*write <="),
        ("x =< x + 1", "write <="),
        ("x \n => 0", ">="),
        ("|z| >= 0", r"write abs\(z\)"),
        ("‖u‖ >= 0", r"write norm\(v\)"),
        ("lambda >= 0", "write λ or lam"),
        ("ηx >= 0", r"write η\*x"),
        ("x(z + 1) >= 0", r"with \*"),
        ("log(x) <= x", "'ln'"),
        ("ln x <= x", r"write ln\(x\)"),
        ("np.exp(x) > 0", "no np"),
        ("for q \n q > 0", "colon"),
        ("u*v <= 1", r"dot\(a, b\)"),
        ("x <= 0,5", "0.5"),
        ("for q > 0: \n q > 0", "`for q: q > 0`"),
        ("case z in [0, 1] \n z <= 1", "0 <= z <= 1"),
        ("abs(u) >= 0", r"norm\(v\)"),
        ("e**x > 0", r"exp\(x\)"),
        ("x \n = x collect", "# before the reason"),
        ("x > 0 \n <=> 2*x > 0", "Step 1.*iff"),
        ("x \n = x  # $x \ne 0$", "put r before the quotes"),
    ],
)
def test_a_slip_names_its_fix(setting, source, fix):
    with pytest.raises(ValueError, match=fix):
        setting.prove(source)


@pytest.mark.parametrize("aside", ["[0, 1]", "[0,1)", "(0, 1]", "[-η, x]", "E[z]", "$[0, 1]$"])
def test_an_interval_in_a_reason_is_no_fact(setting, aside):
    proof = setting.prove(f"eta \n <= 1  # on {aside}, it is [small]")
    assert proof.status == "proved" and aside in proof.markdown()


def test_the_hint_names_the_facts_that_are_needed_in_their_brackets(setting):
    assert "the fact [small]" in setting.prove("eta <= 1").markdown()
    assert "the facts [small] and [x]" in setting.prove("x <= 1").markdown()
    unrelated = Setting(numbers="x y z", facts={"f": "x <= 10"}, assume=["min(x, y, z) > 0"])
    assert "[f]" not in unrelated.prove("exp(x) >= 1 + x + x**2/2").markdown()


def test_latex_in_a_string_with_no_r_in_front_is_as_it_was_typed(setting):
    page = setting.prove("x \n = x  # $\frac12 \beta \tau \alpha$").markdown()
    assert r"$\frac12 \beta \tau \alpha$" in page


def test_breaking_or_mending_a_lemma_reaches_all_that_rests_on_it(setting):
    setting.prove("eta <= 1  # [small]", name="A")
    setting.prove("eta <= 2  # [A]", name="B")
    inner = Setting(within=setting)
    inner.prove("eta <= 3  # [B]", name="C")
    for lemma, status in (("eta <= 0", "unknown"), ("eta <= 1", "proved"), ("eta <= 9", "unknown")):
        setting.prove(f"{lemma}  # [small]", name="A")
        assert inner.prove("eta <= 4  # [C]").status == status


def test_a_setting_says_when_the_one_that_it_continues_has_been_changed():
    outer = lambda bound: Setting(numbers="changed", assume=[f"changed <= {bound}"])
    inner = Setting(within=outer(1), numbers="y")
    outer(1).prove("changed <= 2", name="late")
    with pytest.raises(
        ValueError, match=r"cell with within= again, and run the cell that proves \[late"
    ):
        inner.prove("changed <= 2  # [late]")
    assert not inner.prove("changed <= 1").footer
    outer(2)
    assert "run the cell with within= again" in inner.prove("changed <= 1").footer


def test_messages_use_the_numbers_that_the_page_shows(setting):
    proof = setting.prove("x \n <= x + 1 \n <= x")
    (row,) = (row for row in proof.markdown().splitlines() if "✗" in row)
    assert ">2.<" in row and "step 2: False" in repr(proof)


@pytest.mark.parametrize(
    "source, note",
    [
        ("1 + 1e-6*exp(1) <= 1", "it compares $1.000003$ with $1$"),
        ("exp(1e-20) <= 1", "larger by $10^{-20}$"),
        ("x < x", "both sides are $1$"),
        ("case x <= ln(2) \n x <= 0.693147", "False at $x=0.693147063$"),
        ("case x > 0 \n 0 <= x <= 1", r"where $x \le 1$ fails"),
    ],
)
def test_a_counterexample_shows_enough_digits_to_be_one(source, note):
    assert note in Setting(numbers="x").prove(source).lines[0].note


def test_running_the_givens_again_says_which_cells_to_run():
    givens = lambda: Setting(numbers="rerun", facts={"rate": "rerun <= 1", "other": "rerun >= 0"})
    first = givens()
    first.prove("rerun <= 2  # [rate]", name="A")
    first.prove("rerun <= 3  # [A]", name="B")
    again = givens()
    for attempt in (
        lambda: again.prove("rerun <= 4  # [B]"),
        lambda: again.by_cases("rerun <= 4", ["B"]),
        lambda: Setting(within=again, numbers="y").prove("rerun <= 4  # [B]"),
        lambda: again.what_if({"rate": "rerun <= 100"}),
    ):
        with pytest.raises(ValueError, match=r"Run the cells that prove \[A\], \[B\], and then"):
            attempt()
    again.prove("rerun >= -1  # [other]", name="C")
    page = again.what_if({"rate": "rerun <= 100"})._repr_markdown_()
    assert "None of these proofs uses [rate]" in page and "[A], [B]" in page
    assert "solid #888888" in page


@pytest.mark.parametrize(
    "source, limit",
    [
        ("1e999999999 > x", "300 digits"),
        (" + ".join(["x"] * 1500) + " > 0", "1,000 symbols"),
        ("(" * 300 + "x" + ")" * 300 + " > 0", "40 operations"),
        ("x" + "*x" * 300 + " > 0", "40 operations"),
        ("not " * 300 + "x > 0", "40 operations"),
        ("x" + "\n = x" * 1000, "100 lines"),
    ],
    ids=lambda source: source[:20],
)
def test_text_past_a_limit_is_refused(setting, source, limit):
    with pytest.raises(ValueError, match=f"limit of {limit}"):
        setting.prove(source)


@pytest.mark.parametrize(
    "source",
    [
        "(((9**64)**64)**64)**64 > x",
        "exp(exp(exp(exp(10)))) > x",
        "9**9**9 >= 0",
        "((x**64)**64)**64 >= 0",
        "(x + z + eta + lam + 1)**64 >= 0",
        "abs(" * 30 + "x" + ")" * 30 + " >= 0",
        "diff(" * 15 + "exp(x**2)*ln(1 + x**2)" + ", x)" * 15 + " >= 0",
    ],
    ids=lambda source: source[:24],
)
def test_a_line_that_grows_past_a_limit_never_reaches_the_solver(setting, source, monkeypatch):
    monkeypatch.setattr("gapproof.kernel.solver.Solver.ask", None)
    (line,) = setting.prove(source).lines
    assert line.mark == "unknown" and "limit" in line.note


def test_every_page_is_markdown_with_no_html_alternative(setting):
    proof = setting.prove("abs(eta) + norm(u) \n >= eta  # $|η| ≥ η$ | [small]", name="bars")
    formatter = InteractiveShell().display_formatter
    for shown in (setting, proof, setting.what_if({"small": None}), gv.grade("1.3", proof)):
        assert set(formatter.format(shown)[0]) == {"text/plain", "text/markdown"}
    rows = [row for row in proof.markdown().splitlines() if row.startswith("|")]
    assert [row.count("|") for row in rows] == [6] * 4
    assert not re.search(r"\\[()]", proof.markdown())


@pytest.mark.parametrize(
    "words",
    [
        "<script>alert(1)</script>",
        "*a* _b_ `c` ~~d~~ | e",
        "![a, b](x.png)",
        "costs $5",
        r"\(x\) &lt;",
    ],
)
def test_a_readers_words_stay_text(setting, words):
    page = setting.prove(f"x \n = x  # {words}", name=f"1 {words}").markdown()
    html = MarkdownIt().enable(["table", "strikethrough"]).render(page)
    tags = set(re.findall(r"<(\w+)", html))
    assert tags <= {"div", "p", "b", "span", "table", "thead", "tbody", "tr", "th", "td"}
    assert unescape(re.sub("<[^>]*>", "", html)).count(words) == 2


def test_latex_is_an_align_to_paste(setting):
    proof = setting.prove("case x > 0 \n 4*eta \n <= 1  # $η$ is [small]: 25% ≤ a_b \n <= 1/2")
    assert proof.latex().splitlines() == [
        r"\begin{align*}",
        r"& \text{When $x > 0$:} \\",
        r"& 4 \eta \\",
        r"&\le 1 && \text{$\eta $ is small: 25\% $\le $ a\_b} \\",
        r"&\le \tfrac{1}{2} && \text{(refuted)}",
        r"\end{align*}",
    ]
