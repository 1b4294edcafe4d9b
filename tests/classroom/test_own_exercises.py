"""A lecturer's own exercises: the handout has no answer, and marking has the full check."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from nbformat.v4 import new_code_cell

import gapviz as gv
from gapcourse import cli
from gapcourse.cells.reading import sources_of
from gapcourse.handouts.checks import add_checks
from gapviz.exercises import plays
from gapviz.exercises.grading import ADDED
from tools.notebooks import executed, read

from .submissions import (
    OWN_CHECK,
    OWN_EXERCISE,
    OWN_SOLUTION,
    hand_in,
    lay_out,
    lecturer_s_notebook,
    table,
    write,
)

IMPORTS = "import gapviz as gv\nimport numpy as np\nfrom gapviz.exercises import *\n"
INPUTS = "lambda draw: (draw.positive(9), draw.positive(9))"
REFERENCE = "def secret(A, B):\n    return 2 * (A * B) ** 0.5\n"
BY_REFERENCE = f'gv.add_exercise("W1", agrees(secret, {INPUTS}))'
BY_DATA = 'gv.add_exercise("W1", agrees(lambda a: a * X.sum(), lambda draw: (draw.positive(9),)))'
ON_DATA = 'def total(a):\n    return ...\ngv.grade("W1", total)'
FLAW = '''
def argument(a, b):
    """The secret is the second line."""
    yield (a + b) ** 2
    yield "=", a**2 + 2 * a * b + b**2
    yield "<=", a**2 + b**2  # secret

gv.add_exercise("W1", flaw(argument, "a ≥ 0", lambda a, b: a >= 0))
secret = {"line": 2, "a": 1, "b": 1}
assert gv.grade("W1", secret).status == "right"
'''
PROOF = """
givens = {"numbers": "a b"}
givens["facts"] = {"order": "a <= b"}
gv.add_exercise("W1", proves("2*a <= a + b", simplified_away=["123*a"], **givens))
gv.Setting(**givens).prove("2*a <= a + b  # secret, by [order]")
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tagged(source, tag):
    return new_code_cell(source, metadata={"tags": [tag]})


def handed_out(*cells):
    """Its checks are added afterwards, as they would be for a student."""
    cli.main(["handout", "week", str(write(Path("extra.ipynb"), *cells))])
    text = Path("week/extra.ipynb").read_text(encoding="utf-8")
    assert not any(trace in text for trace in ("secret", "** 0.5", "123*a"))
    add_checks([Path("week/extra.ipynb")])
    return text


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit, match="1"):
        cli.main(list(arguments))
    return capsys.readouterr().err


def test_the_manual_s_exercise_gets_verdicts_in_a_kernel():
    cli.main(["handout", "week", str(lecturer_s_notebook(Path("extra.ipynb")))])
    check, exercise = read(Path("week/extra.ipynb")).cells
    assert check.metadata.jupyter.source_hidden and check.source.startswith("# Run this cell")
    attempts = [exercise, OWN_EXERCISE.replace("...", "A + B"), OWN_SOLUTION]
    ran = executed(read(write(Path("solved.ipynb"), check, *attempts)))
    blank, wrong, right = (cell.outputs[0].data["text/plain"] for cell in ran.cells[1:])
    assert "not attempted" in blank and "not yet" in wrong and "it should be" in wrong
    assert right.startswith("Exercise W1: right. It was tried at only 6 inputs")


@pytest.mark.parametrize(
    "cells",
    [
        [OWN_CHECK],
        [f"%matplotlib inline\n%pip install nothing\n{OWN_CHECK}\ndisplay(1)"],
        [IMPORTS, OWN_CHECK.split("\n\n")[1]],
        [IMPORTS + REFERENCE + BY_REFERENCE + "\nprint(secret(1, 2))"],
        [IMPORTS, tagged(REFERENCE, "solution"), BY_REFERENCE],
        [
            IMPORTS
            + REFERENCE
            + f"for name in ['W1']:\n    gv.add_exercise(name, agrees(secret, {INPUTS}))"
        ],
    ],
)
def test_a_reference_stays_with_the_lecturer(cells):
    handed_out(*cells, OWN_EXERCISE)
    assert gv.grade("W1", lambda A, B: 2 * A**0.5 * B**0.5).status == "right"
    assert gv.grade("W1", lambda A, B: A + B).status == "not yet"


