import pytest

from gapviz import Setting, grade


def test_equivalent_forms_pass_and_a_wrong_one_shows_an_input():
    assert grade("8.1", lambda c: min(0.25 * c, (2 - c) / 4)).status == "right"
    assert "For c = 0.2, you return 0.1, but it should be 0.05" in repr(
        grade("8.1", lambda c: c / 2)
    )


@pytest.mark.parametrize(
    "answer", [lambda c: 1 / 0, lambda c: None, lambda c: "<b>", 0.25, lambda: 1]
)
def test_a_broken_answer_raises_nothing_and_stays_text(answer):
    result = grade("8.1", answer)
    assert result.status == "not yet" and result._repr_markdown_().count("<b>") == 1


def test_a_flaw_needs_its_line_and_allowed_values():
    assert "true at z = 0.5" in grade("8.4", {"line": 1, "z": 0.5}).comment
    assert "only about z > 0" in grade("8.4", {"line": 1, "z": -2}).comment
    assert grade("8.4", {"line": 2, "z": 2}).status == "not yet"


def test_a_proof_must_prove_the_claim_one_move_at_a_time():
    given = Setting(numbers="eta X beta", facts={"a": "eta*X**2 <= 1", "b": "beta >= 1"})
    assert "Keep" in grade("10.3", given.prove("0 \n <= 0")).comment
    assert (
        "several facts" in grade("10.3", given.prove("eta*X**2 - beta \n <= 0 # [a] [b]")).comment
    )


@pytest.mark.parametrize(
    "number, advice",
    [(8.1, "as text"), ("8.9", "Chapter 8 has 8.1, 8.2"), ("77.1", "c77_"), ("eight", "as text")],
)
def test_an_unknown_exercise_is_an_error(number, advice):
    with pytest.raises(ValueError, match=f"no exercise '?{number}.*{advice}"):
        grade(number, 0)
