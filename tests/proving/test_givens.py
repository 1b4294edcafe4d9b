"""Marks hold when the givens slip, or bite only late."""

import pytest

import gapviz as gv
from gapviz import Setting

WALK = {
    "start": "w[1] == 0",
    "step": "for t: w[t+1] == w[t] - 1",
    "bounded": "for t: -1 <= w[t] <= 1",
}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"bounded": "for t: abs(w[t]) <= 30"},
        {"bounded": "for t: w[t] >= -10**9"},
        {"step": "for t: w[t+1] == w[t] + c", "bounded": "for t: w[t] <= N"},
        {"step": "for t: w[t+1] - w[t] >= 1/N"},
        {"step": "for t: w[t+1] == 2*w[t] + 1", "bounded": "for t: w[t] <= 1000"},
        {"start": "w[1] == N", "step": "for t: w[t+1] <= w[t]/2", "bounded": "for t: w[t] >= 1"},
        {"start": "w[1] == N", "step": "for t: w[t+1] <= w[t]*0.99", "bounded": "for t: w[t] >= c"},
    ],
    ids=str,
)
def test_givens_that_cannot_go_on_are_refused_by_name(changes):
    variables = {"numbers": "c w[t] z[t]", "integers": "N", "assume": ["c > 0", "N >= 1"]}
    innocent = {"other": "for t: z[t] >= w[t]"}
    with pytest.raises(
        ValueError, match=r"contradictory.*\[step\] and \[bounded\] together"
    ) as error:
        Setting(**variables, facts=innocent | WALK | changes)
    assert "other" not in str(error.value)


def test_what_if_refuses_such_a_change():
    setting = Setting(numbers="w[t]", facts=WALK | {"step": "for t: w[t+1] == -w[t]"})
    setting.prove("w[2] == 0  # [start], [step]", name="still")
    with pytest.raises(ValueError, match=r"With this change.*contradictory.*\[bounded\]"):
        setting.what_if({"step": WALK["step"]})


def perceptron_that_always_errs(margin):
    setting = Setting(
        numbers="y[t] gamma",
        integers="T",
        vectors="u w[t] x[t]",
        assume=["T >= 1", "norm(u) == 1", "gamma > 0"],
        definitions={"start": "w[1] == 0", "step": "for t: w[t+1] == w[t] + y[t]*x[t]"},
        facts={
            "mistake": "for t: y[t]*dot(w[t], x[t]) <= 0",
            "margin": f"for t: y[t]*dot(u, x[t]) >= {margin}",
            "size": "for t: norm(x[t]) <= 1 and y[t]**2 == 1",
        },
    )
    grows = f"dot(u, w[T+1]) >= T*{margin}  # [start], [step], [margin]"
    setting.by_induction(grows, on="T", name="grows")
    short = "norm(w[T+1])**2 <= T  # [start], [step], [mistake], [size]"
    setting.by_induction(short, on="T", name="short")
    return setting


@pytest.mark.parametrize("margin", ["1/10", "gamma"])
def test_a_bound_on_a_letter_that_the_givens_leave_free_shows_that_they_cannot_go_on(margin):
    setting = perceptron_that_always_errs(margin)
    assert setting.prove("T <= 100").status == "unknown"
    chain = (
        f"T*{margin} \n <= dot(u, w[T+1])  # [grows] \n <= norm(w[T+1]) \n <= sqrt(T)  # [short]"
    )
    with pytest.raises(ValueError, match=r"seem contradictory.*\[mistake\].*every T"):
        setting.prove(chain)


@pytest.mark.parametrize("rate", ["eta == 1/sqrt(T)", "0 < eta <= 1/T"])
def test_an_assumption_that_tunes_a_rate_still_leaves_T_free(rate):
    facts = {"root": "for t: a[t] == sqrt(t)", "bounded": "for t: a[t] <= 100"}
    setting = Setting(numbers="a[t] eta", integers="T", assume=["T >= 1", rate], facts=facts)
    with pytest.raises(ValueError, match="contradictory"):
        setting.prove("sqrt(T) \n = a[T]  # [root] \n <= 100  # [bounded]")


