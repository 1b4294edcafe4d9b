"""Read a folder of submissions: who the students are, and which of their cells must run."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from gapviz.exercises.grading import Grade

from ..cells.reading import code_cells, exercises_in, notebooks_in
from ..cells.running import cells_to_run
from ..release import notebook_files

# Our own tables, and what systems leave behind. A notebook counts even if its name has a dot in front.
NOT_SUBMISSIONS = re.compile(
    r"marks(-\d+)?\.csv|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\._.*|\..*(?<!\.ipynb)"
)
A_COPY = re.compile(r"(\.new\d*|-Copy\d+)+$")  # as gapviz and JupyterLab name them


@dataclass
class Student:
    name: str
    notebooks: list[list[str]] = field(default_factory=list)  # the cells that must run
    grades: dict[str, Grade] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def has_right(self, exercises: Sequence[str]) -> int:
        grades = (grade for name, grade in self.grades.items() if name in exercises)
        return sum(grade.status == "right" for grade in grades)


def sources_of(file: Path) -> list[str]:
    return [cell["source"] for cell in code_cells(file) if cell["source"].strip()]


@cache
def _lesson() -> set[str]:
    cells = (source for file in notebook_files() for source in sources_of(file))
    return {source for source in cells if not exercises_in([source])}


def _is_own_work(source: str) -> bool:
    return source not in _lesson()


def _student(name: str, entry: Path) -> Student:
    """Cells of the lesson are left out, unless an answer needs them."""
    student = Student(name)
    for file in notebooks_in(entry, "**/*") if entry.is_dir() else [entry]:
        if file.suffix == ".ipynb" or file == entry:
            try:
                student.notebooks.append(cells_to_run(sources_of(file), _is_own_work))
            except ValueError as error:
                student.notes.append(str(error))
        elif file.is_file():
            student.notes.append(f"{file.name} was not opened.")
    if not (student.notebooks or student.notes):
        student.notes.append("The folder has no notebook.")
    return student


def _entries(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not NOT_SUBMISSIONS.fullmatch(entry.name))


def _may_hold_several(folder: Path) -> bool:
    """It has several folders, or an exercise in two notebooks that are not copies of one."""
    homes = defaultdict(set)
    for file in notebooks_in(folder, "**/*.ipynb"):
        with suppress(ValueError):
            for name in exercises_in(sources_of(file)):
                homes[name].add(file.parent / A_COPY.sub("", file.stem))
    folders = [entry for entry in _entries(folder) if entry.is_dir()]
    return len(folders) > 1 or any(len(notebooks) > 1 for notebooks in homes.values())


def students_in(folder: Path, prefix: str = "") -> Iterator[Student]:
    """Each has a file or a folder. In doubt a folder is split, so that nobody is lost in it."""
    for entry in _entries(folder):
        short = entry.name.removesuffix(".ipynb")
        name = prefix + (entry.name if (folder / short).exists() else short)
        if entry.is_dir() and _may_hold_several(entry):
            yield from students_in(entry, f"{name}/")
        else:
            yield _student(name, entry)
