"""Read what one student has submitted: their notebooks, and the files that these may open."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from ..cells.exercises import course_cells
from ..cells.reading import (
    NOTEBOOK_NAME,
    code_cells_of,
    exercises_in,
    saved_verdicts,
)
from ..cells.statements import cells_to_run
from .entries import MEGABYTE, Entry
from .students import Notebook, Student

MOST_FILES = 2_000
MOST_IN_NOTEBOOKS = 200 * MEGABYTE
MOST_IN_HELPERS = 20 * MEGABYTE
# Colab, browsers and Canvas add to a notebook's name, or take its ending away.
MAY_BE_A_NOTEBOOK = re.compile(r".*\.ipynb.*|.*\.(json|txt)|[^.]*", re.I | re.S)
A_COPY = re.compile(r"(-\d+| ?\(\d+\))(?=\.\w+$)")  # Canvas renames a second mine.py to mine-1.py
OTHER_ARCHIVE = re.compile(r".*\.(rar|7z|tar|tgz|gz|bz2|xz)", re.I)
Files = list[tuple[str, Entry]]  # each with its path


@cache
def _lesson() -> set[str]:
    return {"", *(source.strip() for source in course_cells() if not exercises_in([source]))}


def is_own_work(source: str) -> bool:
    return source.strip() not in _lesson()


def _files(student: Student, entries: Sequence[Entry]) -> Iterator[tuple[str, Entry]]:
    """The nearest first, so that a huge folder of something else costs no notebook."""
    waiting = deque((PurePosixPath(entry.name), entry) for entry in entries)
    for _ in range(MOST_FILES):
        if not waiting:
            return
        path, entry = waiting.popleft()
        if entry.holds_files:
            try:
                waiting.extend((path / member.name, member) for member in entry.inside())
                continue
            except ValueError as error:
                student.note(str(error))
        elif entry.content is None:
            student.note(f"{path} is a link or the like, and was not opened.")
        elif OTHER_ARCHIVE.fullmatch(entry.name):
            student.note(f"{path} was not opened. Unpack it, and mark again.")
        yield str(path), entry
    if waiting:
        student.note(f"Only the first {MOST_FILES:,} files and folders were looked at.")


def _notebook(path: str, entry: Entry) -> Notebook:
    """Cells of the lesson are left out, unless an answer needs them."""
    cells = code_cells_of(path, entry.read())
    sources = [cell["source"] for cell in cells]
    verdicts = (verdict for cell in cells for verdict in saved_verdicts(cell))
    saved_as_right = [name for name, status in verdicts if status == "right"]
    to_run = [sources[place] for place in cells_to_run(sources, is_own_work)]
    return Notebook(path, to_run, exercises_in(sources), saved_as_right)


def _read_notebooks(student: Student, files: Files) -> None:
    room = MOST_IN_NOTEBOOKS
    is_doubtful = lambda file: not NOTEBOOK_NAME.fullmatch(file[1].name)
    for path, entry in sorted(files, key=is_doubtful):
        if entry.holds_files or not (entry.content and MAY_BE_A_NOTEBOOK.fullmatch(entry.name)):
            continue
        try:
            if entry.size > room:
                limit = MOST_IN_NOTEBOOKS // MEGABYTE
                raise ValueError(
                    f"{path} was not opened: a student's notebooks may have {limit} MB."
                )
            room -= entry.size
            notebook = _notebook(path, entry)
        except ValueError as error:
            if NOTEBOOK_NAME.fullmatch(entry.name):
                student.note(f"{error} Ask for it again.")
            continue
        if all(notebook.cells != other.cells for other in student.notebooks):
            student.notebooks.append(notebook)


def _read_helpers(student: Student, files: Files, copies_are_newer: bool) -> None:
    """Python files, and any other that the code names."""
    code = "\n".join(cell for notebook in student.notebooks for cell in notebook.cells)
    room = MOST_IN_HELPERS
    is_python = lambda entry: entry.name.endswith(".py")
    for path, entry in sorted(files, key=lambda file: (not is_python(file[1]), file[1].size)):
        is_named = entry.name in code or A_COPY.sub("", entry.name) in code
        if entry.content is None or not (is_python(entry) or is_named):
            continue
        try:
            if entry.size > room:
                limit = MOST_IN_HELPERS // MEGABYTE
                raise ValueError(
                    f"{path} was not opened: a student's other files may have {limit} MB."
                )
            room -= entry.size
            student.helpers[path] = entry.read()
        except ValueError as error:
            student.note(str(error))
            continue
        if is_python(entry):
            code += student.helpers[path].decode(errors="replace")
    oldest_first = sorted(student.helpers, key=lambda path: (len(path), path))
    copies = (path for path in oldest_first if PurePosixPath(path).name not in code)
    renamed = {A_COPY.sub("", path): student.helpers[path] for path in copies}
    student.helpers = student.helpers | renamed if copies_are_newer else renamed | student.helpers


def _warn_of_rivals(student: Student) -> None:
    homes = defaultdict(list)
    for notebook in student.notebooks:
        for name in notebook.exercises:
            homes[name].append(notebook.path)
    rivals = dict.fromkeys(path for paths in homes.values() if paths[1:] for path in paths)
    if rivals:
        student.note(
            f"One student or several? The same exercises are in {', '.join(rivals)}. "
            "The best answers count."
        )


def read_submission(
    student: Student, entries: Sequence[Entry], copies_are_newer: bool = False
) -> None:
    files = list(_files(student, entries))
    student.files = sorted(path for path, _ in files)
    _read_notebooks(student, files)
    if not student.notebooks:
        student.note("There is no notebook.")
        return
    _read_helpers(student, files, copies_are_newer)
    _warn_of_rivals(student)


def share_an_exercise(entries: Sequence[Entry]) -> bool:
    """As the entries of a class do."""
    seen: set[str] = set()
    for entry in entries:
        read_submission(student := Student(""), [entry])
        exercises = {name for notebook in student.notebooks for name in notebook.exercises}
        if exercises & seen:
            return True
        seen |= exercises
    return False
