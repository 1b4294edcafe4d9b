"""The start page and the glossary agree with the chapters, and each problem has its hints and its solution."""

import re

import pytest

from gapviz.chapters.c00_start.pictures import CORE, SIDE_TRIPS
from tools.notebooks import CHAPTERS, LOOK_IT_UP, START, read

from .answers import tagged

each_chapter = pytest.mark.parametrize("path", CHAPTERS[1:], ids=lambda path: path.stem)


def prose(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    text = re.sub(r'<details class="gapviz-chinese">.*?</details>', "", text, flags=re.S)
    return re.sub(r"```.*?```|</?details>|</?summary>|\]\([^)]*\)", "", text, flags=re.S)


def terms_in_bold(path):
    """Not the bold sentences and headings, which are long or end with a mark."""
    bold = re.findall(r"\*\*(.+?)\*\*", prose(path))
    terms = (
        re.sub(r"^\$.*?\$-", "", text)
        for text in bold
        if not re.search(r"^\d|^Predict|[.,:?\"]$", text)
    )
    return {term for term in terms if len(term.split()) <= 3}


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_each_term_in_bold_is_in_the_glossary(path):
    rows = prose(LOOK_IT_UP).split("## Glossary")[1].split("## The checker")[0]
    entries = re.sub(r" \(\w+\)", "", " ".join(re.findall(r"^\| (.*?) \|", rows, re.M))).lower()
    known = lambda term: term.lower().removesuffix("es").removesuffix("s") in entries
    assert {term for term in terms_in_bold(path) if not known(term)} == set()


@each_chapter
def test_each_problem_has_hints_and_a_solution_and_homework_has_marks(path):
    cells = read(path).cells
    number = int(path.name[:2])
    asked = lambda cell: re.search(rf"^\*\*{number}\.(\w)\b", cell.source, re.M)
    folded = tagged(read(path), "solution")
    problems = [found[1] for found in map(asked, cells) if found]
    homework = "ABCD" if number == 17 else "AB"
    assert "".join(problems).endswith(homework) and len(problems) == len(folded)
    is_full = "Core chapter" in cells[0].source or number >= 15
    assert is_full == ({"5", "6"} <= set(problems))
    for problem, cell in zip(problems, folded, strict=True):
        *hints, last = re.findall("<summary>(.*?)</summary>", cell.source)
        assert last == "Solution" and len(hints) >= (3 if problem == "6" else 1)
        assert ("Marks out of 10" in cell.source) == problem.isalpha()


@pytest.mark.parametrize("chapter", SIDE_TRIPS)
def test_the_map_and_the_table_agree_on_where_a_side_trip_branches_off(chapter):
    (row,) = re.findall(rf"^\| \[{chapter} ·.*side trip, after (.*) \|", prose(START), re.M)
    *_, arrows = SIDE_TRIPS[chapter]
    needed = [int(number) for number in re.findall(r"\d+", row)]
    assert needed[-len(arrows) :] == arrows


def test_the_map_has_every_chapter():
    assert sorted([*CORE, *SIDE_TRIPS]) == list(range(1, len(CHAPTERS)))
