"""The course's exercises, as handouts, marks and progress list them."""

from collections.abc import Iterable
from functools import cache

from gapviz.exercises.grading import chapter_of, checks_by_notebook

from ..release import notebook_files
from .reading import sources_of

STATUSES = ("not attempted", "not checked", "not yet", "right")  # from the worst to the best


@cache
def course_cells() -> list[str]:
    return [source for file in notebook_files() for source in sources_of(file)]


def whole_notebooks(exercises: Iterable[str]) -> dict[str, str]:
    """Every exercise of the course's notebooks that these are from, with its notebook's name."""
    wanted = set(exercises)
    chapters = {chapter for chapter in map(chapter_of, wanted) if chapter is not None}
    return {
        exercise: notebook
        for chapter in sorted(chapters)
        for notebook, checks in checks_by_notebook(chapter).items()
        if not wanted.isdisjoint(checks)
        for exercise in checks
    }
