"""A reader's folder, through new releases and mishaps."""

import errno
import hashlib
import json
import os
import shutil
from pathlib import Path

import nbformat
import pytest

from gapcourse import release
from gapcourse.folder import RECORD, REPLACED, Folder, Report, copy_course
from gapcourse.handouts.writing import handouts
from tools.notebooks import NOTEBOOKS, read

FORMAT_1 = Path(__file__).parents[1] / "format_1"
NAME = "01-cover.ipynb"
BESIDE = "01-cover.new.ipynb"


def chapter(text, output="old"):
    code = nbformat.v4.new_code_cell("answer = ...")
    code.outputs = [nbformat.v4.new_output("stream", text=output)]
    hint = nbformat.v4.new_markdown_cell(text, metadata={"tags": ["solution"]})
    code.id = "code"
    hint.id = "hint"
    return nbformat.writes(nbformat.v4.new_notebook(cells=[code, hint])).encode()


def edit(file, change=lambda notebook: notebook.cells[0].update(source="answer = 42")):
    notebook = read(file)
    change(notebook)
    nbformat.write(notebook, file)
    return file.read_bytes()


def use(notebook):
    """All that JupyterLab does to a notebook that is opened, run, unfolded and saved."""
    notebook.metadata.update(language_info={"name": "python", "version": "3.11.7"}, widgets={})
    notebook.cells[0].update(outputs=[], execution_count=7)
    notebook.cells[0].metadata.update(
        jupyter={"source_hidden": False}, editable=True, tags=[], slideshow={"slide_type": ""}
    )
    notebook.cells.append(nbformat.v4.new_code_cell())


@pytest.fixture
def give(tmp_path):
    """Releases a version of one chapter into a folder that has had the first."""
    give = lambda *version: Folder(tmp_path).receive({NAME: chapter(*version)})
    give("first")
    return give


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.ipynb")}


def test_a_chapter_that_was_only_used_stays_until_there_is_a_correction(tmp_path, give):
    used = edit(tmp_path / NAME, use)
    assert give("first") == Report()
    assert contents(tmp_path) == {NAME: used}
    assert give("second").updated == [NAME]
    assert contents(tmp_path) == {NAME: chapter("second")}
    assert list(contents(tmp_path / REPLACED).values()) == [used]


def test_a_corrected_picture_arrives_and_a_deleted_chapter_returns(tmp_path, give):
    give("first", "new picture")
    assert contents(tmp_path) == {NAME: chapter("first", "new picture")}
    (tmp_path / NAME).unlink()
    give("first", "new picture")
    assert contents(tmp_path) == {NAME: chapter("first", "new picture")}


@pytest.mark.parametrize(
    "work",
    [
        lambda notebook: notebook.cells[0].update(source="answer = 42"),
        lambda notebook: notebook.cells[1].update(source="first, 我的笔记"),
        lambda notebook: notebook.cells[1].update(cell_type="raw"),
        lambda notebook: notebook.cells[1].update(attachments={"a.png": {"image/png": "AA=="}}),
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
        lambda notebook: notebook.cells[0].metadata.update(tags=["show-code"]),
        lambda notebook: notebook.cells.append(nbformat.v4.new_markdown_cell("note")),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells.pop(),
    ],
)
def test_work_is_kept_and_a_newer_version_goes_beside_it(tmp_path, give, work):
    mine = edit(tmp_path / NAME, work)
    assert give("first", "new picture").kept == [NAME]
    assert contents(tmp_path) == {NAME: mine}
    for version in ("second", "second", "third"):
        assert give(version).newer == {NAME: BESIDE}
        assert contents(tmp_path) == {NAME: mine, BESIDE: chapter(version)}


def test_work_in_the_newer_version_is_kept_too(tmp_path, give):
    mine = edit(tmp_path / NAME)
    give("second")
    also_mine = edit(tmp_path / BESIDE)
    assert give("second").kept == [NAME]
    assert give("third").newer == {NAME: "01-cover.new2.ipynb"}
    assert contents(tmp_path) == {
        NAME: mine,
        BESIDE: also_mine,
        "01-cover.new2.ipynb": chapter("third"),
    }


def test_a_newer_version_that_was_taken_over_does_not_come_back(tmp_path, give):
    edit(tmp_path / NAME)
    give("second")
    (tmp_path / BESIDE).replace(tmp_path / NAME)
    mine = edit(tmp_path / NAME)
    assert not give("second").newer and contents(tmp_path) == {NAME: mine}
    assert give("third").newer == {NAME: BESIDE}


def test_answers_that_came_from_the_source_outlive_its_restoring(tmp_path):
    source = tmp_path / "source.ipynb"
    source.write_bytes(chapter("first"))
    edit(source, use)
    answered = edit(source)
    assert Folder(tmp_path / "mine").receive({NAME: answered}).saved_by_hand == [NAME]
    Folder(tmp_path / "mine").receive({NAME: chapter("first")})
    assert contents(tmp_path / "mine") == {NAME: answered, BESIDE: chapter("first")}


