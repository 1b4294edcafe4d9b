"""Sweep the controls of every picture, and read its sentences and its layout as a reader would."""

import pytest
from matplotlib.text import Text

import gapviz
from gapviz.showing import live, style
from gapviz.showing.picture import Picture, Slider
from tools.controls import PICTURES, both_ends, draw, sweep

from .faults import BAD_WORDING, faults, layout_faults


@pytest.mark.parametrize("name", PICTURES)
def test_at_every_setting_the_sentence_reads_well_and_all_is_drawn_and_seen(name):
    picture = draw(name)
    assert faults(picture, frames_at=both_ends(picture)) == {}
    assert len(picture.alt) > 40
    (start,) = live._views(picture)
    assert not BAD_WORDING.search(live._caption(picture, start, "A sentence."))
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
    axes.plot([0.8, 0.9], [0.1, 0.1], label="a long name")
    axes.legend(loc="upper left")
    axes.text(0.5, 0.5, "here")
    assert faults(Picture(figure, "")) == {}
    spoil(axes)
    assert fault in str(faults(Picture(figure, "")))


DRAWINGS = {
    "curve": lambda axes, x, **look: axes.plot([x, x + 0.1], [0, 0.1], **look),
    "bar": lambda axes, x, **look: axes.bar([x], [0.1], width=0.1, **look),
    "region": lambda axes, x, **look: axes.fill_between([x, x + 0.1], 0.1, **look),
    "points": lambda axes, x, **look: axes.scatter([x], [0.1], **look),
}


@pytest.mark.parametrize("kind", DRAWINGS)
@pytest.mark.parametrize("key_has_a_sample", [False, True])
def test_what_has_a_key_entry_but_is_off_its_chart_is_noticed(kind, key_has_a_sample):
    def faults_at(x):
        figure, (axes,) = style.panels("")
        axes.set(xlim=(0, 1), ylim=(0, 1))
        if key_has_a_sample:
            axes.plot([], [], color="red", label="it")
        DRAWINGS[kind](axes, x, color="red", label=None if key_has_a_sample else "it")
        axes.legend(loc="upper left")
        return list(faults(Picture(figure, "")))

    assert faults_at(0.5) == []
    assert faults_at(2) == ["'it' is wholly off its chart"]


@pytest.mark.parametrize(
    "label, most_points, expected",
    [
        ("points n", 2, []),
        ("η", 2, []),
        ("n", 2, ["a control is called only 'n'"]),
        ("points n", 0, ["'it' is in a key, but is never drawn"]),
    ],
)
def test_a_bare_letter_and_a_key_entry_that_no_setting_draws_are_noticed(
    label, most_points, expected
):
    figure, (axes,) = style.panels("")
    axes.set(xlim=(0, 1), ylim=(0, 1))
    (line,) = axes.plot([], [], label="it")
    axes.legend(loc="upper left")

    def update(count):
        points = [0.5, 0.6][: min(count, most_points)]
        line.set_data(points, points)
        return ""

    picture = Picture(figure, "", update, [Slider(label, 0, 0, 2, 1)], [line])
    assert list(faults(picture)) == expected


def test_labels_stay_apart_wherever_the_points_of_the_angle_meet():
    picture = gapviz.obtuse_angle.draw()
    known_boxes = {}
    for values in sweep(picture, most=37**2):
        picture.update(*values)
        assert list(layout_faults(picture, known_boxes)) == [], values


def test_a_count_of_one_that_comes_from_an_argument_is_singular():
    assert "after 1 round," in gapviz.three_adversaries.draw(lambda past: 0.5, T=1).start()
    assert "1 random order." in gapviz.league_table.draw(*gapviz.three_arcs(9), seeds=1).start()
