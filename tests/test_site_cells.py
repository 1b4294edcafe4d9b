"""What the site runs in the browser, tried here without one."""

import json
import re
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.notebooks import CHAPTERS, LOOK_IT_UP, NOTEBOOKS, START, read
from tools.site.chapter_pages import described_cells, prepare
from tools.site.in_browser.cells import run
from tools.site.our_files import our_files
from tools.site.search import add_anchors
from tools.site.stills import frame_stills

from .classroom.submissions import right
from .notebooks.answers import tagged


def result(*sources, told=None):
    cells = [(str(place), source) for place, source in enumerate(sources)]
    return run(cells, lambda *progress: told is None or told.append(progress))


def test_a_cell_runs_after_those_that_it_needs_and_no_others():
    got = result("x = [1]", "y = 1 / 0", "x.append(2)", "print('<b>', x)\nsum(x)")
    assert (
        got["html"] == '<pre class="printed">&lt;b&gt; [1, 2]\n</pre><pre class="printed">3</pre>'
    )
    assert (got["dependencies"], got["failed"]) == (["0", "2"], [])


def test_a_change_to_something_that_is_held_inside_is_needed_too():
    assert "[[1]]" in result("inner = []", "outer = [inner]", "inner.append(1)", "outer")["html"]


IMPORT = "import gapviz as gv"
GIVEN = 'given = gv.Setting(numbers="x")'
LEMMA = 'given.prove("x**2 >= 0", name="square")'


def test_another_try_does_not_run_the_earlier_cells_again_until_they_change():
    result(IMPORT, GIVEN, LEMMA, "given")
    told = []
    assert "square" in result(IMPORT, GIVEN, LEMMA, "[*given.proofs]", told=told)["html"]
    assert told == [(3, 3)]
    renamed = LEMMA.replace("square", "other")
    assert ">[&#x27;other&#x27;]<" in result(IMPORT, GIVEN, renamed, "[*given.proofs]")["html"]


@pytest.mark.parametrize(
    "earlier, first_try, second_try, said",
    [
        ([], "def f(): return 1", "f()", "NameError"),
        ([IMPORT, GIVEN], "given\nk = 4", "given, k", "NameError"),
        ([IMPORT, GIVEN], LEMMA, 'given.prove("x**2 >= 0 # [square]")', "unknown fact"),
        (["names = []", "len(names)"], "names.append(1)", "names", ">[]<"),
    ],
)
def test_nothing_is_left_of_an_earlier_try(earlier, first_try, second_try, said):
    result(*earlier, first_try)
    assert said in result(*earlier, second_try)["html"]


@pytest.mark.parametrize("ending", ["\npass", "", "\nprint(1)"])
def test_a_lemma_that_fails_is_shown_once_even_if_its_cell_does_not_display_it(ending):
    false = LEMMA.replace(">= 0", ">= x")
    assert result(IMPORT, GIVEN, false + ending)["html"].count("✗ refuted") == 1
    assert result(IMPORT, GIVEN, LEMMA + "\npass")["html"] == ""
    assert "refuted" not in result(IMPORT, GIVEN, false, "given")["html"]


def test_a_later_cell_does_not_leak_into_an_earlier_one():
    result(IMPORT, GIVEN, "[*given.proofs]", LEMMA, "given")
    assert ">[]<" in result(IMPORT, GIVEN, "[*given.proofs]")["html"]


@pytest.mark.parametrize(
    "source, said",
    [
        ("def f():\n    return 1 / 0\nf()", "In line 2: return 1 / 0\nZeroDivisionError"),
        ("print（1)", "English keyboard"),
        ("raise SystemExit", "SystemExit"),
        ("import no_such_module", "'no_such_module'. The browser has"),
        ("import gapviz\ngapviz.grade('8.9', 1)", "^There is no exercise 8.9"),
    ],
)
def test_an_error_shows_only_the_readers_lines(source, said):
    (output,) = result(source)["outputs"]
    assert re.search(said, output["traceback"][0]) and ".py" not in output["traceback"][0]


def test_an_earlier_error_is_named_but_a_missing_picture_is_not():
    got = result("a = 1\nimport no_such_module", "b = 2\n1 / 0", "a + b")
    assert got["failed"] == [("1", "division by zero")] and ">3<" in got["html"]


@pytest.mark.parametrize("body", ["print(n)", "display(n)", "print(n); display(n)"])
def test_a_flood_of_output_is_cut(body):
    html = result(f"for n in range(50_000): {body}")["html"]
    assert len(html) < 25_000 and html.count("The rest is left out") == 1


