import pytest

from gapviz import Setting


@pytest.fixture
def setting():
    return Setting(
        numbers="x y eta",
        integers="n",
        vectors="u v",
        assume=["eta > 0"],
        facts={"small": "eta <= 1/4", "y": "y == 2*x"},
        cited={"famous": "x <= 10"},
    )


def marks(proof):
    return [line.mark for line in proof.lines if line.mark]


def test_a_step_may_use_only_the_facts_that_it_names(setting):
    assert setting.prove("4*eta \n <= 1  # [small]").status == "proved"
    unnamed = setting.prove("4*eta \n <= 1  # obviously")
    assert unnamed.status == "unknown" and "named the fact [small]" in unnamed.lines[1].note


def test_the_false_line_is_marked_with_values_that_honour_every_fact(setting):
    proof = setting.prove("y + 8*eta \n = 2*x + 8*eta # [y] \n <= 2*x + 1 # [small] \n < 2*x + 3")
    assert marks(proof) == ["proved", "refuted", "proved"] and proof.status == "refuted"
    values = proof.lines[2].counterexample
    assert 1 < 8 * values["eta"] <= 2 and values["y"] == 2 * values["x"]
    assert "still holds" in proof.footer
    assert "is false too" in setting.prove("8*eta \n <= 1 # [small]").footer


def test_a_chain_is_as_weak_as_what_it_rests_on(setting):
    assert setting.prove("y \n = 2*x # [y] \n <= 20 # [famous]", name="cap").status == "cited"
    assert setting.prove("y <= 21 # [cap]").status == "cited"
    assert setting.sample("for q: 0 < q < 1 \n q**2 <= q", name="guess").status == "tested"
    assert setting.prove("eta**2 <= eta # [small] [guess: q = eta]").status == "tested"
    setting.prove("x <= 0", name="wishful")
    assert setting.prove("x <= 1 # [wishful]").status == "unknown"


def test_a_lemma_holds_only_under_its_own_condition(setting):
    setting.prove("case x >= 1 \n x**2 >= x", name="case")
    setting.prove("for q: q >= 1 \n q**2 >= q", name="general")
    assert setting.prove("x**2 >= x # [case]").status == "refuted"
    assert setting.prove("x**2 >= x # [general: q = x]").status == "refuted"


def test_cases_must_cover_everything_and_reach_the_goal(setting):
    for name, case in {"left": "x < 0", "right": "x > 0", "middle": "x == 0"}.items():
        setting.prove(f"case {case} \n abs(x) >= x", name=name)
    assert setting.by_cases("abs(x) >= x", ["left", "right", "middle"]).status == "proved"
    assert setting.by_cases("abs(x) > x", ["left", "right", "middle"]).status == "refuted"
    assert setting.by_cases("abs(x) >= x", ["left", "right"]).lines[2].counterexample["x"] == 0


@pytest.mark.parametrize(
    "source",
    [
        "x/x \n = 1",
        "sqrt(x)**2 \n = x",
        "exp(ln(x)) \n = x",
        "0*(1/x) \n = 0",
        "1/0 \n >= 0",
        "x**-1*x == 1",
        "diff(abs(x), x) <= 1",
        "9**9**9 >= 0",
    ],
)
def test_what_may_be_undefined_is_unknown_though_sympy_cancels_it(setting, source):
    assert setting.prove(source).status == "unknown"


def test_what_is_defined_where_it_is_used_is_proved(setting):
    assert setting.prove("(x/x if x > 0 else 1) \n = eta/eta \n = 10*0.1").status == "proved"
    assert setting.prove("n**2 >= n").status == "proved"


def test_a_name_keeps_its_definition():
    logs = Setting(numbers="p ell", assume=["0 < p <= 1"], facts={"ell": "ell == -ln(p)"})
    assert logs.prove("1 - p \n <= ell # [ell]").status == "proved"
    assert logs.prove("2 - 2*p \n <= ell # [ell]").status == "refuted"


def test_vectors_have_any_dimension(setting):
    assert (
        setting.prove("norm(u - v)**2 \n <= 2*norm(u)**2 + 2*norm(v)**2 # as $‖u+v‖^2 ≥ 0$").status
        == "proved"
    )
    assert setting.prove("dot(u, v) <= norm(u)*norm(v)").status == "proved"
    assert setting.prove("norm(u + v)**2 == norm(u)**2 + norm(v)**2").status == "refuted"
    assert setting.prove("u - v == v - u").status == "refuted"


