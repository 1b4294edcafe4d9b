import json
import shutil

import nbformat
import pytest

from gapviz import cli, copies
from tools.notebooks import CHAPTERS, executed, read

from .notebooks.test_chapters import solutions, tagged


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(cli, "_open_lab", lambda *given: calls.append(given))
    return calls


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of our own, for which we can release a new version."""
    monkeypatch.setattr(copies, "COURSE", shutil.copytree(copies.COURSE, tmp_path / "release"))
    return copies.COURSE


def test_lab_copies_the_course_and_opens_it(tmp_path, opened):
    folder = tmp_path / "我的 course"
    cli.main(["lab", str(folder), "--no-browser", "--port=8890"])
    assert opened == [(folder, ["--no-browser", "--port=8890"])]
    assert all((folder / path.name).read_bytes() == path.read_bytes() for path in CHAPTERS)


def test_a_new_release_updates_only_what_the_student_left_alone(tmp_path, course, opened, capsys):
    folder = tmp_path / "mine"
    changed, untouched, deleted, *_ = (p.name for p in CHAPTERS)
    cli.main(["lab", str(folder)])
    (folder / changed).write_bytes(b"my answers")
    (folder / deleted).unlink()
    for release in (b"second", b"third"):
        for name in (changed, untouched, deleted):
            (course / name).write_bytes(release)
        capsys.readouterr()
        cli.main(["lab", str(folder)])
        found = [(folder / name).read_bytes() for name in (changed, untouched, deleted)]
        assert found == [b"my answers", release, release]
        said = capsys.readouterr().out
        assert f"Kept your {changed}" in said and said.count("Kept") == 1


@pytest.mark.parametrize("record", [None, b"", b"\xff", b"3", b"[1]"])
def test_without_a_readable_record_nothing_is_overwritten(tmp_path, record):
    (tmp_path / CHAPTERS[1].name).write_bytes(b"my answers")
    if record is not None:
        (tmp_path / copies.RECORD).write_bytes(record)
    assert copies.copy_course(tmp_path) == [CHAPTERS[1].name]
    assert (tmp_path / CHAPTERS[1].name).read_bytes() == b"my answers"


def test_a_handout_never_replaces_the_course_nor_the_course_a_handout(tmp_path, course):
    name = CHAPTERS[1].name
    before = CHAPTERS[1].read_bytes()
    copies.copy_course(tmp_path / "full")
    for folder in (course, tmp_path / "full"):
        assert copies.write_handout(folder, [1]) == [name]
        assert (folder / name).read_bytes() == before
    copies.write_handout(tmp_path / "handout", [1])
    assert copies.copy_course(tmp_path / "handout") == [name]
    assert "<details>" not in (tmp_path / "handout" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [["lab"], ["figures"], ["handout", "1"]])
def test_an_unwritable_folder_is_named(tmp_path, opened, capsys, command):
    (tmp_path / "file").touch()  # root may write anywhere, but not under a file
    with pytest.raises(SystemExit, match="1"):
        cli.main([command[0], str(tmp_path / "file/below"), *command[1:]])
    assert f"cannot write to {tmp_path / 'file/below'}" in capsys.readouterr().err
    assert not opened


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["handout", "out", "15"], "no chapter 15"), (["lab", "--port", "8890"], "--port=8890")],
)
def test_a_slip_on_the_command_line_is_named(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.ipynb"))


def test_handouts_have_every_exercise_and_no_hint_solution_or_dead_link(tmp_path):
    for path in CHAPTERS:
        cli.main(["handout", str(tmp_path), path.name[:2]])
        handout = read(tmp_path / path.name)
        text = json.dumps(handout)
        assert tagged(handout, "exercise") == tagged(read(path), "exercise")
        assert "<details>" not in text and ".ipynb)" not in text and "folded under" not in text


def test_the_checks_work_in_a_handout(tmp_path):
    cli.main(["handout", str(tmp_path), "1", "2"])
    handout = read(tmp_path / CHAPTERS[1].name)
    answers = solutions(read(CHAPTERS[1]))
    assert f"({CHAPTERS[2].name})" in handout.cells[-1].source
    handout.cells += map(nbformat.v4.new_code_cell, answers.values())
    verdicts = [c.outputs[-1].data["text/plain"] for c in executed(handout).cells[-len(answers) :]]
    assert verdicts == [f"Exercise {number}: right." for number in answers]