def shown(kind, content, output_type="display_data"):
    return new_output(output_type, {kind: content})


def picture_cell(source):
    return new_code_cell(source, outputs=[shown("image/png", "AAAA")])


@pytest.mark.parametrize(
    "cell, is_kept",
    [
        (new_code_cell("1 + 1", outputs=[shown("text/plain", "2")]), True),
        (picture_cell("# Two rates.\ngv.gap_explorer(\n    views={'a': {'η': 1 / 8}},\n)"), True),
        (picture_cell("gv.gap_explorer(design)"), False),
        (picture_cell("gv.gap_explorer(labels={'plain': 'ours'})"), False),
        (picture_cell("# Unlike gv.gap_explorer()\ngv.guess_bits()"), False),
        (new_code_cell("import pandas\n2", outputs=[shown("text/plain", "2")]), False),
    ],
)
def test_an_invitation_stays_only_after_a_cell_that_works(cell, is_kept):
    prose = "Choose Run ▸ Run All Cells, and play a game."
    invitation = new_markdown_cell("**Try it live.**", metadata={"tags": ["play"]})
    prepare(notebook := new_notebook(cells=[cell, invitation, new_markdown_cell(prose)]))
    assert len(tagged(notebook, "play")) == is_kept
    assert notebook.cells[-1].source == prose


@pytest.mark.parametrize(
    "arguments, views",
    [
        ("0.25, strength=0", {"": (0.25, 0, 2)}),
        (
            "power=3, views={'A': {}, 'B': {'η': 1 / 3}}",
            {"(a) A": (1 / 8, 1, 3), "(b) B": (1 / 3, 1, 3)},
        ),
    ],
)
def test_the_explorer_comes_with_each_view_drawn(arguments, views):
    (cell,) = described_cells(new_notebook(cells=[picture_cell(f"gv.gap_explorer({arguments})")]))
    drawn = cell["explorer"]["views"]
    assert {view["label"]: view["values"] for view in drawn} == views
    assert len({view["picture"]["panels"] for view in drawn}) == len(views)


def test_a_still_is_framed_with_its_own_caption_and_with_nothing_else(tmp_path):
    image = shown("image/png", "AAAA")
    texts = [shown("text/html", html) for html in ("<p>a</p>", "<p>b</p>", "<table></table>")]
    cell = new_code_cell(outputs=[image, texts[0], image, image, texts[1], image, texts[2]])
    frame_stills(notebook := new_notebook(cells=[cell]), tmp_path)
    *figures, table = (output.data["text/html"] for output in notebook.cells[0].outputs)
    captions = [re.findall("<figcaption><p>(.)", figure) for figure in figures]
    assert (captions, table) == ([["a"], [], ["b"], []], "<table></table>")


def test_the_search_knows_every_row_of_the_glossary():
    glossary = next(cell.source for cell in read(LOOK_IT_UP).cells if "## Glossary" in cell.source)
    rows = [line for line in glossary.splitlines() if line.startswith("|")][2:]
    entries = [entry for path in NOTEBOOKS for entry in add_anchors(read(path))]
    terms = [entry for entry in entries if "definition" in entry]
    assert len({term["id"] for term in terms}) == len(terms) == len(rows) > 100


def test_the_search_knows_every_problem_that_has_a_solution():
    for notebook in map(read, NOTEBOOKS):
        problems = [anchor for anchor in add_anchors(notebook) if "number" in anchor]
        assert len(problems) == len(tagged(notebook, "solution"))


AS_IN_A_BROWSER = """
import importlib, json, pkgutil, sys
sys.modules |= dict.fromkeys(["IPython", "ipywidgets", "matplotlib", "pandas", "scipy", "sklearn"])
for module in pkgutil.walk_packages(["."]):
    importlib.import_module(module.name)
from in_browser.cells import run
for source in json.load(sys.stdin):
    print(json.dumps(run([("0", "import gapviz as gv"), ("1", source)], lambda *_: None)["html"]))
"""


def test_the_browser_gets_every_check_and_nothing_that_it_cannot_load(tmp_path):
    files = our_files()
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert len(list(tmp_path.glob("gapviz/chapters/*/exercises.py"))) == len([START, *CHAPTERS])
    assert "gapcourse/cli.py" not in files
    cells = json.dumps([right("1.3"), "gv.gap_explorer()"])
    command = [sys.executable, "-c", AS_IN_A_BROWSER]
    printed = subprocess.check_output(command, input=cells, cwd=tmp_path, text=True)
    proof, picture = printed.splitlines()
    assert "Exercise 1.3: right." in proof and "gapviz without its pictures" in picture