@pytest.mark.parametrize(
    "formula, since, bound",
    [
        ("sqrt(t)", "1", "C + t/1000"),
        ("1/t", "K", "0.001"),
        ("2*sqrt(t)/t", "K", "0.05"),
        ("0.99**t", "K", "0.01"),
        ("1000*ln(t)", "K", "t"),
        ("abs((C - 0.37)*sqrt(t))", "1", "1"),
    ],
)
def test_a_bound_that_holds_for_very_particular_constants_is_not_refused(formula, since, bound):
    facts = {"a": f"for t: a[t] == {formula}", "bounded": f"for t: t >= {since} \n a[t] <= {bound}"}
    setting = Setting(numbers="a[t] C", integers="K", assume=["K >= 1"], facts=facts)
    chain = f"for t: t >= {since} \n {formula} \n = a[t]  # [a] \n <= {bound}  # [bounded]"
    assert setting.prove(chain).status == "proved"


def test_what_if_refuses_a_change_that_bounds_every_round():
    steps = {"start": "w[1] == 0", "step": "for t: w[t+1] == w[t] + 1/sqrt(t)"}
    box = {"box": "for t: t <= T + 1 \n w[t] <= 100"}
    setting = Setting(numbers="w[t]", integers="T", assume=["T >= 1"], facts=steps | box)
    setting.by_induction("for n: w[n+1] >= sqrt(n)  # [start], [step]", on="n", name="grows")
    bound = setting.prove("sqrt(T) \n <= w[T+1]  # [grows] \n <= 100  # [box]", name="bound")
    assert bound.status == "proved"
    with pytest.raises(ValueError, match=r"seem contradictory.*\[box\]"):
        setting.what_if({"box": "for t: w[t] <= 100"})


@pytest.mark.parametrize(
    "step, formula, bound",
    [
        ("a[t]/2 + 1", "2 - 4*(1/2)**n", "1.99"),
        ("a[t] + 1/(t*(t + 1))", "1 - 1/n", "0.9"),
        ("a[t] + 5000/(t*(t + 1))", "5000 - 5000/n", "4500"),
    ],
)
def test_givens_that_only_pin_a_constant_are_not_refused(step, formula, bound):
    facts = {
        "start": "a[1] == 0",
        "step": f"for t: a[t+1] == {step}",
        "bounded": "for t: a[t] <= B",
    }
    setting = Setting(numbers="a[t] B", facts=facts)
    setting.by_induction(f"for n: a[n] == {formula}  # [start], [step]", on="n", name="formula")
    for heading, n, value in ("", 10, bound), ("for n:", "n", formula):
        chain = f"{heading} \n B \n >= a[{n}]  # [bounded] \n >= {value}  # [formula]"
        assert setting.prove(chain).status == "proved"


@pytest.mark.parametrize("rate", ["1 - t/T", "(T - t + 1)/T", "T - t"])
def test_a_rate_that_turns_negative_after_the_last_round_is_refused(rate):
    facts = {"rate": f"for t: eta[t] == {rate}", "positive": "for t: eta[t] >= 0"}
    with pytest.raises(ValueError, match=r"\[rate\] and \[positive\]"):
        Setting(numbers="eta[t]", integers="T", assume=["T >= 1"], facts=facts)


def test_a_line_is_not_proved_if_its_opposite_follows_too():
    facts = {"rate": "for t: eta[t] == 1 - t/T**3", "positive": "for t: eta[t] >= 0"}
    setting = Setting(numbers="eta[t]", integers="T", assume=["T >= 100"], facts=facts)
    with pytest.raises(ValueError, match=r"\[positive\].*\[rate\]|\[rate\].*\[positive\]"):
        setting.prove("eta[T*T*T + 1] < 0  # [rate]")


def test_no_game_is_shown_that_breaks_a_given_in_its_own_rounds():
    facts = {"rate": "for t: eta[t] == 1/sqrt(t)", "large": "for t: t <= T \n eta[t] >= c"}
    setting = Setting(numbers="eta[t] c", integers="T", assume=["T >= 1", "c > 0"], facts=facts)
    (line,) = setting.prove("c*sqrt(T) <= 1").lines
    assert line.mark == "unknown" and "fails" not in line.note


