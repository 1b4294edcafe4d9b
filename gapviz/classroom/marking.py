"""Mark a folder of submitted notebooks, and write the marks as a table."""

import calendar
import csv
import itertools
import multiprocessing
import os
import re
import signal
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..exercises.answers import failure
from ..exercises.grading import ADDED, STATUSES, Grade, chapter_of
from ..release import chapter_files
from .cell_choice import add_checks, needed
from .notebook_files import code_cells, exercises_in, notebooks_in, whole_chapters
from .rerunning import end_with_its_children, rerun

# Our own tables, and what systems leave behind. A notebook counts even if its name has a dot in front.
NOT_SUBMISSIONS = re.compile(
    r"marks(-\d+)?\.csv|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\._.*|\..*(?<!\.ipynb)"
)
A_COPY = re.compile(r"(\.new\d*|-Copy\d+)+$")  # as gapviz and JupyterLab name them
MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# A spreadsheet would take these for a formula, a number, a truth value or a date.
NOT_READ_AS_TEXT = re.compile(rf"[\W\d]|(true|false)$|({MONTHS})\W*\d", re.I)
LONGEST_REASON = 1000


@dataclass
class Student:
    name: str
    notebooks: list[list[str]] = field(default_factory=list)  # the cells that must run
    grades: dict[str, Grade] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def has_right(self, exercises: Sequence[str]) -> int:
        return sum(it.status == "right" for name, it in self.grades.items() if name in exercises)


def _sources(file: Path) -> list[str]:
    return [cell["source"] for cell in code_cells(file) if cell["source"].strip()]


@cache
def _lesson() -> set[str]:
    cells = (source for file in chapter_files() for source in _sources(file))
    return {source for source in cells if not exercises_in([source])}


def _student(name: str, entry: Path) -> Student:
    """Cells of the lesson are left out, unless an answer needs them."""
    student = Student(name)
    for file in notebooks_in(entry, "**/*") if entry.is_dir() else [entry]:
        if file.suffix == ".ipynb" or file == entry:
            try:
                student.notebooks.append(needed(_sources(file), lambda it: it not in _lesson()))
            except ValueError as error:
                student.notes.append(str(error))
        elif file.is_file():
            student.notes.append(f"{file.name} was not opened.")
    if not (student.notebooks or student.notes):
        student.notes.append("The folder has no notebook.")
    return student


def _entries(folder: Path) -> list[Path]:
    return sorted(it for it in folder.iterdir() if not NOT_SUBMISSIONS.fullmatch(it.name))


def _may_hold_several(folder: Path) -> bool:
    """It has several folders, or an exercise in two notebooks that are not copies of one."""
    homes = defaultdict(set)
    for file in notebooks_in(folder, "**/*.ipynb"):
        with suppress(ValueError):
            for name in exercises_in(_sources(file)):
                homes[name].add(file.parent / A_COPY.sub("", file.stem))
    folders = [it for it in _entries(folder) if it.is_dir()]
    return len(folders) > 1 or any(len(it) > 1 for it in homes.values())


def _students(folder: Path, prefix: str = "") -> Iterator[Student]:
    """Each has a file or a folder. In doubt a folder is split, so that nobody is lost in it."""
    for entry in _entries(folder):
        short = entry.name.removesuffix(".ipynb")
        name = prefix + (entry.name if (folder / short).exists() else short)
        if entry.is_dir() and _may_hold_several(entry):
            yield from _students(entry, f"{name}/")
        else:
            yield _student(name, entry)


def _add_checks(handout: Sequence[Path]) -> list[str]:
    return add_checks({file: _sources(file) for file in handout})


def _start_worker(handout: Sequence[Path]) -> None:
    # After Ctrl+C, a worker would go on with the next student.
    signal.signal(signal.SIGINT, lambda *_: end_with_its_children(os.getpid()))
    _add_checks(handout)


