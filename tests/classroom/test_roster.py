"""Who the students are. Nothing is run here."""

import zipfile

import pytest

from gapcourse.marking import submissions
from gapcourse.marking.roster import roster_of

from .submissions import lay_out, notebook, zipped

WORK = notebook('gv.grade("1.1", 1)')
OTHER_WORK = notebook('gv.grade("1.1", 2)')
METADATA = b"""
submission_1:
  :submitters:
  - {":name": Ann, ":sid": "007"}
  - {":name": Bo, ":email": bo@example.edu}
"""


def files_by_student(path):
    return {student.name: student.files for student in roster_of(path).students}


def only_student(folder, files):
    (student,) = roster_of(lay_out(folder, files)).students
    return student


@pytest.mark.parametrize(
    "names, students",
    [
        (["Ann/a.ipynb", "Ann/b/a.ipynb", "Ann/img/x.png", "Bo.ipynb"], ["Ann", "Bo"]),
        (["Ann/hw_12_1_a.ipynb", "Ann/hw_13_2_b.ipynb", "Bo.IPYNB"], ["Ann", "Bo"]),
        (
            ["Ann/Ann_1_assignsubmission_file_/a.ipynb", "Ann/b.ipynb", "Bo.ipynb.json"],
            ["Ann", "Bo"],
        ),
        (["Ann/a.ipynb", "Ann.ipynb", ".Eve.ipynb", ".DS_Store"], [".Eve", "Ann", "Ann.ipynb"]),
        (["Ann.ipynb", "marks.csv", "marks-2-feedback/Ann.html"], ["Ann"]),
        (["hw_2027_1_ann.ipynb", "hw_2027_1_bo.ipynb"], ["hw_2027_1_ann", "hw_2027_1_bo"]),
        (["cs_229_71_hw.ipynb", "cs_229_72_hw.ipynb"], ["cs_229_71_hw", "cs_229_72_hw"]),
        (["Ann.ipynb", "roster.xlsx", "~$roster.xlsx"], ["Ann"]),
        (["hw_1_101_ann.ipynb", "hw_1_102_bo.ipynb"], ["hw_1_101_ann", "hw_1_102_bo"]),
        (["lee_11_1_a.ipynb", "lee_12_2_a.ipynb", "Bo.ipynb"], ["Bo", "lee (11)", "lee (12)"]),
        (
            ["lee_11_1_a.ipynb", "lee_11_2_hw_22_3_b.ipynb", "group_1_23_4_a.ipynb"],
            ["group_1", "lee"],
        ),
        (["anon_a1B2c_1_a.ipynb", "LATE_anon_zzzzz_2_a.ipynb"], ["anon_a1B2c", "anon_zzzzz"]),
        (["A_1_assignsubmission_file/a.ipynb", "A_1_assignsubmission_onlinetext/t.html"], ["A"]),
        (["A_1_assignsubmission_file_a.ipynb", "A_1_assignsubmission_file_b.ipynb"], ["A"]),
        (["Default group_assignsubmission_file/a.ipynb"], ["Default group"]),
        (
            ["x/A_1_assignsubmission_file/a", "x/B_2_assignsubmission_file/a", "C.ipynb"],
            ["A", "B", "C"],
        ),
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_who_is_found(tmp_path, names, students, is_zipped):
    files = dict.fromkeys(names, WORK)
    lay_out(tmp_path, {"class.zip": zipped(files)} if is_zipped else files)
    assert list(files_by_student(tmp_path / "class.zip" if is_zipped else tmp_path)) == students


def test_a_download_beside_its_unpacked_copy_is_one_class(tmp_path):
    files = {"doe_11_1_a.ipynb": WORK, "lee_12_2_a.ipynb": WORK}
    lay_out(lay_out(tmp_path, files), {"submissions.zip": zipped(files)})
    assert files_by_student(tmp_path) == {"doe": ["a.ipynb"] * 2, "lee": ["a.ipynb"] * 2}
    assert [student.notes for student in roster_of(tmp_path).students] == [[], []]


def test_a_zipped_folder_is_a_class_only_if_it_is_named(tmp_path):
    files = {"class/Ann/a.ipynb": WORK, "class\\Bo\\a.ipynb": OTHER_WORK}
    student = only_student(tmp_path, {"class.zip": zipped(files)})
    assert "class.zip/class/Ann/a.ipynb, class.zip/class/Bo/a.ipynb" in student.notes[0]
    assert files_by_student(tmp_path / "class.zip") == {"Ann": ["a.ipynb"], "Bo": ["a.ipynb"]}


@pytest.mark.parametrize(
    "names", [("Ann/1.ipynb", "Ann/2.ipynb"), ("ann_11_1_a.ipynb", "ann_11_2_b.ipynb")]
)
def test_a_class_of_one_with_two_chapters_is_not_split(tmp_path, names):
    files = dict(zip(names, [WORK, notebook('gv.grade("2.1", 1)')], strict=True))
    assert len(files_by_student(lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip")) == 1


def test_paperwork_does_not_hide_a_zip_s_top_folder(tmp_path):
    files = {"1/Ann.ipynb": WORK, "1/Bo.ipynb": OTHER_WORK, "grades.xlsx": b"", "README.txt": b""}
    roster = roster_of(lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip")
    assert [student.name for student in roster.students] == ["Ann", "Bo"]
    assert roster.left_out == ["README.txt", "grades.xlsx"]


@pytest.mark.parametrize("prefix, used", [("ann_11_{}_", b"-10"), ("Ann/", b"")])
def test_a_module_s_copy_is_the_newer_only_on_canvas(tmp_path, prefix, used):
    files = {f"mine{ending}.py": ending.encode() for ending in ["", "-2", "-10"]}
    files |= {"x.csv": b"x", "x-1.csv": b"y", "a.ipynb": notebook("open('x.csv'), open('x-1.csv')")}
    named = {prefix.format(n) + name: files[name] for n, name in enumerate(files, 1)}
    helpers = only_student(tmp_path, named).helpers
    assert (helpers["mine.py"], helpers["x.csv"]) == (used, b"x")


def test_each_member_of_a_group_has_a_row(tmp_path):
    files = {"submission_metadata.yml": METADATA, "submission_1/a.ipynb": WORK, "scores.csv": b""}
    roster = roster_of(lay_out(tmp_path, files))
    found = [(student.name, student.id, student.files) for student in roster.students]
    assert found == [("Ann", "007", ["a.ipynb"]), ("Bo", "bo@example.edu", ["a.ipynb"])]
    assert roster.left_out == ["scores.csv"]


@pytest.mark.parametrize("metadata", [b"", b"a: [", b"a: 1", b"\xff"])
def test_damaged_metadata_is_named(tmp_path, metadata):
    with pytest.raises(ValueError, match="submission_metadata.yml is damaged"):
        roster_of(lay_out(tmp_path, {"submission_metadata.yml": metadata}))


def test_names_in_a_zip_from_macos_are_read(tmp_path):
    name = "Rene\u0301e 李.ipynb".encode()
    stand_in = b"x" * len(name)
    content = zipped({stand_in.decode(): WORK}).replace(stand_in, name)
    assert list(files_by_student(lay_out(tmp_path, {"a.zip": content}) / "a.zip")) == ["Renée 李"]


@pytest.mark.parametrize(
    "name, content, note",
    [
        ("cut.zip", zipped({"b.ipynb": WORK})[:-30], "cut.zip cannot be read"),
        ("1.zip", zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": b""})})}), "only 3 deep"),
        ("more.rar", b"Rar!", "more.rar was not opened"),
        ("cut.ipynb", WORK[:-30], "cut.ipynb is not a notebook"),
        ("old.ipynb", b'{"worksheets": 1, "nbformat": 3}', "old.ipynb is not a notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_opened_costs_no_other(tmp_path, name, content, note):
    student = only_student(tmp_path, {"Ann/a.ipynb": WORK, f"Ann/{name}": content})
    assert note in " ".join(student.notes) and len(student.notebooks) == 1


def test_what_is_too_large_is_not_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "Ann.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("huge.ipynb", WORK)
        archive.getinfo("huge.ipynb").file_size = 10**9
        archive.writestr("a.ipynb", WORK)
        for number in range(submissions.MOST_FILES):
            archive.writestr(f"data/{number}.png", b"")
    (student,) = roster_of(tmp_path).students
    assert [found.path for found in student.notebooks] == ["Ann.zip/a.ipynb"]
    assert "first 2,000 files" in student.notes[0] and "may have 200 MB" in student.notes[1]


def test_a_student_s_link_and_dots_lead_nowhere(tmp_path):
    lay_out(tmp_path, {"Ann/a.ipynb": WORK, "Cy.zip": zipped({"../../a.ipynb": WORK})})
    (tmp_path / "Bo").mkdir()
    (tmp_path / "Bo/a.ipynb").symlink_to("../Ann/a.ipynb")
    _, bo, cy = roster_of(tmp_path).students
    assert bo.notebooks == [] and "is a link" in bo.notes[0]
    assert cy.files == ["Cy.zip/a.ipynb"]