@pytest.mark.parametrize("first", ["for i: P[1,i] == 1", "for i: P[1,i] >= 2/3"])
def test_givens_that_pin_a_size_against_an_assumption_are_refused(first):
    facts = {"first": first, "total": "for t: sum(P[t,i], i) == 1"}
    variables = {"numbers": "P[t,i]", "integers": "N", "ranges": {"i": "N"}}
    with pytest.raises(ValueError, match=r"`N >= 2`, \[first\] and \[total\]"):
        Setting(**variables, assume=["N >= 2"], facts=facts)
    assert Setting(**variables, assume=["N >= 1"], facts=facts).prove("N >= 2").status == "refuted"


@pytest.mark.parametrize(
    "fact",
    [
        "for q: q > 0 and ln(q) <= q - 1",
        "for q: ln(q) <= q - 1 and q > 0",
        "for q: exp(ln(q)) == q",
        "for q: sqrt(q)**2 == q",
        "for q: q >= c and f(q) <= 1",
        "for p, q: p <= q and f(p) <= f(q)",
        "for t, q: 0 <= q <= 1 and a[t]*q <= 1",
        "for q: q > 0 \n q < 1 and f(q) <= 1",
        "for u: norm(u) <= c and dot(u, g) <= 1",
    ],
)
def test_a_given_for_all_values_must_be_true_at_all_of_them(fact):
    with pytest.raises(ValueError, match="'mine'.*heading"):
        Setting(numbers="c a[t] f(q)", vectors="u g", facts={"mine": fact})


@pytest.mark.parametrize(
    "fact, claim",
    [
        ("for q: q > 0 \n ln(q) <= q - 1", "ln(b) <= b - 1  # [mine: q = b]"),
        ("for q: f(q) == ln(q)", "f(b) == ln(b)  # [mine]"),
        ("for q: b*q - q**2 <= c", "b - 1 <= c  # [mine: q = 1]"),
        ("for t: b/t <= c", "b <= 2*c  # [mine: t = 2]"),
        ("for t: b/t <= c and a[t] <= 1", "a[1] <= 1  # [mine]"),
        ("for t: 1 - 1/t <= c", "c >= 0.9  # [mine: t = 10]"),
    ],
)
def test_a_given_that_can_hold_at_all_values_is_accepted(fact, claim):
    setting = Setting(numbers="b c a[t] f(q)", assume=["b > 0"], facts={"mine": fact})
    assert setting.prove(claim).status == "proved"


def with_draws(total, **lists):
    return Setting(
        numbers="loss[t,i] P[t,i] paid[t] L[t]",
        integers="N I[t]",
        ranges={"i": "N"},
        draw="I[t] ~ P[t,i]",
        after="paid",
        definitions={"paid": "for t: paid[t] == loss[t,I[t]]", "total": total},
        **lists,
    )


@pytest.mark.parametrize(
    "total",
    [
        "for t: L[1] == 0 and L[t+1] == L[t] + loss[t,I[t]]",
        "for t: L[t] + loss[t,I[t]] == L[t+1]",
        "for t: L[t+1] - L[t] == paid[t]",
        "for t: paid[t] == L[t+1] - L[t]",
        "for t: L[t+1] <= L[t] + paid[t] and L[t+1] >= L[t] + paid[t]",
        "for t: implies(I[t] == 1, L[t+1] == L[t] + 1) and implies(I[t] != 1, L[t+1] == L[t])",
        "for t: 2*L[t] == sum(paid[n], n, 1, t - 1)",
    ],
)
def test_what_depends_on_the_draws_must_be_listed_however_it_is_defined(total):
    with pytest.raises(ValueError, match="'total', L would depend on a draw"):
        with_draws(total)
    assert with_draws(total, before="L").prove("E(L[2]**2) == E(L[2])**2").status == "refuted"


@pytest.mark.parametrize("latex", ["|A|", r"\lvert A\rvert", r"\left|A\right|", r"\sum_t |A_t|"])
def test_single_bars_say_nothing_about_a_sign(latex):
    setting = Setting(numbers="a b c d", names={"det": latex}, facts={"det": "det == a*d - b*c"})
    assert setting.prove("a*d >= b*c  # [det]").status == "refuted"


def test_a_sign_that_the_notation_implies_is_shown_and_listed():
    setting = Setting(names={"size": r"\|A\|"})
    proof = setting.prove("size + 1 > 0", name="mine", title="Theorem")
    assert r"The notation says that $\Vert A\Vert \ge 0$" in setting._repr_markdown_()
    assert proof.rests_on == {"the notation for size"} and "the notation" in proof.footer


