"""Run the checks of a lecturer's notebook, and find that notebook again from its handout."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from gapviz.exercises import grading
from gapviz.exercises.answers import failure

from ..cells.reading import exercises_in, sources_of
from ..cells.statements import cells_to_run, statements_of
from ..folder import Digests
from .folders import ORIGIN


class Run(NamedTuple):
    added_by: dict[str, list[tuple[int, int]]]  # by exercise: a cell, and a statement in it
    variables: dict[str, Any]


def adds_a_check(source: str) -> bool:
    return "add_exercise(" in source and "add_exercise(" in "\n".join(statements_of(source))


@contextmanager
def _beside(file: Path) -> Iterator[None]:
    """As in its kernel, a notebook finds its data and its modules."""
    folder = str(file.resolve().parent)
    sys.path.append(folder)
    try:
        with chdir(folder):
            yield
    finally:
        sys.path.remove(folder)


def _cells_needed(sources: Sequence[str], is_wanted: Callable[[str], bool]) -> list[int]:
    """With those that act on them through no name: a seed, the draws since then, and import *."""
    last = max((place for place, source in enumerate(sources) if is_wanted(source)), default=-1)
    sources = sources[: last + 1]
    is_seeded = any("seed(" in source for source in sources)
    draws = lambda source: ("seed(" in source or "random." in source) and not exercises_in([source])
    acts = lambda source: "import *" in source or (is_seeded and draws(source))
    return cells_to_run(sources, lambda source: is_wanted(source) or acts(source))


def run_checks(
    file: Path, sources: Sequence[str], is_wanted: Callable[[str], bool] = adds_a_check
) -> Run:
    variables = {"__name__": "__main__", "display": lambda *values: None}
    added_by: dict[str, list[tuple[int, int]]] = {}
    for cell in _cells_needed(sources, is_wanted):
        for number, statement in enumerate(statements_of(sources[cell])):
            if statement.startswith("get_ipython()"):  # a magic, or a !command
                continue
            before = dict(grading.ADDED)
            try:
                with _beside(file):
                    exec(statement, variables)
            except Exception as error:
                place = f"That is at `{statement.strip().splitlines()[0]:.60}`."
                raise ValueError(f"The checks in {file} fail. {failure(error)}\n{place}") from None
            for name, check in grading.ADDED.items():
                if check is not before.get(name):
                    added_by.setdefault(name, []).append((cell, number))
    return Run(added_by, variables)


def _own_exercises(file: Path) -> list[str]:
    return [name for name in exercises_in(sources_of(file)) if grading.chapter_of(name) is None]


def require_distinct_names(files: Iterable[Path]) -> None:
    """Or one notebook's check would judge the other's answers."""
    homes: dict[str, Path] = {}
    for file in files:
        for name in _own_exercises(file):
            if (other := homes.setdefault(name, file)).resolve() != file.resolve():
                raise ValueError(f"{other} and {file} both have an exercise {name}. Rename one.")


def add_checks(files: Sequence[Path]) -> list[str]:
    """The names of the exercises that these notebooks add. No others stay added."""
    grading.ADDED.clear()
    for file in files:
        run_checks(file, sources_of(file))
    return list(grading.ADDED)


def origin_of(file: Path, handout_folder: Path) -> dict[str, str | None]:
    """What a handout remembers of the lecturer's notebook."""
    file = file.resolve()
    folder = handout_folder.resolve()
    way = os.path.relpath(file, folder) if file.drive == folder.drive else file
    return {"notebook": Path(way).as_posix(), "cells": Digests.of(file.read_bytes()).cells}


def _remembered(file: Path) -> dict[str, str] | None:
    sources_of(file)  # refuses what is no notebook
    return json.loads(file.read_bytes()).get("metadata", {}).get(ORIGIN)


def _original(handout: Path, origin: dict[str, str]) -> Path:
    file = (handout.resolve().parent / origin["notebook"]).resolve()
    lacks = f"{handout} does not hold its full checks."
    if not file.is_file():
        raise ValueError(
            f"{lacks} They were in {file}, which is gone. Find it, and name it with a second --handout."
        )
    if Digests.of(file.read_bytes()).cells != origin["cells"]:
        raise ValueError(
            f"{lacks} They are in {file}, which has changed since. "
            f"If its checks are still for these exercises, add --handout {file}"
        )
    return file


def notebooks_with_checks(files: Sequence[Path]) -> list[Path]:
    """The lecturer's own: those that are named, and those that the named handouts came from."""
    origins = {file: _remembered(file) for file in files}
    own = [file for file, origin in origins.items() if not origin]
    covered = set(add_checks(own))
    originals = [
        _original(file, origin)
        for file, origin in origins.items()
        if origin and not covered.issuperset(_own_exercises(file))
    ]
    require_distinct_names(originals)
    return [*originals, *own]
