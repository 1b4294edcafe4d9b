"""With its folds closed a chapter reads like a textbook, and it hides nothing that fails."""

import ast
import re

import pytest

import gapviz as gv
from gapviz.chapters.c00_start.pictures import CORE
from tools.count import formulas_on_the_page
from tools.notebooks import CHAPTERS, read

each_chapter = pytest.mark.parametrize("number", range(len(CHAPTERS)))
NOTEBOOKS = [read(path) for path in CHAPTERS]
STATEMENT = r"(?:Theorem|Lemma|Corollary)"


def text_of(number):
    """The prose, and the page of each write-up."""
    texts = []
    for cell in NOTEBOOKS[number].cells:
        if cell.cell_type == "markdown":
            texts.append(re.sub(r"(?s)```.*?```", "", cell.source))
        for output in cell.get("outputs", []):
            shown = output.get("data", {}).get("text/markdown", "")
            if "gapviz-write-up" in shown:
                texts.append(shown.partition("<details")[0])
    return "\n".join(texts)


def formula_numbers(number):
    return re.findall(r"\\tag\{(.*?)\}", text_of(number))


def theorem_numbers(number):
    return re.findall(rf"^> \*\*{STATEMENT} (\d+\.\d+)", text_of(number), re.M)


def test_the_pages_show_few_of_the_checkers_formulas():
    counts = list(map(formulas_on_the_page, NOTEBOOKS))
    assert max(counts) <= 40
    assert sum(counts[number] for number in CORE) <= 180


@each_chapter
def test_formulas_and_theorems_are_numbered_in_order(number):
    for numbers in formula_numbers(number), theorem_numbers(number):
        assert numbers == [f"{number}.{place}" for place, _ in enumerate(numbers, 1)]
    assert not re.findall(rf"^> \*\*{STATEMENT}(?! \d)", text_of(number), re.M)


@each_chapter
def test_only_the_checker_numbers_a_formula(number):
    prose = (cell.source for cell in NOTEBOOKS[number].cells if cell.cell_type == "markdown")
    assert not [source for source in prose if r"\tag" in source]


@each_chapter
def test_each_number_that_the_text_refers_to_exists(number):
    text = text_of(number)
    for chapter, place in re.findall(r"(?<![\w}\\])\(([1-9]\d?)\.([1-9]\d?)\)", text):
        assert f"{chapter}.{place}" in formula_numbers(int(chapter))
    for chapter, place in re.findall(rf"(?:{STATEMENT}s?|定理|引理) (\d+)\.(\d+)", text):
        assert f"{chapter}.{place}" in theorem_numbers(int(chapter))


@each_chapter
def test_a_folded_cell_shows_every_proof_that_it_checks(number, proofs_of):
    """So whichever of its lines a reader breaks, the cell's own output says so."""
    for cell in NOTEBOOKS[number].cells:
        if cell.cell_type != "code" or "source_hidden" not in cell.metadata.get("jupyter", {}):
            continue
        if "Setting(" in cell.source or re.search(r"\.(prove|by_\w+|cite|sample)\(", cell.source):
            last = ast.unparse(ast.parse(cell.source).body[-1])
            assert ".write_up(" in last or "fails" in cell.metadata.get("tags", []), cell.source
    variables = proofs_of(f"{number:02}")
    settings = [value for value in variables.values() if isinstance(value, gv.Setting)]
    proofs = {proof for setting in settings for proof in setting.proofs.values()}
    assert [proof.name for proof in proofs if not proof.was_shown] == []


@each_chapter
def test_a_chapter_has_a_summary_in_chinese_and_no_appendix(number):
    sources = [cell.source for cell in NOTEBOOKS[number].cells]
    (place,) = (place for place, text in enumerate(sources) if "## What to remember" in text)
    heading, _, summary = sources[place + 1].partition("\n")
    assert heading.startswith('<details class="gapviz-chinese">') and "language model" in heading
    assert len(re.findall("[一-鿿]", summary)) > 100
    assert "appendix" not in "".join(sources).lower()
