"""The course's exercises, as handouts, marks and progress list them."""

from collections.abc import Iterable

from gapviz.exercises.grading import chapter_of, checks_of

STATUSES = ("not attempted", "not yet", "right")  # from the worst to the best


def whole_chapters(exercises: Iterable[str]) -> list[str]:
    """Every exercise of the chapters that these are from."""
    chapters = {chapter for chapter in map(chapter_of, exercises) if chapter is not None}
    return [name for chapter in sorted(chapters) for name in checks_of(chapter)]
