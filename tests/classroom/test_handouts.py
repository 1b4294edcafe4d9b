import json
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from gapcourse import cli, lab
from gapcourse.folder import HANDOUT_RECORD
from tools.notebooks import CHAPTERS, LOOK_IT_UP, NOTEBOOKS, executed, read

from ..notebooks.answers import tagged
from .submissions import OWN_CHECK, OWN_EXERCISE, OWN_SOLUTION, hand_in, lecturer_s_notebook, write


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "launch", lambda *given: None)


def files(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit, match="1"):
        cli.main(list(arguments))
    return capsys.readouterr().err


def test_handouts_have_every_problem_and_no_hint_solution_or_dead_link():
    names = {CHAPTERS[0]: "tour", LOOK_IT_UP: "look-it-up"}
    for path in NOTEBOOKS:
        cli.main(["handout", "week", names.get(path, path.name[:2])])
        handout = read(Path("week", path.name))
        text = json.dumps(handout)
        assert tagged(handout, "exercise") == tagged(read(path), "exercise")
        assert ("## Homework" in text) == (path in CHAPTERS[1:])
        assert ("Summary in Chinese" in text) == (path in CHAPTERS)
        assert not any(
            trace in text
            for trace in ("<details>", ".ipynb)", "folded under", "Marks out of", "-solution")
        )


def test_a_link_within_the_handout_stays():
    cli.main(["handout", "week", "1", "2"])
    assert f"({CHAPTERS[2].name})" in read(Path("week", CHAPTERS[1].name)).cells[-1].source


@pytest.mark.parametrize("kind", ["as written", "mailed", "renamed", "format 1", "format 2", "own"])
def test_a_handout_opens_as_it_is(kind):
    if kind.startswith("format"):
        shutil.copytree(Path(__file__).parents[1] / kind.replace(" ", "_") / "handout", "week")
    else:
        own = lecturer_s_notebook(Path("extra.ipynb"))
        cli.main(["handout", "week", str(own) if kind == "own" else "3"])
    if kind != "as written":
        Path("week", HANDOUT_RECORD).unlink()
    if kind == "renamed":
        Path("week", CHAPTERS[3].name).rename("week/my work#1.ipynb")
    before = files("week")
    cli.main(["lab", "week"])
    assert files("week") == before
    (name,) = (
        file.replace(" ", "%20").replace("#", "%23") for file in before if file.endswith("ipynb")
    )
    assert f"--LabApp.default_url=/lab/tree/{name}" in lab.arguments(Path("week"), [])


def test_a_folder_with_a_notebook_of_the_reader_s_own_gets_the_course():
    write(Path("mine/notes.ipynb"), "1 + 1")
    cli.main(["lab", "mine"])
    assert len(list(Path("mine").glob("*.ipynb"))) == len(NOTEBOOKS) + 1