def test_a_source_with_a_merge_conflict_replaces_nothing(tmp_path, give):
    with pytest.raises(ValueError, match="01-cover.ipynb is not a valid notebook"):
        Folder(tmp_path).receive({NAME: b"<<<<<<< HEAD" + chapter("second")})
    assert contents(tmp_path) == {NAME: chapter("first")}


def test_a_start_with_nothing_new_writes_nothing(tmp_path, give):
    for file in tmp_path.iterdir():
        os.utime(file, (0, 0))
    give("first")
    assert [file.stat().st_mtime for file in tmp_path.iterdir()] == [0, 0]


def test_a_full_disk_leaves_every_file_whole(tmp_path, give, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    everything = lambda: {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}
    before = everything()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert give("second").failed == {NAME: "No space left on device"}
    assert everything() == before
    assert give("second").updated == [NAME]


def test_a_damaged_chapter_gets_a_whole_one_beside_it(tmp_path, give):
    (tmp_path / NAME).write_bytes(chapter("first")[:200])
    assert give("first").newer == {NAME: BESIDE}
    assert contents(tmp_path) == {NAME: chapter("first")[:200], BESIDE: chapter("first")}


def test_a_read_only_chapter_stays_and_stops_nothing(tmp_path, give):
    (tmp_path / NAME).chmod(0o444)
    assert not give("first").failed
    assert give("second").newer == {NAME: BESIDE}
    assert contents(tmp_path) == {NAME: chapter("first"), BESIDE: chapter("second")}


@pytest.mark.parametrize(
    "record", [None, b"", b"\xff", b"3", b"[1]", b'{"01-cover.ipynb": {"a": 1}}']
)
@pytest.mark.parametrize("mine", [b"my answers", b"", chapter("mine")[:200], chapter("mine")])
def test_without_a_readable_record_nothing_is_overwritten(tmp_path, record, mine):
    (tmp_path / NAME).write_bytes(mine)
    if record is not None:
        (tmp_path / RECORD).write_bytes(record)
    assert Folder(tmp_path).receive({NAME: chapter("first")}).newer == {NAME: BESIDE}
    assert (tmp_path / NAME).read_bytes() == mine


def test_a_handout_never_replaces_the_course_nor_the_course_a_handout(tmp_path):
    source = shutil.copytree(release.COURSE, tmp_path / "source")
    copy_course(tmp_path / "full")
    for folder in (source, tmp_path / "full"):
        before = contents(folder)
        assert Folder(folder, handouts=True).receive(handouts(["1"], tmp_path)).kept == [NAME]
        assert contents(folder) == before
    Folder(tmp_path / "handout", handouts=True).receive(handouts(["1"], tmp_path))
    assert copy_course(tmp_path / "handout").kept == [NAME]
    assert b"<details>" not in (tmp_path / "handout" / NAME).read_bytes()
    assert not (tmp_path / "handout" / BESIDE).exists()


@pytest.mark.parametrize("with_record", [True, False])
def test_a_folder_of_format_1_gets_its_corrections_and_keeps_its_work(tmp_path, with_record):
    """Its chapters were saved without outputs, so none has the digest that its record holds."""
    folder = shutil.copytree(FORMAT_1 / "course", tmp_path / "course")
    if not with_record:
        (folder / RECORD).unlink()
    mine = edit(folder / "12-bandit-gaptron.ipynb")
    report = copy_course(folder)
    assert report.newer == {"12-bandit-gaptron.ipynb": "12-bandit-gaptron.new.ipynb"}
    expected = {path.name: path.read_bytes() for path in NOTEBOOKS}
    expected["12-bandit-gaptron.new.ipynb"] = expected["12-bandit-gaptron.ipynb"]
    assert contents(folder) == expected | {"12-bandit-gaptron.ipynb": mine}


@pytest.mark.parametrize("ignored", [(), (RECORD,)], ids=["with a record", "without"])
def test_an_edited_chapter_of_format_1_whose_cells_never_changed_gets_nothing_beside_it(
    tmp_path, ignored
):
    ignore = shutil.ignore_patterns(*ignored)
    folder = shutil.copytree(FORMAT_1 / "course", tmp_path / "course", ignore=ignore)
    same_cells = (folder / NAME).read_bytes()
    edit(folder / NAME)
    assert Folder(folder).receive({NAME: same_cells}).kept == [NAME]


def test_a_record_of_format_1_from_any_commit_knows_an_untouched_file(tmp_path):
    (tmp_path / NAME).write_bytes(chapter("first"))
    record = {NAME: hashlib.sha256(chapter("first")).hexdigest()}
    (tmp_path / RECORD).write_text(json.dumps(record))
    assert Folder(tmp_path).receive({NAME: chapter("second")}).updated == [NAME]


def test_a_handout_of_format_1_is_brought_up_to_date(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "handout", tmp_path / "handout")
    assert Folder(folder, handouts=True).receive(handouts(["0"], tmp_path)).updated == [
        "00-start.ipynb"
    ]
    assert contents(folder) == handouts(["0"], tmp_path)
