"""The book is built once, and the PDF itself is read."""

import copy
import ctypes
import html
import re
import runpy
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import numpy as np
import pypdfium2
import pytest
from nbformat.v4 import new_markdown_cell
from pypdfium2 import raw

from tools.book.building import FONT_OF_SYMBOLS, build
from tools.book.listings import for_paper
from tools.notebooks import CHAPTERS, LOOK_IT_UP, START, givens_in, read

pytestmark = pytest.mark.xdist_group("book")

NOTEBOOKS = [read(path) for path in (START, *CHAPTERS, LOOK_IT_UP)]
CELLS = [cell for notebook in NOTEBOOKS for cell in notebook.cells]
OUTPUTS = [output.get("data", {}) for cell in CELLS for output in cell.get("outputs", [])]


def tagged(tag):
    return [cell for cell in CELLS if tag in cell.metadata.get("tags", [])]


def markdown_shown(cells):
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return "".join(output.get("data", {}).get("text/markdown", "") for output in outputs)


ANSWERS = [cell.source for cell in tagged("solution")]
PROOF_EXERCISES = {
    name: (cell.source, givens)
    for cell in tagged("exercise")
    for name, givens in givens_in(cell.source).items()
}
PROSE = "\n\n".join(
    cell.source for cell in CELLS if cell.cell_type == "markdown" and cell.source not in ANSWERS
)
PROBLEMS = re.findall(r"^\*\*(\d+\.(?:\d+|[A-Z]))\b", PROSE, re.M)
MM = 72 / 25.4


def build_apart(*arguments, **options):
    """In a thread, because another test may have left Playwright running in this one."""
    with ThreadPoolExecutor() as pool:
        pool.submit(build, *arguments, **options).result()