def test_a_proof_rests_on_what_shows_it_to_be_well_defined():
    facts = {"positive": "for t: a[t] > 0"}
    setting = Setting(numbers="a[t]", integers="T", assume=["T >= 1"], facts=facts)
    lemma = setting.prove("sum(2*ln(a[t]), t, 1, T) == 2*sum(ln(a[t]), t, 1, T)", name="twice")
    assert lemma.status == "proved" and lemma.rests_on == {"positive"}
    assert setting.what_if({"positive": "for t: a[t] < 0"}).status == "unknown"


def test_a_sum_does_not_seem_to_run_over_a_letter_that_was_put_in():
    sums = Setting(numbers="c a[t]", integers="T", assume=["T >= 1"])
    constant = sums.prove("sum(c, t, 1, T) == c*T", name="constant", title="Lemma")
    (line,) = (
        Setting(numbers="eta_t", integers="T", assume=["T >= 1"]).cite(constant, "c = eta_t").lines
    )
    assert line.mark == "proved" and "_{t'=1}" in line.latex


def test_a_heading_shows_the_range_of_an_index_that_no_sequence_does():
    setting = Setting(numbers="p[k] a[t]", integers="K", ranges={"k": "K"})
    assert r"k=1,\dots,K" in setting.prove("for k: k <= K").heading
    assert r"k=1,\dots,K" in setting.prove("for k: k <= K + a[k]**2").heading
    assert r"\dots" not in setting.prove("for k: p[k]**2 >= 0").heading


@pytest.mark.parametrize("last", ["7", "700", "T + 5"])
def test_a_line_that_a_late_round_makes_true_is_not_refuted(last):
    facts = {"falling": "for t: a[t+1] <= a[t]", "ends": f"for t: t >= {last} \n a[t] == 0"}
    setting = Setting(numbers="a[t]", integers="T", assume=["T >= 1"], facts=facts)
    assert setting.prove("a[1] >= 0  # [falling], [ends]").status != "refuted"
    assert setting.prove("a[1] <= 0  # [falling], [ends]").status == "refuted"


@pytest.mark.parametrize("numbers", ["c M[t] z[s]", "c M[t]"])
@pytest.mark.parametrize(
    "fact, claim",
    [
        ("for t, s: M[t]*s <= c", "for t, s: M[t]*s <= c  # [small]"),
        ("for t, s: M[t]/s <= c", "sum(M[1]/s, s, 1, T) <= T*c  # [small]"),
        ("for t, s: M[t]/s <= c", "sum(M[t]/s, s, 1, T) <= T*c  # [small]"),
        ("for t, s: M[t]/s <= c", "sum(M[m]/m, m, 1, T) \n <= T*c  # [small: t = m; s = m]"),
    ],
)
def test_a_fact_is_used_where_its_index_is_a_number(numbers, fact, claim):
    setting = Setting(numbers=numbers, integers="T", assume=["T >= 1"], facts={"small": fact})
    assert setting.prove(claim).status == "proved"


def test_a_value_in_a_reason_may_hold_any_running_index():
    setting = Setting(numbers="a[t]", integers="T", assume=["T >= 1"])
    setting.prove("for q: 2*q <= q**2 + 1", name="small")
    claim = "sum(2*a[m], m, 1, T) <= sum(a[m]**2 + 1, m, 1, T)  # [small: q = a[m]]"
    assert setting.prove(claim).status == "proved"


@pytest.mark.parametrize("unused", [{}, {"numbers": "c[t]"}, {"vectors": "w[t] Pi(w)"}])
@pytest.mark.parametrize(
    "claim, status",
    [
        ("for x, y: x > 0 and y > 0 \n ln((x + y)/2) >= (ln(x) + ln(y))/2", "proved"),
        (
            "for x, y, p: x > 0 and y > 0 and 0 <= p <= 1 \n"
            "ln(p*x + (1 - p)*y) >= p*ln(x) + (1 - p)*ln(y)",
            "proved",
        ),
        ("for x: x <= 12/19 \n 19*x < 12", "refuted"),
    ],
)
def test_a_declaration_that_a_line_does_not_use_does_not_change_its_mark(unused, claim, status):
    assert Setting(**unused).prove(claim).status == status


