"""The text is true with no kernel: it speaks of the views, and invitations to play stand apart."""

import ast
import re
from itertools import pairwise

import numpy as np
import pytest

import gapviz as gv
from gapviz.showing.picture import Slider
from tools.controls import notches
from tools.notebooks import NOTEBOOKS, read

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
INVITATION = "**Try it live.**"
# A net for the usual slips. It cannot replace a reading.
NEEDS_A_KERNEL = re.compile(
    r"""\b(sliders?|buttons?|menus?|click|drag|press|Run\ All|Shift\+Enter)\b
    | \b(run|edit|open)\ (the|this|that)\ (next\ )?cell\b | \bcells?\ (above|below)\b
    | \byou\ will\ have\b | \bfolded\ (under|into)\b""",
    re.VERBOSE | re.IGNORECASE,
)


def is_invitation(cell):
    return "play" in cell.metadata.get("tags", [])


def prose(path):
    cells = (cell for cell in read(path).cells if cell.cell_type == "markdown")
    return [cell.source for cell in cells if not is_invitation(cell)]


@each_notebook
def test_an_invitation_says_that_it_is_one_and_follows_what_it_is_about(path):
    for before, cell in pairwise(read(path).cells):
        assert is_invitation(cell) == cell.source.startswith(INVITATION), cell.source
        assert not is_invitation(cell) or before.cell_type == "code", cell.source


@each_notebook
def test_no_other_text_needs_a_kernel(path):
    paragraphs = (line for source in prose(path) for line in source.splitlines())
    # A sentence may also say where it holds.
    found = [
        line for line in paragraphs if NEEDS_A_KERNEL.search(line) and "JupyterLab" not in line
    ]
    assert found == []


@each_notebook
def test_the_text_speaks_of_every_view(path):
    unmentioned = {}
    letters = set()
    for cell in read(path).cells:
        shown = "".join(out.get("data", {}).get("text/html", "") for out in cell.get("outputs", []))
        if "still-sentence" in shown:
            letters = unmentioned[cell.source] = set(re.findall(r"<b>\(([a-z])\) ", shown))
        elif cell.cell_type == "markdown" and not is_invitation(cell):
            letters -= set(re.findall(r"(?<![\w}])\(([a-z])\)", cell.source))
    assert {source: left for source, left in unmentioned.items() if left} == {}


@each_notebook
def test_a_slider_can_land_on_each_view(path):
    """Else JupyterLab would move the handle to the nearest notch."""
    variables = {"gv": gv, "np": np}
    for cell in (cell for cell in read(path).cells if cell.cell_type == "code"):
        if not re.search(r"gv\.Design\(|views=", cell.source):
            continue
        *preparation, last = map(ast.unparse, ast.parse(cell.source).body)
        exec("\n".join(preparation), variables)
        if "views=" in last:
            picture = eval(last.replace("(", ".draw(", 1), variables)
            for view in picture.views:
                for control, value in zip(picture.controls, view.values, strict=True):
                    if isinstance(control, Slider):
                        assert round(value, 10) in notches(control), (view.label, control.label)
