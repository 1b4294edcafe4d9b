"""Notebooks as a lecturer writes them, and as students hand them in."""

import csv
import io
import re
import zipfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gapcourse import cli
from tools.notebooks import METADATA, read

from ..exercises.answering import SOLUTIONS, setting_of

MANUAL = (Path(__file__).parents[2] / "docs/homework.md").read_text(encoding="utf-8")
OWN_CHECK, OWN_EXERCISE = re.search(
    r"```python\n(.*?)\n\n\n(# The second.*?)```", MANUAL, re.S
).groups()
OWN_SOLUTION = OWN_EXERCISE.replace("...", "2 * A**0.5 * B**0.5")


def write(file, *cells):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), file)
    return file


def lecturer_s_notebook(file):
    tagged = new_code_cell(OWN_SOLUTION, metadata={"tags": ["solution"]})
    folded = new_markdown_cell("<details><summary>Hint</summary>\n\nBalance.\n\n</details>")
    return write(file, OWN_CHECK, OWN_EXERCISE, tagged, folded)


def right(exercise):
    return OWN_SOLUTION if exercise == "W1" else setting_of(exercise) + SOLUTIONS[exercise]


def hand_in(handout, file, answer=right, first=""):
    """Each exercise's cell becomes `answer(its name)`, unless that is None."""
    notebook = read(handout)
    for cell in notebook.cells:
        if cell.cell_type == "code" and (found := re.search(r'grade\("(.*?)"', cell.source)):
            cell.source = answer(found[1]) or cell.source
    return write(file, first, *notebook.cells)


def zipped(files):
    """From each file's content, by its name."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def table(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}


def statuses(row):
    return [entry.split(":")[0] for column, entry in row.items() if column.startswith("exercise")]


def notebook(*cells):
    return nbformat.writes(new_notebook(cells=[*map(new_code_cell, cells)])).encode()


def marked_alone(folder, *cells, options=()):
    """The row of a student who submits these cells."""
    write(folder / "Ann.ipynb", *cells)
    cli.main(["mark", str(folder), *options])
    return table(folder / "marks.csv")["Ann"]
