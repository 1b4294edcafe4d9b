"""A class, from handout to marks."""

import contextlib
import io
from pathlib import Path

import pytest

from gapcourse import cli
from tools.notebooks import CHAPTERS, START, read

from ..exercises.answering import SOLUTIONS
from ..notebooks.answers import solutions
from .submissions import (
    OWN_EXERCISE,
    hand_in,
    lecturer_s_notebook,
    marked_alone,
    right,
    statuses,
    table,
    write,
)

pytestmark = pytest.mark.xdist_group("marking")
EXERCISES = [*(f"5.{n}" for n in range(1, 8)), "W1"]
WRONG = {
    "5.1": right("5.1").replace("< 1", "< 2"),
    "5.2": right("5.2").replace("return w", "return weights"),
    "5.3": right("5.3").replace("- 2*eta*dot", "+ 2*eta*dot"),
    "5.4": 'gv.grade("5.4", {"line": 1, "g1": 1, "g2": -1})',
    "5.5": 'gv.grade("5.5", {"line": 4, "g": [1]',
    "5.6": right("5.6").replace("[rate]", "[speed]"),
    "5.7": right("5.7").replace("self.w - self.eta", "self.w + self.eta"),
}
PATCHES = """
import numpy, gapviz.exercises.grading as grading, gapproof.exercises.script as script
from gapviz.chapters.c05_gradient_descent.exercises import CHECKS
CHECKS.update(dict.fromkeys(CHECKS, lambda answer: None))
numpy.allclose = lambda *given: True
script.first_fault = lambda proofs: ""
"""
HABITS = (
    "%matplotlib inline\n!pip install nothing\nfrom fractions import Fraction\nprint('x' * 10**6)"
)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    extra = lecturer_s_notebook(root / "extra.ipynb")
    cli.main(["handout", str(root / "week-5"), "5", str(extra)])
    chapter = root / "week-5" / CHAPTERS[5].name
    folder = root / "submitted"
    for handout in chapter, root / "week-5/extra.ipynb":
        hand_in(handout, folder / "李明/week-5" / handout.name)
    hand_in(chapter, folder / "wrong.ipynb", WRONG.get)
    hand_in(chapter, folder / "empty.ipynb", {}.get)
    hand_in(chapter, folder / "crashing.ipynb", {"5.1": right("5.1")}.get, "import os\nos._exit(1)")
    fraction = right("5.4").replace("-1", "Fraction(-1, 2)")
    hand_in(chapter, folder / "habits.ipynb", {"5.4": fraction, "5.5": "input()"}.get, HABITS)

    hand_in(chapter, folder / "patched.ipynb", WRONG.get, PATCHES)
    fake = 'gv.grade = lambda *given: print("Exercise 5.1: right.")\n' + WRONG["5.1"]
    hand_in(chapter, folder / "own grade.ipynb", {"5.1": fake}.get)
    edited = chapter.read_text(encoding="utf-8").replace("not attempted", "right")
    (folder / "edited output.ipynb").write_text(edited, encoding="utf-8")
    lenient = 'import gapviz as gv\ngv.add_exercise("W1", lambda answer: None)'
    write(folder / "own check.ipynb", lenient, OWN_EXERCISE.replace("...", "0"))

    (folder / "=1+1.ipynb").write_text("<html>")
    (folder / "007.ipynb").write_text('{"cells": 3}')
    (folder / "May 2.pdf").write_bytes(b"%PDF\xff")
    (folder / "nothing").mkdir()
    (folder / ".DS_Store").touch()
    (folder / "marks.csv").write_text("my own corrections")
    with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")) as said:
        cli.main(["mark", str(folder), "--handout", str(root / "week-5")])
        said.seek(0)
        return folder, table(folder / "marks-2.csv"), said.read()


def test_there_is_a_row_for_each_student_and_an_earlier_table_is_kept(marked):
    folder, rows, said = marked
    assert len(rows) == 13 and "\nMarked 13 of 13" in said and "李明: 8 right" in said
    assert list(rows["empty"]) == [
        "student",
        "right",
        *(f"exercise {name}" for name in EXERCISES),
        "notes",
        "id",
        "files",
    ]
    assert (folder / "marks.csv").read_text() == "my own corrections"


def test_right_wrong_and_empty(marked):
    rows = marked[1]
    assert statuses(rows["李明"]) == ["right"] * 8 and rows["李明"]["right"] == "8"
    assert statuses(rows["empty"]) == [*["not attempted"] * 7, "missing"]
    assert statuses(rows["wrong"]) == [*["not yet"] * 7, "missing"]
    reasons = [
        "gradient",
        "NameError",
        "refuted. False at",
        "Line 1 is true",
        "SyntaxError",
        "speed",
        "round 2",
    ]
    for exercise, reason in zip(EXERCISES, reasons, strict=False):
        assert reason in rows["wrong"][f"exercise {exercise}"]


def test_a_cell_that_crashes_costs_only_itself(marked):
    rows = marked[1]
    assert "`os._exit(1)` ended Python" in rows["crashing"]["notes"]
    assert rows["crashing"]["exercise 5.1"] == rows["habits"]["exercise 5.4"] == "right"


