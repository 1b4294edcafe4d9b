import pytest

from gapviz import add_exercise, grade
from gapviz.exercises import agrees, grading, passes


@pytest.fixture(autouse=True)
def no_exercise_stays_added(monkeypatch):
    monkeypatch.setattr(grading, "ADDED", {})


@pytest.mark.parametrize(
    "number, advice",
    [(8.1, "as text"), ("8.9", "Chapter 8 has 8.1, 8.2"), ("77.1", "c77_"), ("W1", "Run the cell")],
)
def test_an_unknown_exercise_is_an_error(number, advice):
    with pytest.raises(ValueError, match=f"no exercise '?{number}.*{advice}"):
        grade(number, 0)


def test_an_added_exercise_is_graded_and_cannot_replace_one_of_ours():
    half = agrees(lambda x: x / 2, lambda draw: (draw.positive(4),))
    add_exercise("练习 1", half)
    assert grade("练习 1", lambda x: x * 0.5).status == "right"
    assert grade("练习 1", lambda x: x).status == "not yet"
    with pytest.raises(ValueError, match="starts with a letter"):
        add_exercise("8.1", half)


def test_a_check_that_is_itself_wrong_says_so():
    add_exercise("A", lambda answer: answer == 3)
    with pytest.raises(ValueError, match="must return None, or a sentence"):
        grade("A", 4)
    add_exercise("B", passes(lambda result, x: result > x, lambda draw: (1,)))
    with pytest.raises(ValueError, match="must return None, or a sentence"):
        grade("B", lambda x: x - 1)
    add_exercise("C", agrees(lambda x: 1 / x, lambda draw: (0,)))
    assert "the check fails there. ZeroDivisionError" in grade("C", lambda x: 1).comment


def test_a_count_must_be_exact_and_an_index_stays_whole():
    add_exercise("A", agrees(lambda n: n * n, lambda draw: (draw.whole(50, 90),)))
    assert grade("A", lambda n: n**2.0).status == "right"
    assert grade("A", lambda n: n * n + 1).status == "not yet"
    is_least = lambda place, v: None if v[place] == v.min() else "another entry is less."
    add_exercise("B", passes(is_least, lambda draw: (draw.array(3, 0, 2),)))
    assert grade("B", lambda v: v.argmin()).status == "right"


def test_another_judge_gets_the_answers_until_its_block_ends():
    def lenient(exercise, answer):
        return grading.Grade(exercise, "right", f"You said {answer}.")

    with grading.judged_by(lenient):
        assert repr(grade("8.1", 3)) == "Exercise 8.1: right. You said 3."
    assert grade("8.1", 3).status == "not yet"