def test_calculus_checks_the_point_the_slope_and_its_sign(setting):
    claim = "for q: q > 0 \n ln(q) <= q - 1"
    assert setting.by_calculus(claim, at="1", slope="1 - 1/q").status == "proved"
    assert marks(setting.by_calculus(claim, at="1", slope="q - 1"))[1] == "refuted"
    assert marks(setting.by_calculus(claim, at="2", slope="1 - 1/q"))[2] == "refuted"
    assert (
        marks(setting.by_calculus(claim.replace("- 1", "- 2"), at="1", slope="1 - 1/q"))[0]
        == "refuted"
    )
    assert setting.by_calculus("for q: \n exp(q) > q", at=0, slope="exp(q) - 1").status == "proved"
    assert setting.by_calculus("for q: q >= 2 \n 0 <= q", at="1", slope="1").status == "refuted"
    for no_interval in ("q != 0", "q**2 > 1", "q < -1 or q > 1"):
        with pytest.raises(ValueError, match="heading"):
            setting.by_calculus(f"for q: {no_interval} \n 0 <= q", at="2", slope="1")


def test_what_if_leaves_the_setting_as_it_was(setting):
    setting.prove("4*eta \n <= 1 # [small]", name="bound")
    changes = ["eta <= 1/8", "eta <= 1/2", None]
    assert [setting.what_if({"small": new}).status for new in changes] == [
        "proved",
        "refuted",
        "refuted",
    ]
    assert setting.prove("4*eta <= 1 # [bound]").status == "proved"


@pytest.mark.parametrize(
    "source, message",
    [
        (
            "x \n = x \n <= x + etta",
            r"Step 2, `x \+ etta`: unknown name 'etta'. Did you mean 'eta'",
        ),
        ("x \n <= (x + 1", "Step 1.*never closed"),
        ("x \n <= 2eta", r"Step 1.*products written with \*"),
        ("x^2 \n >= 0", r"Step 0.*\*\*"),
        ("x \n <= sin(x)", "Step 1.*unknown function 'sin'"),
        ("x \n <= x # [smal]", "Step 1.*unknown fact 'smal'"),
        ("x \n <= x + u", "Step 1"),
        ("x \n <= x + 1 \n >= x", "one way"),
        ("x \n x + 1", "Step 1"),
        ("x + 1", "statement"),
        ("x \n = __import__('os').getcwd()", "Step 1.*cannot read"),
        ("case eta < 0 \n x <= 1", "contradictory"),
        ("case eta > 1 \n x <= 1", "contradictory"),
        ("for x: x > 0 \n x >= 0", "needs a variable"),
    ],
)
def test_a_typo_names_its_step(setting, source, message):
    with pytest.raises(ValueError, match=message):
        setting.prove(source)


@pytest.mark.parametrize(
    "source",
    [
        "abs(x) == x if x > 0 else 1",
        "abs(u - v) == u + v",
        "u*u == u",
        "x**u > 0",
        "iff(x > 0)",
        "iff(x > 0, x > 0, x < 0)",
        "case x \n x >= 0",
        "x < True",
    ],
)
def test_a_formula_of_the_wrong_kind_gets_no_verdict(setting, source):
    with pytest.raises(ValueError, match="Step 0|heading"):
        setting.prove(source)


def test_a_derivative_does_not_hold_a_dependent_letter_fixed(setting):
    assert setting.prove("diff(y, x) == 0 # [y]").status == "unknown"
    assert setting.prove("diff(eta*x, x) == eta").status == "proved"


def test_one_statement_methods_check_all_that_they_are_given(setting):
    cornered = setting.by_calculus("for q: -1 <= q <= 1 \n 0 <= -q", "0", "-1 if q < 0 else 1")
    assert cornered.status == "refuted"
    with pytest.raises(ValueError, match="one statement"):
        setting.by_calculus("for q: q > 0 \n ln(q) \n <= -100 \n <= q - 1", "1", "1 - 1/q")
    assert setting.sample("for q: 0 < q < 1 \n ln(q - 1/2) <= 0").status == "unknown"