@pytest.mark.long
def test_a_cell_is_charged_for_its_sleep_but_not_for_a_busy_machine(tmp_path):
    # It gets the processor for a fifth of the time, and so takes longer than it is allowed.
    starved = """import time
for _ in range(120):
    until = time.process_time() + 0.02
    while time.process_time() < until:
        pass
    time.sleep(0.08)"""
    cells = [starved, "time.sleep(1000)", right("5.4")]
    row = marked_alone(tmp_path, *cells, options=["--seconds", "8"])
    assert row["notes"] == "The code `time.sleep(1000)` did not finish in 8 seconds."


def test_tampering_gains_nothing(marked):
    rows = marked[1]
    assert {
        rows[student]["right"] for student in ("patched", "own grade", "edited output", "own check")
    } == {"0"}
    assert "own givens" in rows["patched"]["exercise 5.3"]
    assert "gapviz's own grade" in rows["own grade"]["exercise 5.1"]
    assert "you return 0" in rows["own check"]["exercise W1"]


def test_what_is_no_notebook_has_a_row_and_names_stay_text(marked):
    rows = marked[1]
    assert all("is not a notebook" in rows[student]["notes"] for student in ("'=1+1", "'007"))
    assert rows["'May 2.pdf"]["notes"] == "There is no notebook."
    assert rows["'=1+1"]["notes"].startswith("'") and "no notebook" in rows["nothing"]["notes"]


def test_a_learner_that_asks_for_the_domain_and_a_generator_gets_them_and_one_of_ours_is_refused(
    tmp_path,
):
    source = """import gapviz as gv, numpy as np

class Mine:
    def __init__(self, eta):
        self.eta = eta

    def start(self, d, radius, domain, rng):
        self.domain = domain
        self.w = 0 * rng.normal(size=d)

    def predict(self):
        return self.w

    def update(self, f):
        self.w = self.domain.project(self.w - self.eta * f.gradient(self.w))

gv.grade("5.7", Mine)"""
    ours = 'class Heir(gv.OGD):\n    pass\n\ngv.grade("5.7", Heir)'
    assert marked_alone(tmp_path / "mine", source)["exercise 5.7"] == "right"
    assert "That learner is ours" in marked_alone(tmp_path / "ours", ours)["exercise 5.7"]


def test_answers_arrive_as_they_are(tmp_path):
    expected = "{1: (2, {3})}"
    check = f'import gapviz as gv\ngv.add_exercise("W", lambda answer: None if answer == {expected} else "No.")'
    own = write(tmp_path / "own.ipynb", check)
    folder = tmp_path / "submitted"
    module = f"%%writefile mine.py\nanswer = {expected}"
    write(folder / "Julia 2/a.ipynb", check, module, 'import mine\ngv.grade("W", mine.answer)')
    write(folder / "Julia 2/a-Copy1.ipynb", check, 'gv.grade("W", ...)')
    write(folder / "Ann.ipynb", check, 'gv.grade("W", {1: [2, {3}]})')
    write(folder / "Cy/a.ipynb", check, expected, 'gv.grade("W", _)')
    cli.main(["mark", str(folder), "--handout", str(own)])
    rows = table(folder / "marks.csv")
    assert {name: row["exercise W"] for name, row in rows.items()} == {
        "Ann": "not yet: No.",
        "Cy": "right",
        "Julia 2": "right",
    }


def test_a_lecturer_s_exercise_in_a_handout_of_format_2_is_marked(tmp_path):
    handout = Path(__file__).parents[1] / "format_2/handout"
    solved = read(handout / "extra.ipynb").cells[-1].source.replace("...", "2 * (A * B) ** 0.5")
    hand_in(handout / "extra.ipynb", tmp_path / "Ann.ipynb", {"W1": solved}.get)
    cli.main(["mark", str(tmp_path), "--handout", str(handout)])
    assert table(tmp_path / "marks.csv")["Ann"]["exercise W1"] == "right"


@pytest.mark.long
def test_every_solution_is_marked_right_also_in_notebooks_of_format_1(tmp_path):
    for path in [START, *CHAPTERS]:
        hand_in(path, tmp_path / "today" / path.name)
    released = {}
    for path in (Path(__file__).parents[1] / "format_1/course").glob("*.ipynb"):
        released |= (answers := solutions(read(path)))
        write(tmp_path / "format 1" / path.name, *read(path).cells, *answers.values())
    cli.main(["mark", str(tmp_path), "--seconds", "300"])
    for student, exercises in {"today": SOLUTIONS, "format 1": released}.items():
        row = table(tmp_path / "marks.csv")[student]
        assert [row[f"exercise {name}"] for name in exercises] == ["right"] * len(exercises)
    assert table(tmp_path / "marks.csv")["today"]["notes"] == ""


@pytest.mark.parametrize(
    "options, cause",
    [([], "name the handout with --handout"), (["--handout", "lost"], "lost cannot be read")],
)
def test_a_mistake_is_named_before_any_code_runs(tmp_path, capsys, options, cause):
    write(tmp_path / "only.ipynb", OWN_EXERCISE)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["mark", str(tmp_path), *options])
    assert cause in capsys.readouterr().err and len(list(tmp_path.iterdir())) == 1
