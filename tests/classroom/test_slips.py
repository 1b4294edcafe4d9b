"""One slip costs one exercise at most, and its cause is named."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_output

from gapcourse import cli
from gapcourse.cells.exercises import course_cells
from gapcourse.cells.reading import code_cells, sources_of
from gapcourse.marking.blanks import blanks_in
from gapcourse.marking.feedback import write_pages
from gapcourse.marking.students import Mark, Student
from tools.notebooks import CHAPTERS

from .submissions import hand_in, lay_out, marked_alone, notebook, right, statuses, table, write

ANSWER = right("1.1")
DEFINITION, HANDING_IN = ANSWER.strip().rsplit("\n", 1)
BLANK = f"def regret(guesses, bits):\n    return ...\n{HANDING_IN}"
BY_A_HELPER = 'gv.grade("1.1", lambda guesses, bits: regret(guesses, bits))'


@pytest.mark.parametrize(
    "cells",
    [
        ["pip install gapviz\nimport numpy as np\nimport gapviz as gv", ANSWER],
        [f"{DEFINITION}\nassert regret([1], [1]) == 5\n{HANDING_IN}"],
        [f"%%capture\n{DEFINITION}\n%timeit -n 10 regret([1], [1])", f"%time {HANDING_IN}"],
        [BY_A_HELPER, DEFINITION],
        [BLANK, DEFINITION],
        [f'{DEFINITION}\ngv.grade(regret, "1.1")', right("1.4")],
        [DEFINITION, BLANK],
        [f"{DEFINITION}\n# {HANDING_IN}", right("1.4")],
        [f"offset = 1\n{DEFINITION.rstrip()} + offset\n{HANDING_IN}", "offset = 0"],
        [f"import torch_is_missing, math\n{DEFINITION.rstrip()} + math.sin(0)\n{HANDING_IN}"],
        ["import sys\nsys.exit()\nexit()\nbreakpoint()\nsys.stdout.close()", ANSWER],
        ["hoard = []\nwhile True:\n    hoard.append(np.ones(10**7))", ANSWER],
        ["with open('log', 'w') as log:\n    while True:\n        log.write('x' * 10**6)", ANSWER],
    ],
)
def test_a_right_answer_beside_a_slip_is_right(tmp_path, cells):
    row = marked_alone(tmp_path, *cells)
    assert row["exercise 1.1"] == "right" and "did not finish" not in row["notes"]


def test_answers_are_found_without_any_grade_line(tmp_path):
    answers = (right(name).strip().rsplit("\n", 1)[0] for name in ["1.1", "1.3", "1.6"])
    row = marked_alone(tmp_path, *answers, options=["--handout", str(CHAPTERS[1])])
    assert statuses(row) == ["right", "missing", "right", "missing", "missing", "right"]


def test_the_package_s_own_function_is_no_answer(tmp_path):
    row = marked_alone(tmp_path, "ldim = gv.littlestone_dimension", 'gv.grade("15.2", ldim)')
    assert row["right"] == "0" and "That function is ours" in row["exercise 15.2"]


def test_an_answer_with_a_magic_gets_the_lesson_s_functions(tmp_path):
    lesson = next(source for source in sources_of(CHAPTERS[1]) if source.startswith("def "))
    name = lesson.split()[1].partition("(")[0]
    answer = f"%%time\n{DEFINITION}\ngv.grade('1.1', {name} and regret)"
    assert marked_alone(tmp_path, lesson, answer)["exercise 1.1"] == "right"


@pytest.mark.parametrize(
    "cells, cause",
    [
        (['line = int(input())\ngv.grade("1.1", line)'], "nobody types in marking"),
        (["gv.grade(“1.1”, max)"], "SyntaxError in line 1"),
        (["from lost import regret", BY_A_HELPER], "No module named 'lost'"),
        (["regret = max", f"regret = 1 / 0\n{HANDING_IN}"], "`regret = 1 / 0` fails. Zero"),
        (['import sys\ngv.grade("1.1", lambda *given: sys.exit())'], "fails. SystemExit"),
    ],
)
def test_the_reason_is_the_first_cause(tmp_path, cells, cause):
    assert cause in marked_alone(tmp_path, *cells)["exercise 1.1"]


def test_a_student_s_own_files_are_there(tmp_path):
    work = notebook("from helpers import regret", "open('data/η.csv').close()", HANDING_IN)
    files = {
        "a.ipynb": work,
        "helpers-1.py": f"import numpy as np\n{DEFINITION}".encode(),
        "data/η.csv": b"",
    }
    lay_out(tmp_path / "Ann/week 1", files)
    cli.main(["mark", str(tmp_path)])
    row = table(tmp_path / "marks.csv")["Ann"]
    assert (row["exercise 1.1"], row["notes"]) == ("right", "")


def test_a_saved_verdict_that_is_not_confirmed_is_noted(tmp_path):
    cell = new_code_cell(HANDING_IN, outputs=[new_output("stream", text="Exercise 1.1: right.")])
    assert "Saved as right, but not right in marking: 1.1." in marked_alone(tmp_path, cell)["notes"]


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_printing_does_not_depend_on_the_lecturer_s_terminal(tmp_path, options):
    write(tmp_path / "李明.ipynb", ANSWER.replace("    return", "    print('η')\n    return"))
    command = [sys.executable, "-m", "gapviz", "mark", tmp_path, *options]
    subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert table(tmp_path / "marks.csv")["李明"]["exercise 1.1"] == "right"


def test_an_answer_that_is_begun_is_told_from_an_untouched_one(tmp_path):
    begun = {
        "1.1": "def regret(guesses, bits):\n    ours = 0\n    return ...\n" + HANDING_IN,
        "1.4": 'gv.grade("1.4", {"line": 2, "q": ..., "n": ...})',
    }
    hand_in(CHAPTERS[1], tmp_path / "Ann.ipynb", begun.get)
    cli.main(["mark", str(tmp_path)])
    untouched = "not attempted"
    found = statuses(table(tmp_path / "marks.csv")["Ann"])
    assert found == ["not yet", untouched, untouched, "not yet", untouched, untouched]


@pytest.mark.long
def test_an_untouched_course_earns_nothing(tmp_path):
    shutil.copytree(CHAPTERS[1].parent, tmp_path / "Ann")
    cli.main(["mark", str(tmp_path)])
    row = table(tmp_path / "marks.csv")["Ann"]
    assert set(statuses(row)) == {"not attempted"} and row["notes"] == ""


def test_no_exercise_of_an_earlier_release_seems_begun():
    files = Path(__file__).parents[1].glob("format_*/course/*.ipynb")
    released = blanks_in(source for file in files for source in sources_of(file))
    today = blanks_in(course_cells())
    assert released and not any(released[name].goes_beyond(today[name]) for name in released)


def test_a_student_s_text_stays_text_on_their_page(tmp_path):
    markup = '<script>1</script><img src=x><a href="x">y</a>'
    working = rf'{markup} $\text{{{markup}}}$ $\href{{x}}{{y}}$ $\frac$ <p style="position: fixed">'
    mark = Mark("1.1", "not yet", markup, working)
    ann = Student(f"../{markup}", files=[markup], notes=[markup], marks={"1.1": mark})
    write_pages(tmp_path / "pages", [ann, Student("bo"), Student("Bo")], ["1.1"])
    assert len({page.name.lower() for page in (tmp_path / "pages").iterdir()}) == 3
    page = min((tmp_path / "pages").iterdir(), key=lambda page: -len(page.name)).read_text("utf-8")
    assert not any(trace in page for trace in ("<script", "<img", "<a ", 'href="', "position"))
    assert page.count("&lt;script&gt;1") >= 5


def test_every_formula_of_the_course_s_proofs_reaches_a_page_whole(tmp_path):
    outputs = (out for path in CHAPTERS for cell in code_cells(path) for out in cell["outputs"])
    shown = "".join(
        line for out in outputs for line in out.get("data", {}).get("text/markdown", [])
    )
    rows = (line for line in shown.splitlines() if line.startswith("|"))
    formulas = sorted({formula for row in rows for formula in re.findall(r"\$[^$]+\$", row)})
    marks = {str(n): Mark(str(n), "not yet", working=formula) for n, formula in enumerate(formulas)}
    write_pages(tmp_path / "pages", [Student("Ann", marks=marks)], list(marks))
    page = (tmp_path / "pages/Ann.html").read_text("utf-8")
    assert page.count("<math") == len(formulas) > 1000
    assert page.count("∑") == "".join(formulas).count(r"\sum")
    assert "\\" not in page and "&amp;" not in page