def test_a_check_has_what_a_solution_imports_with_a_star():
    solution = tagged('import gapviz as gv\nfrom math import *\ngv.grade("1.1", max)', "solution")
    handed_out(solution, OWN_CHECK.replace("(A * B) ** 0.5", "sqrt(A * B)"), OWN_EXERCISE)
    assert gv.grade("W1", lambda A, B: 2 * (A * B) ** 0.5).status == "right"


def test_examples_may_be_arrays_and_whole_numbers():
    inputs = "lambda draw: (draw.array(3, -1, 1), draw.index(3))"
    handed_out(
        IMPORTS + f'gv.add_exercise("W1", agrees(lambda w, k: w * w[k], {inputs}))', OWN_EXERCISE
    )
    assert gv.grade("W1", lambda w, k: w[k] * w).status == "right"
    assert gv.grade("W1", lambda w, k: w).status == "not yet"


@pytest.mark.parametrize(
    "check",
    [
        "lambda answer: None if answer == 'secret' else 'No.'",
        f"passes(lambda result, A, B: None if result > A ** 0.5 else 'No.', {INPUTS})",
        "plays(lambda Learner, T: 'secret', lambda draw: (5,))",
        f"agrees(lambda A, B: 2 ** 0.5, {INPUTS})",
        "agrees(lambda k: k ** 0.5, lambda draw: (draw.whole(1, 4),))",
    ],
)
def test_there_is_no_verdict_where_it_would_give_the_answer_away(check):
    assert "1.414" not in handed_out(f'{IMPORTS}gv.add_exercise("W1", {check})', OWN_EXERCISE)
    assert gv.grade("W1", max).status == "not checked"
    assert gv.grade("W1", ...).status == "not attempted"


def test_a_check_with_the_tag_of_a_solution_gives_no_verdict():
    handed_out(tagged(OWN_CHECK, "solution"), OWN_EXERCISE)
    assert gv.grade("W1", max).status == "not checked"


def test_a_flaw_is_judged_in_the_handout():
    handed_out(IMPORTS + FLAW, 'gv.grade("W1", {"line": ..., "a": ..., "b": ...})')
    assert gv.grade("W1", {"line": 2, "a": 2, "b": 1}).status == "right"
    assert gv.grade("W1", {"line": 1, "a": 2, "b": 1}).status == "not yet"


def test_a_proof_is_judged_in_the_handout_and_keeps_its_givens():
    handed_out(IMPORTS + PROOF, 'gv.grade("W1", gv.Setting(**givens).prove("2*a <= ..."))')
    exec(sources_of(Path("week/extra.ipynb"))[0], variables := {})
    proof = gv.Setting(**variables["givens"]).prove("2*a <= a + b  # [order]")
    assert gv.grade("W1", proof).status == "right"