def bare_text(text):
    """What is the same in a notebook and in print, however the lines break."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text))


def longest_passage(markdown):
    not_prose = r"\$\$.*?\$\$|\$.*?\$|```.*?```|\||\]\(.*?\)|<.*?>|\*Marks out of[^\n]*|^\d+\. "
    return max(map(bare_text, re.split(not_prose, markdown, flags=re.S | re.M)), key=len)


class Book:
    def __init__(self, path):
        self.path = path
        self.pdf = pypdfium2.PdfDocument(path)
        self.pages = dict(enumerate(self.pdf, 1))
        self.texts = {number: self.text_between(number, 22, 275) for number in self.pages}
        self.bookmarks = [
            (mark.level, " ".join(mark.get_title().split()), mark.get_dest().get_index() + 1)
            for mark in self.pdf.get_toc()
        ]
        self.starts = {title: page for level, title, page in self.bookmarks if level == 0}

    def text_between(self, number, top, bottom):
        """The limits are millimetres from the top of the page."""
        page = self.pages[number].get_textpage()
        text = page.get_text_bounded(top=(297 - top) * MM, bottom=(297 - bottom) * MM)
        return "\n".join(text.replace("\xa0", " ").splitlines())

    def text(self, first, until=None):
        end = self.starts[until] if until else len(self.pages) + 1
        return "\n".join(self.texts[number] for number in range(self.starts[first], end))

    def problem(self, number):
        chapters = self.text("Introduction", "Notation")
        return re.search(rf"^{re.escape(number)} [A-Z].*?Solution on page", chapters, re.M | re.S)[
            0
        ]

    def solution(self, number):
        entries = re.split(r"^Solution (?=\d+\.)", self.text("Solutions"), flags=re.M)
        return next(entry for entry in entries if entry.startswith(f"{number} "))

    def page_with(self, words):
        (number,) = (number for number, text in self.texts.items() if words in text)
        return number

    def links(self, number):
        """The words of each link on the page, and the page that it opens."""
        page = self.pages[number]
        position = ctypes.c_int()
        link = raw.FPDF_LINK()
        box = raw.FS_RECTF()
        words = page.get_textpage()
        while raw.FPDFLink_Enumerate(page, position, link):
            raw.FPDFLink_GetAnnotRect(link, box)
            target = pypdfium2.PdfDest(raw.FPDFLink_GetDest(self.pdf, link), self.pdf)
            text = words.get_text_bounded(box.left, box.bottom, box.right, box.top)
            yield " ".join(text.split()), target.get_index() + 1


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    build_apart(path)
    return Book(path)


def test_it_is_a4_with_a_title_page_and_of_a_size_to_send(book):
    assert "the gapviz developers" in book.texts[1]
    assert {tuple(round(side / MM) for side in page.get_size()) for page in book.pdf} == {
        (210, 297)
    }
    assert book.path.stat().st_size < 25e6


def test_the_parts_come_in_order_and_each_opens_a_page(book):
    headings = [notebook.cells[0].source.splitlines()[0] for notebook in NOTEBOOKS[1:-1]]
    chapters = [heading.removeprefix("# ").replace(" · ", " ") for heading in headings]
    assert [int(title.split()[0]) for title in chapters] == list(range(len(chapters)))
    front = ["Contents", "Reading this book on paper", "Introduction"]
    back = ["Notation", "Glossary · 术语表", "The checker", "Hints", "Solutions"]
    assert list(book.starts) == [*front, *chapters, *back]
    for title in book.starts:
        assert bare_text(book.texts[book.starts[title]]).startswith(bare_text(title))


def test_each_heading_is_where_its_bookmark_says_and_has_text_under_it(book):
    assert len(book.bookmarks) > len(re.findall(r"^#{1,3} ", PROSE, re.M))
    for _, title, page in book.bookmarks:
        assert bare_text(title) in bare_text(book.texts[page])
        assert bare_text(book.texts[page].splitlines()[-1]) != bare_text(title)


def test_the_contents_give_the_true_pages(book):
    pages = range(book.starts["Contents"], book.starts["Reading this book on paper"])
    entries = [link for number in pages for link in book.links(number)][1:]  # not the heading
    assert all(words.endswith(f" {page}") for words, page in entries)
    headings = [
        (bare_text(f"{title} {page}"), page)
        for level, title, page in book.bookmarks[1:]
        if level == 0 or (level == 1 and page < book.starts["Hints"])
    ]
    assert [(bare_text(words), page) for words, page in entries] == headings


def test_each_page_has_its_number_and_its_head(book):
    titles = {page: title for title, page in book.starts.items()}
    for number in list(book.pages)[1:]:
        start = max(page for page in titles if page <= number)
        head = "" if start == number else titles[start]
        assert bare_text(book.text_between(number, 0, 16)) == bare_text(head)
        assert book.text_between(number, 282, 297) == str(number)


def test_links_stay_inside_the_book(book):
    assert not re.search(rb"/URI|/Launch|/GoToR|file:", book.path.read_bytes())
    chapters = range(book.starts["Introduction"], book.starts["11 Bandits"])
    links = [link for number in chapters for link in book.links(number)]
    assert ("11 · Bandits", book.starts["11 Bandits"]) in links


def test_all_the_prose_is_printed_but_for_the_invitations_to_play(book):
    printed = bare_text(book.text("Introduction", "Hints"))
    titles = [notebook.cells[0] for notebook in (NOTEBOOKS[0], NOTEBOOKS[-1])]
    left_out = [*titles, *tagged("play"), *tagged("solution")]
    kept = [cell for cell in CELLS if cell.cell_type == "markdown" and cell not in left_out]
    for passage in (longest_passage(cell.source) for cell in kept):
        # Where a page ends, the PDF's text has parts of that page's formulas in between.
        middle = len(passage) // 2
        assert passage[:middle] in printed or passage[middle:] in printed
    assert tagged("play") and "Tryitlive" not in printed


def test_the_table_of_marks_is_printed_once(book):
    assert "tested" in book.text("The checker", "Hints")
    assert "tested" not in book.text("Reading this book on paper", "Introduction")


@pytest.mark.parametrize("kind, part", [("Hint", "Hints"), ("Solution", "Solutions")])
def test_a_problem_and_its_answer_give_each_others_pages(book, kind, part):
    header = rf"^{kind} (\S+) (?:Exercise|Homework) on page (\d+)$"
    found = [
        (problem, int(asked), number)
        for number, text in book.texts.items()
        for problem, asked in re.findall(header, text, re.M)
    ]
    assert [problem for problem, _, _ in found] == PROBLEMS
    assert len(found) == len(ANSWERS)
    references = re.findall(rf"{kind}s? on page (\d+)", book.text("Introduction", "Hints"))
    for (problem, asked, answered), reference in zip(found, references, strict=True):
        assert re.search(rf"^{re.escape(problem)} ", book.texts[asked], re.M)
        assert int(reference) == answered >= book.starts[part]


def test_every_answer_is_at_the_back_and_none_before(book):
    chapters = bare_text(book.text("Introduction", "Hints"))
    back = {"Hint": book.text("Hints", "Solutions"), "Solution": book.text("Solutions")}
    back = {kind: bare_text(text) for kind, text in back.items()}
    folded = r"<summary>(Hint|Solution).*?</summary>(.*?)</details>"
    for kind, answer in re.findall(folded, "".join(ANSWERS), re.S):
        passage = longest_passage(answer)
        assert passage in back[kind]
        # A few words may come twice by chance.
        assert len(passage) < 50 or passage not in chapters


def test_every_picture_is_printed_with_its_caption(book):
    pictures = {
        number: len(list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
        for number, page in book.pages.items()
    }
    assert sum(pictures.values()) == sum("image/png" in data for data in OUTPUTS)
    for number, text in book.texts.items():
        assert len(re.findall(r"^Figure \d+\.\d+ ", text, re.M)) == pictures[number]


def test_the_views_of_a_picture_share_its_number_and_each_has_its_caption(book):
    expected = []
    counts = Counter()
    for path in START, *CHAPTERS:
        chapter = int(path.name[:2])
        for cell in read(path).cells:
            outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
            captions = "".join(data.get("text/html", "") for data in outputs)
            views = re.findall(r"<b>(\([a-z]\) .*?)</b>", captions)
            counts[chapter] += 1 if views else sum("image/png" in data for data in outputs)
            expected += [f"Figure {chapter}.{counts[chapter]} {view}" for view in views]
    printed = bare_text(book.text("Introduction", "Notation"))
    assert expected
    assert [name for name in expected if bare_text(html.unescape(name)) not in printed] == []


def test_pictures_are_sharp_and_all_at_one_scale(book):
    pictures = [image for page in book.pdf for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    assert min(image.get_metadata().horizontal_dpi for image in pictures) > 200
    widths = [image.get_bounds()[2] - image.get_bounds()[0] for image in pictures]
    assert 140 * MM < min(widths) <= max(widths) < 145 * MM


def test_a_picture_of_your_learner_shows_the_courses_own(book):
    cells = [cell for cell in CELLS if cell.cell_type == "code" and "gv.your_" in cell.source]
    assert len(cells) >= 7
    printed = bare_text(book.text("Introduction", "Notation"))
    for cell in cells:
        caption = cell.outputs[-1].data["text/plain"]
        assert caption.startswith("Our learner's") and bare_text(caption) in printed


@pytest.mark.parametrize(
    "source, printed",
    [
        ('gv.gap_explorer(0.3, strength=1 / 2, views={"Fast": {"η": 0.3}})', ""),
        ('gv.guess_bits(views={"Bo": {"moves": ["guess 0"] * 20}})', ""),
        (
            'gv.attack(\n    gv.FTL(),\n    T=12,\n    views={"η)": {}},\n)',
            "gv.attack(gv.FTL(), T=12)",
        ),
        ('η = 1  # slow\ngv.band(η, views={"A": {}})', "η = 1  # slow\ngv.band(η)"),
        ('def f(x):\n    return ...\n\n\ngv.grade("1.1", f)', "def f(x):\n    return ..."),
        ('gv.grade("1.4", {"line": 2, "g": [1, -1]})', "line = 2,   g = [1, -1]"),
        ('gv.grade("13.2", ...)', ""),
        ('gv.grade("13.2", "max(0, 1 - m)")', "max(0, 1 - m)"),
    ],
)
def test_code_is_printed_without_its_views_and_its_check(source, printed):
    assert for_paper(source, draws="views" in source) == printed


def test_proofs_are_the_short_ones_with_their_verdicts_and_not_their_folded_code(book):
    chapters = book.text("Introduction", "Notation")
    in_chapters = (cell for notebook in NOTEBOOKS[:-1] for cell in notebook.cells)
    shown = markdown_shown(cell for cell in in_chapters if cell not in tagged("checked-solution"))
    verdict = r"✓ checked in \d+ steps?"
    prose = "".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
    prose = prose.partition("# Look it up")[0]
    assert sorted(re.findall(verdict, chapters)) == sorted(re.findall(verdict, shown + prose)) != []
    assert [tag for tag in re.findall(r"\\tag\{(.*?)\}", shown) if f"({tag})" not in chapters] == []
    assert chapters.count("✗ refuted") - prose.count("✗ refuted") == shown.count("✗ refuted") > 0
    assert "Rests on" in shown and "Rests on" not in chapters
    folded = [cell for cell in CELLS if cell.metadata.get("jupyter", {}).get("source_hidden")]
    printed = bare_text(chapters)
    assert folded and not [cell.source for cell in folded if bare_text(cell.source) in printed]


def test_exercises_have_their_starter_code(book):
    chapters = bare_text(book.text("Introduction", "Notation"))
    for cell in tagged("exercise"):
        if not givens_in(cell.source):
            assert bare_text(cell.source.partition("gv.grade(")[0]) in chapters
    assert "line = ..., z = ..." in " ".join(book.problem("8.4").split())


def test_a_proof_exercise_is_typeset_with_its_givens_once_and_its_blanks(book):
    assert len(PROOF_EXERCISES) > 30
    for number, (_, givens) in PROOF_EXERCISES.items():
        problem = book.problem(number)
        assert problem.count("Given.") == 1, number
        assert not re.search(r"gv\.Setting|attempt =|\? unknown", problem), number
        typeset = problem.partition("Given.")[2]
        for name in givens.get("definitions", {}) | givens.get("facts", {}):
            assert bare_text(name) in bare_text(typeset), number
    blanks = sum(source.count("...") for source, _ in PROOF_EXERCISES.values())
    assert book.text("Introduction", "Notation").splitlines().count("?") == blanks
    assert "Pinsker" in book.problem("9.3").partition("Earlier results.")[2]


def test_a_solution_is_a_typeset_proof_with_its_lemmas_and_reasons_or_else_code(book):
    for number in PROOF_EXERCISES:
        solution = book.solution(number)
        assert "✓ proved" in solution and ".prove(" not in solution, number
    by_cases = " ".join(book.solution("8.6").split())
    assert re.search(r"Case 1\..*outside the strip.*One round\..*by split", by_cases)
    assert "class MyOGD:" in book.solution("5.7")
    assert "gv.grade" not in book.solution("5.7")


def test_the_checked_proofs_of_homework_are_with_their_solutions(book):
    shown = re.findall(r"✓ checked in \d+ steps", markdown_shown(tagged("checked-solution")))
    assert re.findall(r"✓ checked in \d+ steps", book.text("Solutions")) == shown != []
    assert re.search(r"The checked proof.*Given.*✓ proved", book.solution("17.C"), re.S)


def test_the_students_copy_has_no_marking_schemes(book):
    assert "Marks out of" in "".join(ANSWERS)
    assert not re.search(r"Marks out of|marking scheme", "".join(book.texts.values()))


def test_nothing_is_left_of_the_screen_or_of_the_markup(book):
    text = " ".join(book.text("Introduction").split())
    of_the_screen = r"Exercise \S+: not attempted|views=|gv\.show_source|gv\.\w+\(\) Figure"
    of_the_markup = r"\$\$|\\(?:frac|displaystyle|left|begin)|</?(?:details|span|div)|&\w+;|\|---"
    assert re.findall(f"{of_the_screen}|{of_the_markup}", text) == []


def test_the_glossary_has_all_its_chinese(book):
    chinese = lambda text: re.findall("[一-鿿]", unicodedata.normalize("NFKC", text))
    written = chinese(PROSE.rpartition("## Glossary")[2].partition("\n## ")[0])
    assert set(chinese(book.text("Glossary · 术语表", "The checker"))) == set(written)
    assert "代理差距" in book.text("Glossary · 术语表", "The checker")


def test_no_ink_is_in_the_side_margins(book):
    for number, page in book.pages.items():
        ink = np.array(page.render(grayscale=True).to_pil()) < 250
        columns = np.flatnonzero(ink.any(axis=0)) / MM
        assert 21 < columns.min() < columns.max() < 189, number
        # Chromium would shrink the whole book, if one line were too wide.
        assert number not in book.starts.values() or columns.max() > 187


def test_no_page_within_a_part_is_left_half_empty(book):
    for number in list(book.pages)[1:-1]:
        if number + 1 not in book.starts.values():
            assert book.text_between(number, 149, 275), number


def write_chapter(folder, *cells):
    chapter = folder / "01-short.ipynb"
    cells = [new_markdown_cell("# 1 · Short"), *cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), chapter)
    return chapter


def table(name, rows):
    return "| row |\n|---|\n" + "".join(f"| {name} row {row}. |\n" for row in range(1, rows + 1))


@pytest.fixture(scope="module")
def lecturers_copy(tmp_path_factory):
    """Of one chapter. Two of its tables of 15 rows fill a page, but for a few rows."""
    folder = tmp_path_factory.mktemp("short")
    links = (
        "[Far](01-short.ipynb#Much-later,-at-last), [near](#Much-later,-at-last), "
        "[words](look-it-up.ipynb#Glossary-·-术语表), [all](look-it-up.ipynb), [absent](02-no.ipynb)."
    )
    texts = [links, *(table(name, 15) for name in "ABCDE"), table("Long", 30)]
    texts += ["## Much later, at last", "**1.A** Prove it."]
    solution = (
        "<details><summary>Solution</summary>\n\nSo.\n\n*Marks out of 10.* All.\n\n</details>"
    )
    cells = [*map(new_markdown_cell, texts), new_markdown_cell(solution)]
    cells[-1].metadata["tags"] = ["solution"]
    build_apart(folder / "book.pdf", [write_chapter(folder, *cells)], marking_schemes=True)
    return Book(folder / "book.pdf")


def test_the_lecturers_copy_says_so_and_has_the_marking_schemes(lecturers_copy):
    assert "Lecturer’s copy" in lecturers_copy.texts[1]
    assert "Marks out of 10. All." in lecturers_copy.solution("1.A")


def test_make_passes_the_option_for_the_lecturers_copy_to_the_build(monkeypatch):
    make = ["make", "--dry-run", "book", "BOOK_OPTIONS=--marking-schemes"]
    commands = subprocess.check_output(make, cwd=Path(__file__).parents[2], text=True)
    monkeypatch.setattr(sys, "argv", re.search(r"tools\.book.*", commands)[0].split())
    asked = []
    monkeypatch.setattr("tools.book.building.build", lambda _, **options: asked.append(options))
    runpy.run_module("tools.book")
    assert asked == [{"marking_schemes": True}]


def test_only_a_table_of_more_than_half_a_page_is_broken(lecturers_copy):
    page_with = lecturers_copy.page_with
    for name in "ABCDE":
        assert page_with(f"{name} row 1.") == page_with(f"{name} row 15.")
    assert page_with("E row 15.") == page_with("Long row 1.") < page_with("Long row 30.")


def test_a_link_to_a_heading_leads_to_its_page_and_names_it(lecturers_copy):
    starts = lecturers_copy.starts
    later = lecturers_copy.page_with("Prove it.")
    pages = {
        "Far": later,
        "near": later,
        "words": starts["Glossary · 术语表"],
        "all": starts["Notation"],
    }
    links = dict(lecturers_copy.links(starts["1 Short"]))
    for words, page in pages.items():
        assert links[f"{words} (page"] == page
        assert f"{words} (page {page})" in lecturers_copy.texts[starts["1 Short"]]
    assert "absent" not in "".join(links)


@pytest.fixture
def refusal(tmp_path):
    """Why a book of one short chapter was not built. The earlier book must be left as it was."""

    def refusal(text="", *cells):
        chapter = write_chapter(tmp_path, new_markdown_cell(text), *cells)
        earlier = tmp_path / "book.pdf"
        earlier.write_bytes(b"earlier")
        with pytest.raises(SystemExit) as stop:
            build_apart(earlier, [chapter])
        assert earlier.read_bytes() == b"earlier"
        return str(stop.value)

    return refusal


def test_flaws_are_named_and_stop_the_build(refusal):
    message = refusal(f"$\\nonsense$\n\n$${'x' * 200}$$\n\n![lost](lost.png)")
    assert "Undefined control sequence \\nonsense" in message
    assert "Too wide, in 01-short" in message
    assert "lost.png" in message


def test_a_link_to_no_heading_stops_the_build(refusal):
    assert "look-it-up.ipynb#Nowhere names no heading" in refusal("[x](look-it-up.ipynb#Nowhere)")


def test_a_solution_that_is_not_proved_stops_the_build(refusal):
    exercise = next(cell for cell in tagged("exercise") if 'grade("5.3"' in cell.source)
    solution = copy.deepcopy(CELLS[CELLS.index(exercise) + 1])
    solution.source = solution.source.replace("- 2*eta*dot", "- 3*eta*dot")
    assert "exercise 5.3 is not proved" in refusal("**5.3** Prove it.", exercise, solution)


@pytest.mark.parametrize(
    "variable, sentence",
    [("PATH", "Chromium was not found"), ("CHROMIUM", "Chromium did not start")],
)
def test_a_missing_chromium_is_named(refusal, monkeypatch, tmp_path, variable, sentence):
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    assert refusal().startswith(sentence)


@pytest.mark.parametrize(
    "program, sentence", [(None, "npm is needed"), (shutil.which("false"), "npm could not fetch")]
)
def test_a_missing_or_failing_npm_is_named(refusal, monkeypatch, program, sentence):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: program if name == "npm" else which(name))
    assert refusal().startswith(sentence)


def test_a_missing_chinese_font_is_named(refusal, monkeypatch, tmp_path):
    fonts = tmp_path / "fonts.conf"
    folders = f"<dir>{FONT_OF_SYMBOLS.parent}</dir><cachedir>{tmp_path}</cachedir>"
    fonts.write_text(f"<fontconfig>{folders}</fontconfig>", encoding="utf-8")
    monkeypatch.setenv("FONTCONFIG_FILE", str(fonts))
    assert "needs a Chinese font" in refusal()
