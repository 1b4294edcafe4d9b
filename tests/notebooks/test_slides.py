"""A slide is seen without the prose around it, and in the order of the cells."""

import re
from itertools import pairwise

import pytest

from tools.notebooks import CHAPTERS, read

each_chapter = pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
WORD = r"[A-Za-z]{3}"


def slides(path):
    return [cell for cell in read(path).cells if cell.metadata.slideshow.slide_type == "slide"]


def printed(cell):
    """The lines of plain text under a cell."""
    texts = [
        output.get("text") or output.data["text/plain"]
        for output in cell.get("outputs", [])
        if "text" in output or list(output.data) == ["text/plain"]
    ]
    return "".join(texts).splitlines()


def is_demonstration(cell):
    has_picture = any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))
    return has_picture or printed(cell) or ".what_if(" in cell.source


def explains_its_numbers(cell):
    """By a word on each line and, unless the code is shown, by a caption."""
    lines = printed(cell)
    has_caption = lines[0].endswith(":") and len(lines[0].split()) >= 4
    shows_code = "show-code" in cell.metadata.get("tags", [])
    return (has_caption or shows_code) and all(re.search(WORD, line) for line in lines)


@each_chapter
def test_the_slide_after_a_question_answers_it(path):
    pairs = pairwise(slides(path))
    asked = {cell.source: after for cell, after in pairs if "**Predict" in cell.source}
    assert asked and [question for question in asked if not is_demonstration(asked[question])] == []


@each_chapter
def test_printed_numbers_say_what_they_are(path):
    printing = filter(printed, slides(path))
    assert [printed(cell) for cell in printing if not explains_its_numbers(cell)] == []
