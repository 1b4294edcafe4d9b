"""Mark a folder of submitted notebooks."""

import itertools
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

from gapviz.exercises.answers import failure
from gapviz.exercises.grading import ADDED, Grade, chapter_of

from ..cells.exercises import STATUSES, whole_notebooks
from ..cells.reading import exercises_in, notebooks_in
from ..cells.running import add_checks
from .rerunning import end_with_its_children, rerun
from .submissions import Student, sources_of, students_in
from .table import one_line, write_table


def _add_checks(handout: Sequence[Path]) -> list[str]:
    return add_checks({file: sources_of(file) for file in handout})


def _start_worker(handout: Sequence[Path]) -> None:
    # After Ctrl+C, a worker would go on with the next student.
    signal.signal(signal.SIGINT, lambda *_: end_with_its_children(os.getpid()))
    _add_checks(handout)


def _exercises(students: Sequence[Student], handout: Sequence[Path]) -> list[str]:
    """Those of the handout, or else of every chapter that was submitted."""
    if handout:
        own = _add_checks(handout)
        present = exercises_in(source for file in handout for source in sources_of(file))
        return [*(name for name in whole_notebooks(present) if name in present), *own]
    cells = (cell for student in students for notebook in student.notebooks for cell in notebook)
    return list(whole_notebooks(exercises_in(cells)))


def _rank(verdict: Grade) -> int:
    return STATUSES.index(verdict.status)


def _marked(student: Student, exercises: Sequence[str], seconds: float) -> Student:
    """Of several answers to one exercise, the best counts."""
    try:
        for cells in student.notebooks:
            for found in rerun(cells, seconds):
                if isinstance(found, str):
                    student.notes.append(found)
                else:
                    earlier = student.grades.get(found.exercise, found)
                    student.grades[found.exercise] = max(found, earlier, key=_rank)
    except Exception as error:
        student.notes.append(f"Marking stopped. {failure(error)}")
    if others := [name for name in student.grades if name not in exercises]:
        note = f"Not marked: {', '.join(others)}."
        if not ADDED and any(chapter_of(name) is None for name in others):
            note += " Name the handout with --handout."
        student.notes.append(note)
    return student


def mark(folder: Path, handout: Path | None, seconds: float) -> Iterator[str]:
    """Yields a line as each student is done. An earlier table is never overwritten."""
    # All is read first, so that no student's code can change what another has submitted.
    if not folder.is_dir() or not (students := list(students_in(folder))):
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
            yield one_line(f"Marked {count} of {len(jobs)}. {said}")
    finally:
        pool.shutdown(cancel_futures=True)
    write_table(file, [job.result() for job in jobs], exercises)
    yield f"The marks are in {file.resolve()}"
