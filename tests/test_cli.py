import json
import os
import shutil
import sqlite3
import subprocess
import sys

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from nbformat.sign import NotebookNotary

from gapcourse import cli, lab, release
from tools.notebooks import CHAPTERS, NOTEBOOKS, START, read


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(lab, "launch", lambda *given: calls.append(given))
    return calls


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of our own, for which we can release a new version."""
    (tmp_path / "release").mkdir()
    for path in (START, CHAPTERS[1]):
        shutil.copy(path, tmp_path / "release")
    monkeypatch.setattr(release, "COURSE", tmp_path / "release")
    return release.COURSE


def add_a_cell(file, text):
    notebook = read(file)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, file)


def is_trusted(file):
    with NotebookNotary() as notary:
        return notary.check_signature(read(file))


def test_lab_copies_the_course_and_opens_it(tmp_path, opened):
    folder = tmp_path / "我的 course"
    options = ["--no-browser", "--allow-root", "--port=8890"]
    cli.main(["lab", str(folder), *options])
    assert opened == [(folder, options)]
    assert all((folder / path.name).read_bytes() == path.read_bytes() for path in NOTEBOOKS)


def test_lab_says_what_it_did_and_signs_only_what_it_wrote(tmp_path, course, opened, capsys):
    folder = tmp_path / "mine"
    cli.main(["lab", str(folder)])
    add_a_cell(folder / "01-cover.ipynb", "mine")
    for file in course.iterdir():
        add_a_cell(file, "a correction")
    capsys.readouterr()
    cli.main(["lab", str(folder)])
    said = capsys.readouterr().out
    assert "up to date: 00-start.ipynb\n" in said and said.count("Kept") == 1
    assert "Kept your 01-cover.ipynb" in said and "beside it: 01-cover.new.ipynb" in said
    trusted = sorted(file.name for file in folder.glob("*.ipynb") if is_trusted(file))
    assert trusted == ["00-start.ipynb", "01-cover.new.ipynb"]


def test_a_file_that_cannot_be_updated_does_not_stop_the_lab(tmp_path, course, opened, capsys):
    (tmp_path / "mine/00-start.ipynb").mkdir(parents=True)
    cli.main(["lab", str(tmp_path / "mine")])
    assert "Could not update 00-start.ipynb" in capsys.readouterr().err
    assert opened and (tmp_path / "mine/01-cover.ipynb").exists()


def test_a_signature_that_cannot_be_stored_does_not_stop_the_lab(
    tmp_path, course, opened, monkeypatch, capsys
):
    def full(*_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(NotebookNotary, "sign", full)
    cli.main(["lab", str(tmp_path / "mine")])
    assert opened and "disk I/O error" in capsys.readouterr().err


def test_a_missing_source_is_named(tmp_path, course, opened, capsys):
    shutil.rmtree(course)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["lab", str(tmp_path / "mine")])
    assert "no chapters in" in capsys.readouterr().err and not opened


def test_the_source_opens_as_it_is(course, opened, capsys):
    cli.main(["lab", str(course)])
    assert "editing the course's source" in capsys.readouterr().out
    assert opened and len(list(course.iterdir())) == 2


def test_an_option_of_the_reader_replaces_ours(tmp_path):
    ours = "--MappingKernelManager.transport_encryption=auto"
    theirs = ["--allow-root", ours.replace("auto", "disabled")]
    assert ours in lab.arguments(tmp_path, [])
    arguments = lab.arguments(tmp_path, theirs)
    assert ours not in arguments and [option for option in arguments if option in theirs] == theirs


def test_encryption_is_not_asked_of_a_pyzmq_that_lacks_it(tmp_path, monkeypatch):
    monkeypatch.setattr(lab.zmq, "has", lambda capability: False)
    assert "transport_encryption" not in " ".join(lab.arguments(tmp_path, []))


def test_another_kernel_called_python3_is_passed_over(tmp_path):
    for name in ("python3", "other"):
        (tmp_path / name).mkdir()
        spec = {"argv": ["/old/python"], "display_name": name, "language": "python"}
        (tmp_path / name / "kernel.json").write_text(json.dumps(spec))
    python = lambda manager, name: (
        manager(kernel_dirs=[str(tmp_path)]).get_kernel_spec(name).argv[0]
    )
    assert python(KernelSpecManager, "python3") == python(lab.OwnKernel, "other") == "/old/python"
    assert python(lab.OwnKernel, "python3") == sys.executable


def test_the_version_follows_the_chapters(course, capsys):
    def version():
        with pytest.raises(SystemExit, match="0"):
            cli.main(["--version"])
        return capsys.readouterr().out

    first = version()
    assert first.startswith("gapviz 0.3.0+") and version() == first
    add_a_cell(course / "01-cover.ipynb", "a correction")
    assert version() != first


@pytest.mark.parametrize("command", [["lab"], ["figures"], ["handout", "1"]])
def test_an_unwritable_folder_is_named(tmp_path, opened, capsys, command):
    (tmp_path / "file").touch()  # root may write anywhere, but not under a file
    with pytest.raises(SystemExit, match="1"):
        cli.main([command[0], str(tmp_path / "file/below"), *command[1:]])
    assert f"cannot write to {tmp_path / 'file/below'}" in capsys.readouterr().err
    assert not opened


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["lab", "--port", "8890"], "--port=8890"),
        (["lab", "my", "course"], "in quotes"),
        (["lab", str(NOTEBOOKS[0])], "is a file"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        cli.main(arguments)
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.ipynb"))


def test_the_work_is_done_although_nobody_reads_the_output(tmp_path):
    shutil.copy(START, tmp_path)
    closed, pipe = os.pipe()
    os.close(closed)
    for command in "progress", "mark":
        arguments = [sys.executable, "-m", "gapviz", command, tmp_path]
        ran = subprocess.run(arguments, stdout=pipe, stderr=subprocess.PIPE)
        assert (ran.returncode, ran.stderr) == (0, b"")
    os.close(pipe)
    assert (tmp_path / "marks.csv").exists()


def test_an_error_of_the_system_is_not_blamed_on_the_folder(tmp_path, monkeypatch, capsys):
    def busy(*_):
        raise OSError(98, "Address already in use")

    monkeypatch.setattr(lab, "launch", busy)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["lab", str(tmp_path)])
    assert capsys.readouterr().err == "gapviz: Address already in use.\n"
