"""With a kernel each view is a button, and without one a labelled still."""

import base64
from unittest.mock import Mock

import pytest

import gapviz as gv
from gapviz.showing import live, style

RATES = {"Slow": {"η": 0.05}, "<b>Fast $1$": {"η": 0.3, "power n": 3}}
COINS = {"Bo": {}, "Coins": {"opponent": "Ada", "moves": ["toss a coin"] * 20}}


@pytest.fixture
def outputs(monkeypatch):
    def outputs(picture):
        shown = []
        monkeypatch.setattr(live, "display", lambda data, **_: shown.append(data))
        live.show(picture)
        return shown

    return outputs


def test_each_view_is_the_still_of_its_own_settings_with_a_label_that_stays_text(outputs):
    _, *stills = outputs(gv.gap_explorer.draw(strength=0.5, views=RATES))
    alone = [gv.gap_explorer.draw(0.05, 0.5), gv.gap_explorer.draw(0.3, 0.5, 3)]
    for picture, image, caption in zip(alone, stills[::2], stills[1::2], strict=True):
        assert caption["text/plain"] == picture.start()
        assert base64.b64decode(image["image/png"]) == picture.still(style.STILL_DENSITY)
    assert "<b>(a) Slow.</b>" in stills[1]["text/html"]
    assert "<b>(b) &lt;b&gt;Fast <span>$</span>" in stills[3]["text/html"]
    assert "[η = 0.3; strength c = 0.5; power n = 3]" in stills[3]["text/html"]
    assert "Run" not in str([still.get("text/html") for still in stills])


def test_the_background_is_drawn_once_for_the_first_frame_and_all_the_stills(outputs):
    picture = gv.gap_explorer.draw(views=RATES)
    drawn = Mock()
    picture.canvas.mpl_connect("draw_event", drawn)
    outputs(picture)
    assert drawn.call_count == 1


def marked(view):
    return [button.icon == "circle" for button in view.views]


def test_a_button_sets_every_control_with_one_drawing_and_a_move_leaves_the_view():
    picture = gv.gap_explorer.draw(views=RATES)
    view = live.LiveView(picture)
    assert view.controls[0].value == 0.05 and marked(view) == [True, False]
    picture.update = Mock(wraps=picture.update)
    view.views[1].click()
    picture.update.assert_called_once_with(0.3, 1, 3)
    assert marked(view) == [False, True]
    view.controls[1].value = 0.5
    assert marked(view) == [False, False]


def test_a_game_starts_empty_and_a_button_replays_the_still_with_its_luck(outputs):
    *_, still = outputs(gv.guess_bits.draw(views=COINS))
    view = live.LiveView(gv.guess_bits.draw(views=COINS))
    assert view.controls[0].value == ()
    assert marked(view) == [False, False]
    view.views[1].click()
    assert live.as_text(still["text/plain"]) in view.frame.value and marked(view) == [False, True]
    view.controls[0].children[-1].click()
    assert view.controls[0].value == () and view.controls[0].seed is not None


def test_a_single_view_has_no_letter():
    (view,) = gv.guess_bits.draw(views={"A game": {}}).views
    assert view.label == "A game"


@pytest.mark.parametrize(
    "name, views, cause",
    [
        ("gap_explorer", {"a": {"eta": 0.3}}, r"no control 'eta'. A view can set \['η'"),
        ("gap_explorer", {"a": {"η": 3}}, "η must be between 0 and 0.5"),
        ("gap_explorer", {"η": 0.3}, "a name and its settings"),
        ("gap_explorer", [{"η": 0.3}], "a name and its settings"),
        ("gap_explorer", {}, "1 to 8 views, not 0"),
        ("gap_explorer", dict.fromkeys("abcdefghi", {}), "1 to 8 views, not 9"),
        ("guess_bits", {"a": {"opponent": "Al"}}, "must be one of"),
        ("guess_bits", {"a": {"moves": "guess 0"}}, "must be a list"),
        ("guess_bits", {"a": {"moves": [0]}}, "A move must be one of"),
        ("guess_bits", {"a": {"moves": ["guess 0"] * 21}}, "over after 20 moves"),
        ("course_map", {"a": {}}, "no controls"),
    ],
)
def test_a_bad_view_is_named(name, views, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(gv, name)(views=views)