def test_long_decimals_and_half_filled_proofs(setting):
    assert setting.prove("0.99999999999999999 < 1").status == "proved"
    assert marks(setting.prove("x \n <= x - 1 \n <= ...")) == ["refuted", "unknown"]


def test_a_proof_lists_the_facts_that_it_rests_on(setting):
    setting.prove("y \n = 2*x # [y] \n <= 20 # [famous]", name="cap")
    assert setting.prove("y \n <= 20 # [cap] \n <= 20 + eta").rests_on == {"y", "famous"}
    assert setting.prove("eta <= 1 # [small] \n => eta <= 2").rests_on == {"small"}
    defined = setting.prove("sqrt(10 - x) >= 0")
    assert (defined.status, defined.rests_on) == ("cited", {"famous"})


def test_an_inner_setting_sees_the_outer_ones_later_lemmas(setting):
    inner = Setting(within=setting, numbers="z")
    setting.prove("eta <= 1 # [small]", name="later")
    assert inner.prove("eta <= 2 # [later]", name="own").status == "proved"
    assert "own" not in setting.proofs


def test_what_if_checks_a_lemma_before_what_cites_it(setting):
    setting.prove("eta <= 1 # [small]", name="first")
    setting.prove("eta <= 1/2 # [small]", name="second")
    setting.prove("eta <= 1 # [second]", name="first")
    changed = setting.what_if({"small": "eta <= 3/4"}).proofs
    assert [(name, proof.status) for name, proof in changed.items()] == [
        ("second", "refuted"),
        ("first", "unknown"),
    ]


def test_what_if_needs_something_to_check(setting):
    setting.prove("eta <= 1 # [small]")
    with pytest.raises(ValueError, match="nothing to check"):
        setting.what_if({"small": "eta <= 100"})
    with pytest.raises(ValueError, match="Nothing is changed"):
        setting.what_if({})


@pytest.mark.parametrize(
    "heading, false_somewhere, true_throughout",
    [
        ("for q: 0 < q < 1000", "q < 980", "q > 0"),
        ("for q: 0 < q <= 1/3", "q < 1/3", "q <= 1"),
        ("for q:", "q > -5", "1 + q <= exp(q)"),
        ("for q:", "abs(q) > 0.1", "abs(q) >= q"),
        ("for q: q > 1e12", "q < 2e12", "q > 1e12"),
        ("for q: -3 < q < -2", "q < -2.05", "q**2 > 4"),
        ("for q: 0 < q < 1e-9", "q < 9e-10", "q < 1e-9"),
        ("for q: abs(q - 500) < 1e-4", "q < 500.00001", "q > 499"),
        ("for q: 0 < q < 1 or 1000 < q < 1001", "q < 5", "q > 0"),
        ("for p, q: 0 < p < q < 50", "q - p < 40", "p < q"),
        ("for p, q: p + q == 1", "p*q >= 0", "p*q <= 1/4"),
    ],
)
def test_sample_draws_from_the_whole_range(heading, false_somewhere, true_throughout):
    assert Setting().sample(f"{heading} \n {false_somewhere}").status == "refuted"
    (line,) = Setting().sample(f"{heading} \n {true_throughout}").lines
    assert (line.mark, line.reason) == ("tested", "true at 200 random values")


def test_a_summary_shows_the_lines_of_a_lemma_only_if_it_fails():
    given = Setting(numbers="x")
    given.prove("x**2 >= 0", name="true")
    given.prove("x**2 >= x", name="false")
    assert "gapviz-steps" not in given.summary("true")._repr_markdown_()
    given.prove("x**2 + 1 >= x  # [false]", name="above")
    for names in ["true", "false"], ["above"], ["above", "false"]:
        assert given.summary(*names)._repr_markdown_().count("False at") == 1
    assert "✗ a step fails" in given.summary("false")._repr_markdown_()


def test_an_unknown_fact_is_not_answered_with_a_long_list():
    given = Setting(numbers="x", facts={f"bound {n}": f"x <= {n}" for n in range(9)})
    with pytest.raises(ValueError, match="proves it first.$"):
        given.prove("x <= 1  # [zzz]")
