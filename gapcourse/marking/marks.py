"""Mark a class's submitted notebooks."""

import itertools
import multiprocessing
import os
import signal
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path, PurePosixPath

from gapviz.exercises.answers import failure
from gapviz.exercises.grading import ADDED, chapter_of

from ..cells.exercises import STATUSES, course_cells, whole_notebooks
from ..cells.reading import exercises_in, notebooks_in, sources_of
from ..cells.statements import answer_names, statements_of
from ..errors import writing_to
from ..folder import HANDOUT_RECORD
from ..handouts.checks import add_checks, notebooks_with_checks
from .blanks import Blanks, blanks_in
from .feedback import write_pages
from .given_files import given_files
from .rerunning import Rerun, Rules
from .roster import Roster, roster_of
from .sandbox import Launcher
from .students import Mark, Student
from .table import listed, one_line, write_table
from .watching import end_with_its_children


def _start_worker(with_checks: Sequence[Path]) -> None:
    # After Ctrl+C, a worker would go on with the next student.
    signal.signal(signal.SIGINT, lambda *_: end_with_its_children(os.getpid()))
    add_checks(with_checks)


def _handed_out(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        if not (found := notebooks_in(path) if path.is_dir() else [path]):
            raise ValueError(f"There are no notebooks in {path}.")
        files += found
    return files


def _rank(mark: Mark) -> int:
    return STATUSES.index(mark.status)


def _keep_the_best(student: Student, rerun: Rerun) -> None:
    try:
        for mark in rerun.marks():
            earlier = student.marks.get(mark.exercise, mark)
            student.marks[mark.exercise] = max(mark, earlier, key=_rank)
    except Exception as error:
        student.note(f"Marking {rerun.notebook.path} stopped. {failure(error)}")
    for note in rerun.notes():
        student.note(note)


def _note_surprises(student: Student, exercises: Sequence[str]) -> None:
    saved = (name for notebook in student.notebooks for name in notebook.saved_as_right)
    is_right = lambda name: name in student.marks and student.marks[name].status == "right"
    if lost := sorted({name for name in saved if name in exercises and not is_right(name)}):
        student.note(f"Saved as right, but not right in marking: {', '.join(lost)}.")
    submitted = [name for notebook in student.notebooks for name in notebook.exercises]
    if others := [
        name for name in dict.fromkeys([*submitted, *student.marks]) if name not in exercises
    ]:
        note = f"Not marked: {listed(others)}."
        if not ADDED and any(chapter_of(name) is None for name in others):
            note += " Name the handout with --handout."
        student.note(note)


def _marked(student: Student, exercises: Sequence[str], rules: Rules) -> Student:
    signs = ["grade", *rules.answer_names.values()]
    for notebook in student.notebooks:
        is_for_another_week = notebook.exercises and set(exercises).isdisjoint(notebook.exercises)
        may_answer = any(sign in cell for cell in notebook.cells for sign in signs)
        if may_answer and not is_for_another_week:
            folder = PurePosixPath(notebook.path).parent
            given = {str(folder / name): content for name, content in rules.given_files.items()}
            _keep_the_best(student, Rerun(notebook, given | student.helpers, rules))
    _note_surprises(student, exercises)
    return student


def _as_set(
    exercises: Sequence[str], sources: Sequence[str]
) -> tuple[dict[str, Blanks], dict[str, str]]:
    """By exercise, its blanks and the name of its answer."""
    cells = [cell for cell in sources if set(exercises_in([cell])).intersection(exercises)]
    names: dict[str, str] = {}
    for cell in cells:
        for statement in statements_of(cell):
            names |= answer_names(statement)
    return blanks_in(cells), names


def _roll_call(path: Path, roster: Roster) -> Iterator[str]:
    origin = f", from {' and '.join(sorted(roster.platforms))}" if roster.platforms else ""
    yield f"Students in {path}{origin}: {len(roster.students)}."
    for student in roster.students:
        yield f"  {one_line(student.name)}: {one_line(listed(student.files)) or 'no files'}"
        yield from (f"    ! {one_line(note)}" for note in student.notes)
    if roster.left_out:
        yield one_line(f"Not students: {listed(roster.left_out)}.")
    yield (
        "Each of these gets one row. If two are one student, press Ctrl+C and put them into one folder. "
        "If one holds several students, move them out of it, or mark that folder or zip itself."
    )


def _new_places(folder: Path) -> tuple[Path, Path]:
    """For the table and for the pages. Earlier ones are never overwritten."""
    with writing_to(folder):
        tempfile.TemporaryFile(dir=folder).close()  # fail now, and not after minutes of work
    stems = itertools.chain(["marks"], (f"marks-{n}" for n in itertools.count(2)))
    pairs = ((folder / f"{stem}.csv", folder / f"{stem}-feedback") for stem in stems)
    return next(pair for pair in pairs if not any(map(os.path.lexists, pair)))


def mark(path: Path, handouts: Sequence[Path], seconds: float, launcher: Launcher) -> Iterator[str]:
    """Yields who was found, and then a line as each student is done."""
    if (path / HANDOUT_RECORD).is_file():
        raise ValueError(f"{path} is a handout. Write: gapviz mark SUBMISSIONS --handout {path}")
    # All is read first, so that no student's code can change what another has submitted.
    roster = roster_of(path)
    if not (students := roster.students):
        raise ValueError(f"There is nothing to mark in {path}.")
    yield from _roll_call(path, roster)

    handed_out = _handed_out(handouts)
    with_checks = notebooks_with_checks(handed_out)
    set_cells = [source for file in [*with_checks, *handed_out] for source in sources_of(file)]
    if handouts:
        present = exercises_in(set_cells)
        of_the_course = [name for name in whole_notebooks(present) if name in present]
        exercises = [*of_the_course, *add_checks(with_checks)]
    else:
        notebooks = (notebook for student in students for notebook in student.notebooks)
        exercises = list(whole_notebooks(name for found in notebooks for name in found.exercises))
    if not exercises:
        advice = "" if handouts else " For your own, name the handout with --handout."
        place = ", ".join(map(str, handouts)) or path
        raise ValueError(f"No exercise with a check was found in {place}.{advice}")
    folder = path if path.is_dir() else path.parent
    _new_places(folder)

    yield f"Marking {listed(exercises, most=30)}."
    blanks, names = _as_set(exercises, [*course_cells(), *set_cells])
    rules = Rules(launcher, seconds, blanks, names, given_files(handed_out, path))
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(None, spawn, _start_worker, (with_checks,))
    try:
        jobs = {pool.submit(_marked, student, exercises, rules): student for student in students}
        for count, job in enumerate(as_completed(jobs), 1):
            done = job.result()
            news = " ".join(done.notes[len(jobs[job].notes) :])
            said = f"{done.name}: {done.has_right(exercises)} right. {news}"
            yield one_line(f"Marked {count} of {len(jobs)}. {said}")
    finally:
        pool.shutdown(cancel_futures=True)

    marked = [job.result() for job in jobs]
    table, pages = _new_places(folder)
    with writing_to(folder):
        write_table(table, marked, exercises)
        yield f"The marks are in {table.resolve()}"
        write_pages(pages, marked, exercises)
    yield f"A page for each student is in {pages.resolve()}"
