import asyncio
import base64
import gc
import io
import re
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib import rc_context, rcParams
from PIL import ImageColor

import gapviz
from gapviz import gap_explorer
from gapviz.showing import live, live_view, style
from tools.controls import both_ends, draw

from .faults import frame_faults, pixels


def at_both_ends(picture):
    """Draws the start, and then moves all the controls to one end, and to the other."""
    picture.start()
    picture.frame()
    for values in both_ends(picture):
        picture.update(*values)
        yield values


@pytest.mark.parametrize("unlisted", range(len(gap_explorer.draw().moving)))
def test_any_moving_artist_that_is_unlisted_is_noticed_the_pale_shading_too(unlisted):
    picture = gap_explorer.draw()
    del picture.moving[unlisted]
    assert any(
        "an unlisted artist has moved" in frame_faults(picture) for _ in at_both_ends(picture)
    )


@pytest.mark.parametrize("density", [1, 2])
def test_pasted_notes_look_as_if_they_were_drawn(density):
    pasted = gap_explorer.draw()
    drawn = gap_explorer.draw()
    drawn.notes = ()
    for values in [(0.125, 1, 2), (0.3, 1, 2), (0.02, 0, 1), (0.125, 1, 2)]:
        frames = []
        for picture in (pasted, drawn):
            picture.update(*values)
            frames.append(np.array(picture._draw(density).buffer_rgba(), dtype=int))
        assert np.abs(frames[0] - frames[1]).max() <= 3


def shown_image(view):
    return base64.b64decode(re.search(r'base64,([^"]*)', view.frame.value)[1])


def test_a_moving_slider_gets_small_frames_and_a_resting_one_a_sharp_frame(monkeypatch):
    monkeypatch.setattr(live_view, "SECONDS_TO_REST", 0)
    view = live.LiveView(gap_explorer.draw())

    async def step(eta):
        sharp = asyncio.Event()
        view.controls[0].value = eta
        view.frame.observe(lambda _: sharp.set(), "value")
        moving = shown_image(view)
        await sharp.wait()
        return moving, shown_image(view)

    for eta in (0.3, 0.3125, 0.3):  # the last two are drawn ahead
        fresh = gap_explorer.draw(eta)
        fresh.start()
        moving, resting = asyncio.run(step(eta))
        assert (moving, resting) == (fresh.frame(1), fresh.frame())
        assert (pixels(moving).shape[1], pixels(resting).shape[1]) == (820, 1640)


READERS_SETTINGS = {
    "text.usetex": True,
    "axes.formatter.use_mathtext": True,
    "axes.formatter.limits": (0, 0),
    "axes.grid": True,
    "axes.unicode_minus": False,
    "figure.autolayout": True,
    "lines.marker": "x",
    "savefig.bbox": "tight",
    "xtick.minor.visible": True,
}


@pytest.mark.parametrize("name", ["gap_explorer", "hurt_the_leader", "simplex_gap"])
def test_a_reader_s_matplotlib_settings_change_no_picture_and_stay_as_they_are(name):
    def drawn():
        picture = draw(name)
        images = [picture.frame() for _ in at_both_ends(picture)]
        images.append(picture.still())
        picture.figure.savefig(io.BytesIO(), format="pdf")
        return images

    with rc_context(READERS_SETTINGS):
        theirs = drawn()
        assert rcParams["text.usetex"]
    assert theirs == drawn()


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
    named = ("zero-one loss", "smooth hinge", "plain cost (a = 0)", "randomized cost")
    assert [curves[n].get_color() for n in named] == [
        style.BLACK,
        style.GREEN,
        style.RED,
        style.BLUE,
    ]


def test_shading_covers_the_positive_gap_and_even_a_sliver():
    picture = gap_explorer.draw()
    shade = picture.costs.strips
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
    update = picture.update
    picture.update = lambda eta, *rest: int("<b>") if eta == 0.25 else update(eta, *rest)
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
    assert "You play against FTL" in view.frame.value and undo.disabled
    for _ in range(15):
        moves[0].click()
    assert "After round 12" in view.frame.value and "over" in view.frame.value
    assert all(button.disabled for button in moves)
    undo.click()
    assert "After round 11" in view.frame.value and not moves[0].disabled
    reset.click()
    assert "You play against FTL" in view.frame.value


def test_a_start_that_no_control_can_take_is_named():
    with pytest.raises(ValueError, match="round must be between 1 and 99"):
        gapviz.fit_a_line(100)
    with pytest.raises(ValueError, match="must be one of.*'smooth hinge'"):
        gapviz.promise_on_digits("smooth_hinge")


def notes(picture, *values):
    picture.update(*values)
    return {name for name, note in picture.callouts.items() if note.text.get_visible()}


@pytest.mark.parametrize(
    "values, named",
    [
        ((1 / 8, 1, 2), {"excess", "repair"}),
        ((1 / 8, 0, 2), {"excess", "gap"}),
        ((0.3, 1, 2), {"excess", "gap", "closed"}),
        ((0, 0, 2), set()),
    ],
)
def test_the_picture_names_what_it_draws_and_nothing_else(values, named):
    picture = gap_explorer.draw()
    assert notes(picture, *values) == {"cost", "rate", *named}
    regions = {
        "excess": picture.costs.excess,
        "gap": picture.costs.strips,
        "closed": picture.band.closed,
    }
    assert {name for name in regions if regions[name].get_visible()} == named - {"repair"}


def test_the_first_setting_marks_where_the_plain_cost_is_above_the_loss_and_gives_both_rates():
    picture = gap_explorer.draw()
    picture.start()
    (patch,) = picture.costs.excess.get_paths()
    assert patch.get_extents().extents == pytest.approx([-1 / 8, 1, 0, 1.25], abs=0.02)
    rate = picture.callouts["rate"].text.get_text()
    assert rate == "η = 0.125 for one vector\n(0.0625 for two rows)"


def test_a_still_keeps_flat_colours_exactly_and_the_edges_nearly():
    picture = gap_explorer.draw(0.3)
    picture.start()
    still = pixels(picture.still())
    exact = np.asarray(picture._draw(style.DENSITY).buffer_rgba())[..., :3]
    assert abs(still - exact).max() < 48
    assert (still == exact).all(-1).mean() > 0.95
    for colour in style.PALE_GREEN, style.PALE_AMBER, "white":
        is_flat = (exact == ImageColor.getrgb(colour)).all(-1)
        assert is_flat.any() and (still[is_flat] == exact[is_flat]).all()
