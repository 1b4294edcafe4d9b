import gc
import io
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import gapviz
from gapviz import gap_explorer
from gapviz.showing import live, style
from gapviz.showing.picture import Moves, Slider

PICTURES = {name: it for name, it in vars(gapviz).items() if isinstance(it, live.Shown)}
ARGUMENTS = {
    "three_adversaries": [lambda past: 0.5],
    "feasible_band": [gapviz.Design("max(1 - m, 0)**2", "max(0, 1 - 2*m_star)")],
    "league_table": gapviz.three_arcs(50),
    "banditron_experiment": [300],
}


def extremes(control):
    if isinstance(control, Moves):
        moves = ()
        while not control.over(moves):
            moves += (control.buttons[len(moves) % 2],)
        return (), moves
    return (
        (control.low, control.high)
        if isinstance(control, Slider)
        else control.options[:: len(control.options) - 1]
    )


def pixels(encoded):
    return np.asarray(Image.open(io.BytesIO(encoded)).convert("RGB"), dtype=int)


@pytest.mark.parametrize("name", PICTURES)
def test_a_quick_frame_shows_what_a_full_redraw_shows(name):
    """Fails if `update` changes an artist that is not listed as moving, or breaks at an end."""
    picture = PICTURES[name].draw(*ARGUMENTS.get(name, ()))
    picture.start()
    picture.frame()
    ends = [extremes(control) for control in picture.controls]
    for values in zip(*ends, strict=True):
        picture.update(*values)
        assert (abs(pixels(picture.frame()) - pixels(picture.still())).max(-1) > 130).sum() < 300
    assert len(picture.alt) > 40


def test_the_explorer_starts_at_an_eighth_and_lands_on_the_landmarks():
    eta = live.LiveView(gap_explorer.draw()).controls[0]
    assert (eta.description, eta.value, eta.min, eta.max) == ("η", 1 / 8, 0, 1 / 2)
    assert {0, 1 / 8, 1 / 4} <= {round(k * eta.step, 10) for k in range(100)}


def test_the_jump_is_a_jump_and_the_colours_are_the_prose_s():
    picture = gap_explorer.draw()
    picture.start()
    curves = {line.get_label(): line for line in picture.figure.axes[0].lines}
    z, height = curves["zero-one loss"].get_data()
    (lift,) = np.flatnonzero(np.isnan(height))
    assert (z[lift - 1], height[lift - 1], height[lift + 1]) == (0, 1, 0)
    named = ("zero-one loss", "smooth hinge", "plain (a = 0)", "randomized")
    assert [curves[n].get_color() for n in named] == [
        style.BLACK,
        style.GREEN,
        style.RED,
        style.BLUE,
    ]


def test_shading_covers_the_positive_gap_and_even_a_sliver():
    picture = gap_explorer.draw()
    (shade,) = picture.figure.axes[0].collections
    spans = lambda: [tuple(path.get_extents().intervalx.round(3)) for path in shade.get_paths()]
    for settings, expected in [
        ((1 / 8, 1, 2), []),
        ((1 / 8, 0, 2), [(-0.125, 0)]),
        ((0, 0.05, 1.9), [(0.988, 1)]),
    ]:
        picture.update(*settings)
        assert spans() == expected


def test_an_error_shows_as_text_and_the_next_move_works():
    picture = gap_explorer.draw()
    draw = picture.update
    picture.update = lambda eta, *rest: int("<b>") if eta == 0.25 else draw(eta, *rest)
    view = live.LiveView(picture)
    view.controls[0].value = 0.25
    assert "ValueError" in view.frame.value and "&lt;b&gt;" in view.frame.value
    assert "<img" in view.frame.value
    view.controls[0].value = 0.5
    assert "ValueError" not in view.frame.value and "gap is positive" in view.frame.value


def test_rerunning_a_cell_frees_its_figures_and_spares_other_cells(monkeypatch):
    request = {}
    figures = {}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
    monkeypatch.setattr(live, "get_ipython", lambda: shell)
    for name, cell, run in [("old", "A", 1), ("other", "B", 2), ("new", "A", 3), ("twin", "A", 3)]:
        request.update(metadata={"cellId": cell}, header={"msg_id": run})
        picture = gap_explorer.draw()
        figures[name] = weakref.ref(picture.figure)
        live.show(picture)
    del picture
    gc.collect()
    assert [name for name, figure in figures.items() if figure() is None] == ["old"]


def test_a_game_starts_empty_stops_at_its_end_and_can_be_undone():
    view = live.LiveView(gapviz.hurt_the_leader.draw())
    *moves, undo, reset = view.controls[0].children
    assert "After round 0" in view.frame.value and undo.disabled
    for _ in range(15):
        moves[0].click()
    assert "After round 12" in view.frame.value and "over" in view.frame.value
    assert all(button.disabled for button in moves)
    undo.click()
    assert "After round 11" in view.frame.value and not moves[0].disabled
    reset.click()
    assert "After round 0" in view.frame.value


def test_a_start_that_no_control_can_take_is_named():
    with pytest.raises(ValueError, match="round must be between 1 and 99"):
        gapviz.fit_a_line(100)
    with pytest.raises(ValueError, match="must be one of.*'smooth hinge'"):
        gapviz.promise_on_digits("smooth_hinge")