@pytest.mark.parametrize(
    "claim, words",
    [
        ("sum(1, k != y) >= 0", r"ind\(k != y\)"),
        ("abs(K, 1) >= 0", r"abs\(x\)"),
        ("min(K) + ln(K, 2) >= 0", r"ln\(x\)"),
        ("K(1 + K) >= 0", r"\*"),
        ("A @ x == x", "no matrix products"),
        ("A*x == x", "no matrix products"),
    ],
)
def test_a_slip_in_a_formula_is_named(claim, words):
    setting = Setting(integers="K y", vectors="x", matrices="A", ranges={"k": "K"})
    with pytest.raises(ValueError, match=words):
        setting.prove(claim)


def test_check_names_a_missing_star_and_survives_an_evident_claim():
    with pytest.raises(ValueError, match=r"x\*\("):
        gv.check("x(1+x) >= 0")
    assert gv.check("implies(x > 0 and 1 > 2, x > 5)").status == "proved"


def test_a_far_entry_is_refuted_by_a_pattern():
    (line,) = Setting(numbers="a[t]").prove("a[3000000] >= 1").lines
    assert line.mark == "refuted" and "does not change" in line.note
    assert len(line.counterexample) < 10


def test_a_game_that_may_not_go_on_is_shown_and_refutes_nothing():
    steps = {"start": "w[1] == 0", "step": "for t: w[t+1] == w[t] + v[t]"}
    facts = {"turning": "for t: dot(w[t], v[t]) == 0", "unit": "for t: norm(v[t])**2 == 1"}
    (line,) = Setting(vectors="w[t] v[t]", facts=steps | facts).prove("norm(w[2]) <= 1/2").lines
    assert line.mark == "unknown" and line.game and "can go on" in line.note


DESCENT = {
    "numbers": "eta",
    "integers": "T",
    "vectors": "w[t] g[t]",
    "assume": ["eta > 0", "T >= 1"],
    "definitions": {"start": "w[1] == 0", "step": "for t: w[t+1] == w[t] - eta*g[t]"},
    "facts": {"short": "for t: norm(g[t]) <= 1"},
}


def theorem_among(**more):
    return Setting(**DESCENT, **more).prove(
        "w[2] == -eta*g[1]  # [start], [step]", "one", "Theorem"
    )


def test_a_theorem_offers_an_example_that_meets_its_givens():
    theorem = theorem_among()
    values = theorem.example
    assert values["eta"] > 0 and sum(entry**2 for entry in values["g[1]"]) <= 1
    assert "An example in which all its givens hold" in theorem.markdown()


def test_a_theorem_says_so_if_no_example_was_found():
    setting = Setting(numbers="f(q)", facts={"wild": "for q: f(q)**3 + f(q) == q"})
    theorem = setting.prove("f(0)**3 == -f(0)  # [wild]", name="zero", title="Theorem")
    assert theorem.example is None and "No example was found" in theorem.markdown()


def test_an_author_s_example_is_checked_like_any_other():
    values = theorem_among(example={"eta": 0.25, "T": 2, "g": [[0.6, 0.8], [0, -1]]}).example
    assert (values["eta"], values["w[3]"]) == (pytest.approx(0.25), pytest.approx((-0.15, 0.05)))
    with pytest.raises(ValueError, match=r"not confirmed.*\[short\]"):
        theorem_among(example={"g": [[1, 1]]})


@pytest.mark.parametrize(
    "example, words",
    [
        (["eta == 1"], "dictionary"),
        ({"etta": 1}, "Did you mean 'eta'"),
        ({"eta": "1/2"}, "decimal or fraction"),
        ({"eta": float("nan")}, "decimal or fraction"),
        ({"eta": -1}, "`eta > 0`"),
        ({"t": 1}, "an index"),
        ({"T": 2.5}, "not a whole number"),
        ({"g[1]": [1, 0]}, "as a list"),
        ({"g": 1}, "a list of"),
        ({"g": [[1, 0], [1]]}, "same number of entries"),
    ],
)
def test_a_slip_in_an_example_is_named(example, words):
    with pytest.raises(ValueError, match=words):
        theorem_among(example=example)
