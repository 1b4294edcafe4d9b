"""What the site runs in the browser, tried here without one."""

import re

import pytest

from tools.notebooks import CHAPTERS, read
from tools.site import wording
from tools.site.in_browser.cells import run
from tools.site.search import add_anchors

from .notebooks.answers import tagged


def result(*sources, told=None):
    cells = [(str(place), source) for place, source in enumerate(sources)]
    return run(cells, lambda *progress: told is None or told.append(progress))


def test_a_cell_runs_after_those_that_it_needs_and_no_others():
    got = result("x = [1]", "y = 1 / 0", "x.append(2)", "print('<b>', x)\nsum(x)")
    assert (
        got["html"] == '<pre class="printed">&lt;b&gt; [1, 2]\n</pre><pre class="printed">3</pre>'
    )
    assert (got["needs"], got["failed"]) == (["0", "2"], [])


def test_a_change_to_something_that_is_held_inside_is_needed_too():
    assert "[[1]]" in result("inner = []", "outer = [inner]", "inner.append(1)", "outer")["html"]


def test_what_has_run_is_not_run_again_until_it_changes():
    result("kept = [1]", "kept.append(2)", "kept")
    told = []
    assert "[2, 1]" in result("kept = [1]", "kept.append(2)", "kept[::-1]", told=told)["html"]
    assert told == [(2, 2)]
    assert "[1, 3]" in result("kept = [1]", "kept.append(3)", "kept")["html"]


def test_neither_a_later_cell_nor_an_earlier_try_leaks_into_a_result():
    result("names = []", "names.append('old')")
    result("names = []", "names.append('new')")
    assert "old" not in result("names = []", "names.append('new')", "names")["html"]
    assert "[]" in result("names = []", "len(names), names", "names")["html"]


@pytest.mark.parametrize(
    "source, said",
    [
        ("def f():\n    return 1 / 0\nf()", "In line 2: return 1 / 0\nZeroDivisionError"),
        ("print（1)", "invalid character '（'"),
        ("raise SystemExit", "SystemExit"),
        ("import no_such_module", "needs no_such_module, which the browser does not have"),
        ("import gapviz\ngapviz.grade('8.9', 1)", "^There is no exercise 8.9"),
    ],
)
def test_an_error_shows_only_the_readers_lines(source, said):
    (output,) = result(source)["outputs"]
    assert re.search(said, output["traceback"][0]) and ".py" not in output["traceback"][0]


def test_an_earlier_error_is_named_but_a_missing_picture_is_not():
    got = result("a = 1\nimport no_such_module", "b = 2\n1 / 0", "a + b")
    assert got["failed"] == ["1"] and ">3<" in got["html"]


@pytest.mark.parametrize("body", ["print(n)", "display(n)", "print(n); display(n)"])
def test_a_flood_of_output_is_cut(body):
    html = result(f"for n in range(50_000): {body}")["html"]
    assert len(html) < 25_000 and html.count("The rest is left out") == 1


def test_every_rewording_is_still_needed():
    cells = [cell for path in CHAPTERS for cell in read(path).cells]
    prose = "\n".join(cell.source for cell in cells)
    outputs = str([cell.get("outputs") for cell in cells])
    assert [it for it in wording.IN_PROSE if not re.search(it, prose)] == []
    assert [it for it in wording.IN_OUTPUTS if it not in outputs] == []


def test_the_search_knows_every_problem_that_has_a_solution():
    for notebook in map(read, CHAPTERS):
        problems = [it for it in add_anchors(notebook) if "number" in it]
        assert len(problems) == len(tagged(notebook, "solution"))