def _exercises(students: Sequence[Student], handout: Sequence[Path]) -> list[str]:
    """Those of the handout, or else of every chapter that was submitted."""
    if handout:
        own = _add_checks(handout)
        present = exercises_in(source for file in handout for source in _sources(file))
        return [*(it for it in whole_chapters(present) if it in present), *own]
    cells = (it for student in students for notebook in student.notebooks for it in notebook)
    return whole_chapters(exercises_in(cells))


def _marked(student: Student, exercises: Sequence[str], seconds: float) -> Student:
    """Of several answers to one exercise, the best counts."""
    try:
        for found in (it for cells in student.notebooks for it in rerun(cells, seconds)):
            if isinstance(found, str):
                student.notes.append(found)
            else:
                pair = found, student.grades.get(found.exercise, found)
                student.grades[found.exercise] = max(pair, key=lambda it: STATUSES.index(it.status))
    except Exception as error:
        student.notes.append(f"Marking stopped. {failure(error)}")
    if others := [name for name in student.grades if name not in exercises]:
        advice = " Name the handout with --handout." * any(chapter_of(it) is None for it in others)
        student.notes.append(f"Not marked: {', '.join(others)}.{advice * (not ADDED)}")
    return student


def _one_line(words: str) -> str:
    """A name in another encoding keeps its bytes, as escapes."""
    words = words[:LONGEST_REASON].encode(errors="backslashreplace").decode()
    return "".join(it if it.isprintable() else " " for it in words).strip()


def _as_text(words: str) -> str:
    line = _one_line(words)
    line = re.sub(";(?=[-+=@])", "; ", line)  # some spreadsheets start a cell at a semicolon
    return f"'{line}" if NOT_READ_AS_TEXT.match(line) else line


def _entry(verdict: Grade | None) -> str:
    if verdict is None:
        return "missing"
    return f"not yet: {verdict.comment}" if verdict.status == "not yet" else verdict.status


def _write(file: Path, students: Sequence[Student], exercises: Sequence[str]) -> None:
    # Without the signature, Excel garbles every name that is not in ASCII.
    with file.open("x", encoding="utf-8-sig", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["student", "right", *(f"exercise {it}" for it in exercises), "notes"])
        for student in students:
            entries = [
                *(_entry(student.grades.get(it)) for it in exercises),
                " ".join(student.notes),
            ]
            right = student.has_right(exercises)
            table.writerow([_as_text(student.name), right, *map(_as_text, entries)])


def mark(folder: Path, handout: Path | None, seconds: float) -> Iterator[str]:
    """Yields a line as each student is done. An earlier table is never overwritten."""
    # All is read first, so that no student's code can change what another has submitted.
    if not folder.is_dir() or not (students := list(_students(folder))):
        raise ValueError(f"There is nothing to mark in {folder}.")
    own = [] if handout is None else notebooks_in(handout) if handout.is_dir() else [handout]
    if handout and not own:
        raise ValueError(f"There are no notebooks in {handout}.")
    if not (exercises := _exercises(students, own)):
        advice = "" if handout else " For your own, name the handout with --handout."
        raise ValueError(f"No exercise with a check was found in {handout or folder}.{advice}")
    names = itertools.chain(["marks.csv"], (f"marks-{n}.csv" for n in itertools.count(2)))
    file = next(folder / name for name in names if not (folder / name).exists())
    file.touch()  # fail now, and not after minutes of work
    file.unlink()
    yield f"Running the code in {folder}. Students: {len(students)}. Exercises: {len(exercises)}."
    pool = ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), _start_worker, (own,))
    try:
        jobs = [pool.submit(_marked, student, exercises, seconds) for student in students]
        for count, job in enumerate(as_completed(jobs), 1):
            done = job.result()
            said = f"{done.name}: {done.has_right(exercises)} right. {' '.join(done.notes)}"
            yield _one_line(f"Marked {count} of {len(jobs)}. {said}")
    finally:
        pool.shutdown(cancel_futures=True)
    _write(file, [job.result() for job in jobs], exercises)
    yield f"The marks are in {file.resolve()}"