@pytest.mark.parametrize(
    "cells, cause",
    [
        ([IMPORTS, REFERENCE, BY_REFERENCE, OWN_EXERCISE], "uses `secret`"),
        ([IMPORTS + REFERENCE + BY_REFERENCE, "secret(1, 2)", OWN_EXERCISE], "uses `secret`"),
        ([f"{OWN_CHECK}\n{OWN_EXERCISE}"], "a cell of its own"),
        ([OWN_EXERCISE, OWN_CHECK], "above its exercise"),
        (
            [f'{OWN_CHECK}\n{REFERENCE}gv.grade("W1", secret)', "secret(1, 2)", OWN_EXERCISE],
            "uses `secret`",
        ),
        ([OWN_CHECK.replace("(A * B)", "lost"), OWN_EXERCISE], "check of W1 fails. NameError"),
        ([f"{OWN_CHECK}\n{OWN_CHECK}", OWN_EXERCISE], "two checks named W1"),
        ([OWN_CHECK, OWN_EXERCISE, OWN_CHECK, OWN_EXERCISE], "two checks named W1"),
        ([OWN_CHECK, OWN_EXERCISE, 'gv.grade("W1", ...)'], "gv.grade for W1 twice"),
        (
            [OWN_CHECK, OWN_EXERCISE, OWN_SOLUTION.replace("gv.grade", "# Then run gv.grade")],
            "hold an answer to W1",
        ),
        ([OWN_CHECK, OWN_EXERCISE, f"# {BY_REFERENCE}"], "a check in a comment"),
        (
            [
                OWN_CHECK,
                OWN_EXERCISE.replace("...", "...  # answer: 2*A**0.5 * B**0.5"),
                tagged(OWN_SOLUTION, "solution"),
            ],
            "hold an answer to W1",
        ),
        (
            [
                IMPORTS,
                tagged("rng = np.random.default_rng(0)", "shared"),
                tagged("rng.random()", "solution"),
                tagged("X = rng.random(5)", "shared"),
                BY_DATA,
                ON_DATA,
            ],
            "other numbers",
        ),
        (
            [
                IMPORTS + REFERENCE + BY_REFERENCE.replace("secret", "lambda A, B: secret(A, B)"),
                OWN_EXERCISE,
                "secret = lambda A, B: A\n" + BY_REFERENCE.replace("W1", "W2"),
            ],
            "`secret`, which is defined again",
        ),
        (
            [
                OWN_CHECK,
                OWN_SOLUTION.replace("    return", "    return ...\n    # return"),
                tagged(OWN_SOLUTION, "solution"),
            ],
            "hold an answer to W1",
        ),
        ([IMPORTS, tagged("X = np.random.rand(5)", "shared"), BY_DATA, ON_DATA], "a seed"),
        (
            [IMPORTS, tagged("X = np.random.default_rng().random(5)", "shared"), BY_DATA, ON_DATA],
            "a seed",
        ),
    ],
)
def test_a_handout_that_would_leak_or_fail_is_not_written(capsys, cells, cause):
    write(Path("extra.ipynb"), *cells)
    assert cause in refusal(capsys, "handout", "week", "extra.ipynb") and not Path("week").exists()


def test_a_second_exercise_may_reuse_the_names_and_mention_the_calls():
    first = [IMPORTS + REFERENCE + BY_REFERENCE, OWN_EXERCISE]
    second = [cell.replace("W1", "W2").replace("2 *", "3 *") for cell in first]
    remarks = '# Then run gv.grade("W1", least_value) again.\n# We call gv.add_exercise() for you.'
    handed_out(*first, *second, remarks)
    verdicts = [gv.grade(name, lambda A, B: 3 * (A * B) ** 0.5).status for name in ["W1", "W2"]]
    assert verdicts == ["not yet", "right"]


def test_a_check_finds_the_files_beside_its_notebook():
    write(
        Path("mine/extra.ipynb"),
        f"{IMPORTS}from my_answers import secret\nopen('data').close()\n{BY_REFERENCE}",
        OWN_EXERCISE,
    )
    lay_out(Path("mine"), {"my_answers.py": REFERENCE.encode(), "data": b""})
    cli.main(["handout", "week", "mine/extra.ipynb"])
    assert "my_answers" not in Path("week/extra.ipynb").read_text(encoding="utf-8")


def test_students_do_not_import_the_module_of_a_check(capsys):
    write(Path("extra.ipynb"), f"{IMPORTS}from our_key import secret", BY_REFERENCE, OWN_EXERCISE)
    Path("our_key.py").write_text(REFERENCE)
    assert "uses `secret`" in refusal(capsys, "handout", "week", "extra.ipynb")


def test_a_check_has_the_random_numbers_that_students_have():
    data = tagged("X = np.random.rand(5)", "shared")
    handed_out(IMPORTS, "np.random.seed(0)", "np.random.rand(3)", data, BY_DATA, ON_DATA)
    total = np.random.RandomState(0).rand(8)[3:].sum()
    assert gv.grade("W1", lambda a: a * total).status == "right"
    answer = lambda _: ON_DATA.replace("...", "a * X.sum()")
    hand_in(Path("week/extra.ipynb"), Path("submitted/Ann.ipynb"), answer)
    assert marks("week") == ["1"]