@pytest.mark.parametrize("with_record", [True, False])
def test_a_folder_with_solutions_takes_no_handout(capsys, with_record):
    cli.main(["lab", "course"])
    Path("course", CHAPTERS[1].name if with_record else ".gapviz-copied.json").unlink()
    before = files("course")
    assert "holds solutions, in 00-start" in refusal(capsys, "handout", "course", "1")
    assert files("course") == before


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("1 2", "gapviz handout week-1 1 2"),
        ("5", "If 5 is your folder, write ./5"),
        ("extra.ipynb 1", "The folder comes first"),
        ("week", "Name the chapters too"),
        ("week 99", "no chapter 99"),
        ("week 1,2", "neither a chapter's number"),
        ("week 1 lost.ipynb", "lost.ipynb cannot be read"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(capsys, arguments, cause):
    assert cause in refusal(capsys, "handout", *arguments.split())
    assert files(".") == {}


@pytest.mark.parametrize(
    "place",
    [CHAPTERS[1].name, ".ipynb_checkpoints/01-cover-checkpoint.ipynb", "01-cover-Copy1.ipynb"],
)
@pytest.mark.parametrize("again", ["1", "2"])
def test_a_folder_in_which_an_exercise_was_tried_takes_no_handout(capsys, place, again):
    cli.main(["handout", "week", "1"])
    tried = hand_in(Path("week", CHAPTERS[1].name), Path("week", place))
    before = tried.read_bytes()
    said = refusal(capsys, "handout", "week", again)
    assert f"{tried} is not as gapviz wrote it" in said and "Nothing was written" in said
    assert tried.read_bytes() == before and not Path("week", CHAPTERS[2].name).exists()
    tried.unlink()
    cli.main(["handout", "week", again])


def test_a_handout_that_was_only_run_is_renewed_unless_it_shows_an_attempt(capsys):
    extra = lecturer_s_notebook(Path("extra.ipynb"))
    cli.main(["handout", "week", "extra.ipynb"])
    ran = executed(read(handout := Path("week/extra.ipynb")))
    nbformat.write(ran, handout)
    write(extra, new_markdown_cell("Due on Monday."), *read(extra).cells)
    cli.main(["handout", "week", "extra.ipynb"])
    assert set(files("week")) == {"extra.ipynb", HANDOUT_RECORD} and "Monday" in handout.read_text()
    tried = read(handout)
    tried.cells[-1].outputs = [new_output("stream", text="Exercise W1: right.")]
    nbformat.write(tried, handout)
    assert "shows the verdict on an answer" in refusal(capsys, "handout", "week", "extra.ipynb")


def test_a_handout_of_format_2_loses_its_answer_when_it_is_written_again(capsys):
    shutil.copytree(Path(__file__).parents[1] / "format_2/handout", "week")
    assert "holds the code of a check" in refusal(capsys, "handout", "week", "1")
    cli.main(["handout", "week", str(lecturer_s_notebook(Path("extra.ipynb")))])
    assert not any(b"** 0.5" in content for content in files("week").values())


@pytest.mark.parametrize(
    "cells, cause",
    [
        ([OWN_CHECK, OWN_EXERCISE, OWN_SOLUTION], "an answer to W1"),
        ([OWN_CHECK, f"# Solution...\n{OWN_SOLUTION}"], "an answer to W1"),
        ([OWN_CHECK, OWN_EXERCISE, "def least_value(A, B):\n    return 2"], "an answer to W1"),
        ([OWN_CHECK, OWN_EXERCISE.replace("W1", "w1")], "no check for w1"),
        ([OWN_CHECK.replace("agrees(", "lost("), OWN_EXERCISE], "fail. NameError"),
        ([new_markdown_cell("<details>"), OWN_CHECK], "closed in its own cell"),
    ],
)
def test_a_notebook_that_is_not_ready_is_not_handed_out(capsys, cells, cause):
    write(Path("extra.ipynb"), *cells)
    assert cause in refusal(capsys, "handout", "week", "extra.ipynb")


def test_a_saved_right_answer_is_not_handed_out(capsys):
    file = write(Path("extra.ipynb"), OWN_CHECK, f"unused = ...\n{OWN_SOLUTION}")
    write(file, *executed(read(file)).cells)
    assert "an answer to W1" in refusal(capsys, "handout", "week", "extra.ipynb")


def test_a_copy_of_a_chapter_can_be_handed_out():
    for path in CHAPTERS:
        cli.main(["handout", "week", shutil.copy(path, ".")])
        assert tagged(read(Path("week", path.name)), "solution") == []


def test_folded_text_and_outputs_are_dropped_wherever_they_are(capsys):
    folded = "Ask. <details>secret <details>secret</details> secret</details> Go on. <DETAILS>secret</DETAILS>"
    capital = new_code_cell("secret = 1", metadata={"tags": ["Solution"]})
    shown = new_code_cell("1", outputs=[new_output("stream", text="secret")])
    notebook = read(
        write(
            Path("extra.ipynb"),
            new_markdown_cell(folded, attachments={"secret.png": {"image/png": ""}}),
            capital,
            shown,
        )
    )
    notebook.metadata.language_info.version = "3.11"
    nbformat.write(notebook, "extra.ipynb")
    cli.main(["handout", "week", "extra.ipynb"])
    assert [cell.source for cell in read(Path("week/extra.ipynb")).cells] == ["Ask.  Go on. ", "1"]
    assert b"secret" not in files("week")["extra.ipynb"] and "saved" not in capsys.readouterr().out
