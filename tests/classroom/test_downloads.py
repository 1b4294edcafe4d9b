"""One class, with the slips that students make, as each platform hands it to the lecturer."""

import json

import nbformat
import pytest

from gapcourse import cli
from tools.notebooks import CHAPTERS

from .submissions import hand_in, lay_out, lecturer_s_notebook, right, statuses, table, zipped

COLAB = 'from google.colab import drive\ndrive.mount("/content/drive")\n'
LOOP = "def regret(guesses, bits):\n    while True:\n        pass\n\n"
SLIPS = {
    "1.1": 'print("η")\n%time 1 + 1\n' + right("1.1"),
    "1.2": "%%time\n" + right("1.2"),
    "1.4": 'name = input("Your name?")\n' + right("1.4"),
}
ALL_RIGHT = ["right"] * 7
EARNED = {
    "Ann Lee": ALL_RIGHT,
    "Bo Chen": ALL_RIGHT,
    "Cy Dorn": ["not yet", *["right"] * 5, "missing"],
    "Di Egan": ["right", "right", "not yet", "right", "not attempted", "not yet", "missing"],
    "Ed Fox": ["missing"] * 7,
    "李明": ALL_RIGHT,
}


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    root = tmp_path_factory.mktemp("lecturer")
    cli.main(["handout", str(root / "week-1"), "1", str(lecturer_s_notebook(root / "extra.ipynb"))])
    return root / "week-1"


@pytest.fixture(scope="module")
def uploads(week):
    """By student, their files. One who has none has typed into the platform's box instead."""

    def work(changes=(), first="", handout=CHAPTERS[1].name):
        answer = lambda name: dict(changes).get(name, right(name))
        return hand_in(week / handout, week.parent / "work.ipynb", answer, first).read_bytes()

    def opening_with(line, content):
        notebook = json.loads(content)
        imports = next(
            cell for cell in notebook["cells"] if "import gapviz as gv" in "".join(cell["source"])
        )
        imports["source"].insert(0, line)
        return json.dumps(notebook).encode()

    extra = work(handout="extra.ipynb")
    looping = json.loads(work({"1.1": LOOP + 'gv.grade("1.1", regret)'}))
    place = next(n for n, cell in enumerate(looping["cells"]) if LOOP in "".join(cell["source"]))
    for scratch in "regret([0], [1])", "print(regret([1], [1]))", "regret([], [])":
        looping["cells"].insert(place + 1, nbformat.v4.new_code_cell(scratch))
    untouched = {"1.5": None, "1.3": right("1.3").replace("max(", "min(")}
    half = next(
        cell.source for cell in nbformat.read(CHAPTERS[1], 4).cells if '"1.6"' in cell.source
    )
    untouched["1.6"] = half.replace(">= ...", ">= M - min(L_0, L_1)  # [regret]\n    >= ...")
    old_format = nbformat.writes(nbformat.reads(work(), 4), version=3).encode()
    return {
        "Ann Lee": {
            "01-cover (1).ipynb": opening_with(COLAB, work(SLIPS)),
            "Copy of 01-cover.ipynb": (week / CHAPTERS[1].name).read_bytes(),
            "extra - 副本.ipynb": extra,
        },
        "Bo Chen": {
            "week 1.zip": zipped(
                {
                    "chapter 1/01-cover.ipynb.json": opening_with("%matplotlib widget\n", work()),
                    "extra/EXTRA.IPYNB": extra,
                    "img/plot.png": b"",
                    "scans/1A.pdf": b"",
                    "__MACOSX/extra/._EXTRA.IPYNB": b"\0",
                }
            )
        },
        "Cy Dorn": {"01-cover.ipynb": json.dumps(looping).encode()},
        "Di Egan": {"01-cover.ipynb": work(untouched)},
        "Ed Fox": {},
        "李明": {
            "“01-cover.ipynb”的副本": old_format,
            "notes.ipynb": opening_with('import os\nos.chdir(r"C:\\Users\\li")\n', extra).replace(
                b"grade", b"help"
            ),
        },
    }


def canvas_name(student):
    return "".join(reversed(student.split())).lower()


def canvas(uploads):
    files = {}
    for number, (student, own) in enumerate(uploads.items(), 101):
        prefix = f"{canvas_name(student)}_{'LATE_' if student == 'Cy Dorn' else ''}{number}"
        for name, content in own.items():
            files[f"{prefix}_{9001 + len(files)}_{name}"] = content
        if not own:
            files[f"{prefix}_text.html"] = b"<p>I was ill.</p>"
    return files


def moodle(uploads):
    files = {"Grades-OL-week 1-7.csv": b"Identifier,Full name"}
    for number, (student, own) in enumerate(uploads.items(), 101):
        prefix = f"{student}_{number}_assignsubmission"
        files[f"{prefix}_onlinetext_/onlinetext.html"] = b"<p>Here it is.</p>"
        files |= {f"{prefix}_file_/{name}": content for name, content in own.items()}
    return files


def gradescope(uploads):
    files = {}
    metadata = "---\n"
    for number, (student, own) in enumerate(uploads.items(), 101):
        metadata += f"""submission_77{number}:
  :submitters:
  - :name: {student}
    :sid: '{number}'
    :email: {number}@example.edu
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2027-01-02 10:00:00.000000000 Z
  :score: 0.0
"""
        files |= {f"submission_77{number}/{name}": content for name, content in own.items()}
    files["submission_metadata.yml"] = metadata.encode()
    return {f"assignment_42_export/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    "platform, is_zipped", [(canvas, True), (moodle, False), (gradescope, True)]
)
def test_each_student_gets_one_row_and_the_mark_that_they_earned(
    week, uploads, tmp_path, capsys, platform, is_zipped
):
    files = platform(uploads)
    lay_out(tmp_path, {"download.zip": zipped(files)} if is_zipped else files)
    named = tmp_path / "download.zip" if is_zipped else tmp_path
    cli.main(["mark", str(named), "--handout", str(week), "--seconds", "5"])
    rows = table(tmp_path / "marks.csv")
    name_of = canvas_name if platform is canvas else str
    assert {name: statuses(row) for name, row in rows.items()} == {
        name_of(student): earned for student, earned in EARNED.items()
    }
    ann, bo, cy, di, *_ = (rows[name_of(student)] for student in EARNED)
    assert (ann["right"], ann["id"]) == ("7", "101")
    assert "No module named 'google" in ann["notes"] and "nobody types" in ann["notes"]
    assert "week 1.zip/scans/1A.pdf" in bo["files"] and bo["notes"] == ""
    assert cy["notes"].count("did not finish in 5 seconds") == 1
    assert "step 1 is marked refuted. False at" in di["exercise 1.3"]
    assert "begun" in di["exercise 1.6"]

    found, _ = capsys.readouterr().out.split("Marking 1.1")
    assert f"from {platform.__name__.title()}: 6." in found
    assert f"  {name_of('Ann Lee')}: 01-cover (1).ipynb, Copy of" in found
    assert found.count("One student or several?") == 1
    pages = {page.stem: page.read_text("utf-8") for page in (tmp_path / "marks-feedback").iterdir()}
    assert pages.keys() == rows.keys()
    assert all(words in pages[name_of("Di Egan")] for words in ("3 of 7", "✗ refuted", "<mfrac>"))