def test_students_have_the_handout_s_files_and_no_others():
    data = tagged("from our_units import unit\nX = unit * np.loadtxt(f'data/{unit}.csv')", "shared")
    given = {"data/2.csv": b"1\n2", "our_units.py": b"from our_two import unit"}
    given["our_two.py"] = b"unit = 2"
    lay_out(Path(), given)
    handed_out(IMPORTS, data, BY_DATA, ON_DATA)
    lay_out(Path("week"), given | {"key.txt": b"6", "submitted/Bo/x.csv": b"6"})
    answers = {"Ann/1": "X.sum()", "Bo/1": "np.loadtxt('key.txt')"}
    answers["Cy"] = "np.loadtxt('submitted/Bo/x.csv')"
    for name, total in answers.items():
        answer = {"W1": ON_DATA.replace("...", f"a * {total}")}.get
        hand_in(Path("week/extra.ipynb"), Path(f"week/submitted/{name}.ipynb"), answer)
    cli.main(["mark", "week/submitted", "--handout", "week"])
    ann, *others = (row["exercise W1"] for row in table(Path("week/submitted/marks.csv")).values())
    assert ann == "right" and ["FileNotFoundError" in reason for reason in others] == [True, True]


def test_two_exercises_cannot_share_a_name(capsys):
    first, second = (str(lecturer_s_notebook(Path(name))) for name in ("a.ipynb", "b.ipynb"))
    assert "both have an exercise W1" in refusal(capsys, "handout", "week", first, second)
    for file in first, second:
        cli.main(["handout", "week", file])
    write(Path("submitted/Ann.ipynb"), OWN_SOLUTION)
    assert "both have an exercise W1" in refusal(capsys, "mark", "submitted", "--handout", "week")
    assert "week is a handout" in refusal(capsys, "mark", "week", "--handout", "submitted")


def test_one_exercise_s_answer_earns_nothing_for_another():
    checks = [
        f"gv.add_exercise('{name}', lambda answer: None if answer == 2 else 'No.')" for name in "AB"
    ]
    cells = lambda first, second: [
        f"x = {first}\ngv.grade('A', x)",
        f"x = {second}\ngv.grade('B', x)",
    ]
    write(Path("extra.ipynb"), IMPORTS, *checks, *cells("...", "..."))
    write(Path("submitted/Ann.ipynb"), *cells(3, 2))
    assert marks("extra.ipynb") == ["1"]


def test_a_learner_needs_no_start_unless_the_game_calls_it():
    class Learner:
        predict = update = lambda self: 0

    gv.add_exercise("W1", plays(lambda Learner, T: Learner().predict() or None, lambda draw: (1,)))
    assert gv.grade("W1", Learner).status == "right"
    assert "no method `start`" in gv.grade("5.7", Learner).comment


def test_a_helper_may_be_shared():
    helper = tagged("def twice(x):\n    return 2 * x", "shared")
    check = OWN_CHECK.replace("2 * (A * B) ** 0.5", "twice((A * B) ** 0.5)")
    assert "def twice" in handed_out(helper, check, OWN_EXERCISE)


@pytest.fixture
def submitted():
    """Ann has solved it, and Bo has copied the examples."""
    cli.main(["handout", "week", str(lecturer_s_notebook(Path("extra.ipynb")))])
    add_checks([handout := Path("week/extra.ipynb")])
    copied = OWN_EXERCISE.replace("...", f"{dict(ADDED['W1'].examples)}.get((A, B), 0)")
    hand_in(handout, Path("submitted/Ann.ipynb"))
    hand_in(handout, Path("submitted/Bo.ipynb"), {"W1": copied}.get)


def marks(*handouts):
    cli.main(["mark", "submitted", *(f"--handout={handout}" for handout in handouts)])
    return [row["right"] for row in table(Path("submitted/marks.csv")).values()]


@pytest.mark.parametrize("handout", ["week", "week/extra.ipynb", "extra.ipynb"])
def test_marking_uses_the_full_check(submitted, handout):
    assert marks(handout) == ["1", "0"]


def test_marking_stops_if_the_full_check_has_moved_or_changed(submitted, capsys):
    shutil.move("extra.ipynb", "moved.ipynb")
    assert "extra.ipynb, which is gone" in refusal(capsys, "mark", "submitted", "--handout", "week")
    write(Path("extra.ipynb"), OWN_CHECK.replace("2 *", "3 *"), OWN_EXERCISE)
    assert "has changed since" in refusal(capsys, "mark", "submitted", "--handout", "week")
    assert marks("week", "moved.ipynb") == ["1", "0"]
