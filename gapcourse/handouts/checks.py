"""Run the checks of a lecturer's notebook, and find that notebook again from its handout."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from gapviz.exercises import grading
from gapviz.exercises.answers import failure

from ..cells.reading import exercises_in, sources_of
from ..cells.statements import cells_to_run, statements_of
from ..folder import Digests
from .folders import ORIGIN


def adds_a_check(source: str) -> bool:
    return "add_exercise(" in source and "add_exercise(" in "\n".join(statements_of(source))


def run_checks(file: Path, sources: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Run the cells that add checks. By exercise, this gives the cell and the statement in it."""
    variables = {"__name__": "__main__"}
    is_wanted = lambda source: adds_a_check(source) or "import *" in source  # it hides its names
    added_by = {}
    try:
        for cell in cells_to_run(sources, is_wanted):
            for number, statement in enumerate(statements_of(sources[cell])):
                before = dict(grading.ADDED)
                exec(statement, variables)
                for name, check in grading.ADDED.items():
                    if check is not before.get(name):
                        added_by[name] = (cell, number)
    except Exception as error:
        raise ValueError(f"The checks in {file} fail. {failure(error)}") from None
    return added_by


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
    option = f"add --handout {file.name}, with its path."
    if not file.is_file():
        raise ValueError(f"{lacks} They were in {file}, which is gone. Find it, and {option}")
    if Digests.of(file.read_bytes()).cells != origin["cells"]:
        raise ValueError(
            f"{lacks} They are in {file}, which has changed since. "
            f"If its checks are still for these exercises, {option}"
        )
    return file


def notebooks_with_checks(files: Sequence[Path]) -> list[Path]:
    """The lecturer's own: those that are named, and those that the named handouts came from."""
    origins = {file: _remembered(file) for file in files}
    own = [file for file, origin in origins.items() if not origin]
    covered = set(add_checks(own))
    originals = []
    for file, origin in origins.items():
        asked = (
            name for name in exercises_in(sources_of(file)) if grading.chapter_of(name) is None
        )
        if origin and not covered.issuperset(asked):
            originals.append(_original(file, origin))
    return [*originals, *own]
