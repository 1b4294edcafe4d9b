"""Sweep the controls of every picture, and read its sentences and its layout as a reader would."""

import itertools
import re

import numpy as np
import pytest
from matplotlib.legend import Legend
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox

import gapviz
from gapviz.showing import live, style
from gapviz.showing.picture import Picture
from tools.controls import PICTURES, draw, sweep

BAD_WORDING = re.compile(
    r"""[-−]0(\.0+)?(?!\.?\d)                       # a negative zero
    | \b(nan|inf|None)\b
    | (?<![\d.,/+])(?<!\+\ )(?<![Rr]ow\ )\b1\ (steady\ |random\ )?(?!is\b)[a-z]+s\b
    | \b([02-9]|\d\d+)\ (mistake|round)\b
    | \b[Rr]ound\ 0\b
    | \b(?P<word>[a-z]+)\ (?P=word)\b | \bat\ \w+\ at\b
    | \d\.\d{9}                                     # a float that nobody rounded
    | \ \ | \ [.,] | \.\.
    | Run\ th(e|is)\ cell""",
    re.VERBOSE,
)


def marks(line):
    """Where a line has markers, in pixels."""
    if line.get_marker() in ("None", "", None):
        return np.empty((0, 2))
    points = line.get_xydata()
    if line.get_markevery() is not None and len(points):
        points = points[line.get_markevery()]
    return line.get_transform().transform(points[np.isfinite(points).all(1)])


def crosses(line, box):
    """Whether the part of a curve that its axes show passes through a box."""
    box = Bbox.intersection(box, line.axes.bbox)
    if box is None or line.get_linestyle() == "None" or line.get_color() == "white":
        return False
    points = line.get_transform().transform(line.get_xydata())
    pieces = np.split(points, np.flatnonzero(~np.isfinite(points).all(1)))
    pieces = [piece[np.isfinite(piece).all(1)] for piece in pieces]
    return any(
        len(piece) > 1 and Path(piece).intersects_bbox(box, filled=False) for piece in pieces
    )


def described(label):
    return "a key" if isinstance(label, Legend) else repr(label.get_text())


def layout_faults(picture):
    figure = picture.figure
    renderer = picture.canvas.get_renderer()
    for axes in figure.axes:
        axes.apply_aspect()
    keys = [*figure.legends, *(axes.get_legend() for axes in figure.axes if axes.get_legend())]
    texts = [text for axes in figure.axes for text in axes.texts]
    texts = [text for text in texts if text.get_visible() and text.get_text()]
    # A box has some white space around its letters.
    boxes = [(label, label.get_window_extent(renderer).padded(-2)) for label in (*keys, *texts)]
    for (one, here), (other, there) in itertools.combinations(boxes, 2):
        if here.overlaps(there):
            yield f"{described(one)} is printed over {described(other)}"
    for axes in set(figure.axes) & set(picture.moving):  # their ticks may have grown longer
        labels = axes.yaxis.get_tightbbox(renderer)
        if labels and labels.x0 < 0:
            yield "the label of an axis leaves the figure"
    for label, box in boxes:
        if figure.bbox.count_contains(box.corners()) < 4:
            yield f"{described(label)} leaves the figure"
    for line in (line for axes in figure.axes for line in axes.lines if line.get_visible()):
        points = marks(line)
        if line.axes.bbox.padded(1).count_contains(points) < len(points):
            yield f"a marker of {line.get_label()} is outside its axes"
        for label, box in boxes:
            if isinstance(label, Legend) and box.padded(4).count_contains(points):
                yield f"a marker of {line.get_label()} is under a key"
            if crosses(line, box):
                yield f"the curve {line.get_label()} crosses {described(label)}"


def faults(picture):
    """Each fault, with the first setting that shows it."""
    found = {}
    with style.applied():
        for values in sweep(picture):
            sentence = picture.update(*values)
            for fault in layout_faults(picture):
                found.setdefault(fault, values)
            if match := BAD_WORDING.search(sentence):
                found.setdefault(f"the sentence says {match[0]!r}", sentence)
    return found


@pytest.mark.parametrize("name", PICTURES)
def test_at_every_setting_the_sentence_reads_well_and_nothing_is_hidden(name):
    picture = draw(name)
    assert faults(picture) == {}
    if picture.controls:
        assert not BAD_WORDING.search(live._still_note(picture))
    picture.still()  # makes the ticks' labels
    words = [text.get_text() for text in picture.figure.findobj(Text)]
    assert not [word for word in words if "$" in word], "Mathtext is off, so it shows as source."


@pytest.mark.parametrize(
    "sentence",
    ["1 mistakes", "1 steady rounds", "2 mistake", "is -0.00.", "−0, and", "After round 0", "nan"],
)
def test_bad_wording_is_noticed(sentence):
    assert BAD_WORDING.search(sentence)


@pytest.mark.parametrize(
    "spoil, fault",
    [
        (lambda axes: axes.plot([2], [0.5], "o"), "outside its axes"),
        (lambda axes: axes.plot([0.1], [0.92], "o"), "under a key"),
        (lambda axes: axes.plot([0.1, 0.1], [0, 1]), "crosses a key"),
        (lambda axes: axes.plot([0, 1], [0.52, 0.52]), "crosses 'here'"),
        (lambda axes: axes.text(0.51, 0.5, "there"), "printed over"),
        (lambda axes: axes.text(1.2, 0.5, "there"), "leaves the figure"),
    ],
)
def test_a_bad_layout_is_noticed(spoil, fault):
    figure, (axes,) = style.panels("")
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.plot([], [], label="a long name")
    axes.legend(loc="upper left")
    axes.text(0.5, 0.5, "here")
    assert faults(Picture(figure, "")) == {}
    spoil(axes)
    assert fault in str(faults(Picture(figure, "")))


def test_labels_stay_apart_wherever_the_points_of_the_angle_meet():
    picture = gapviz.obtuse_angle.draw()
    for values in sweep(picture, most=37**2):
        picture.update(*values)
        assert list(layout_faults(picture)) == [], values


@pytest.mark.parametrize("name", ["gap_explorer", "guess_bits"])
def test_a_page_that_was_just_opened_says_to_run_all_cells(name, monkeypatch):
    shown = []
    monkeypatch.setattr(live, "display", lambda data, **_: shown.append(data))
    live.show(draw(name))
    widget, _, caption = shown
    assert "Choose Run ▸ Run All Cells" in widget["text/plain"]
    assert "Choose Run ▸ Run All Cells" in caption["text/html"]


def test_a_count_of_one_that_comes_from_an_argument_is_singular():
    assert "after 1 round," in gapviz.three_adversaries.draw(lambda past: 0.5, T=1).start()
    assert "1 random order." in gapviz.league_table.draw(*gapviz.three_arcs(9), seeds=1).start()
