"""Games with buttons: their randomness, their menus, and the bisection game's arithmetic."""

import re
from fractions import Fraction

import numpy as np
import pytest

import gapviz
from gapviz.showing.live_view import LiveView

RANDOM_GAMES = {
    "tosses": (lambda: gapviz.guess_bits.draw("Cy"), "toss a coin"),
    "Ada's list": (lambda: gapviz.guess_bits.draw("Ada"), "guess 0"),
    "labels": (gapviz.bisection_game.draw, "predict +"),
    "arms": (gapviz.pull_the_arms.draw, "pull A"),
}


def press(view, name, times=1):
    (button,) = (button for button in view.controls[0].children if button.description == name)
    with view.controls[0].hold_trait_notifications():  # only the last frame is drawn
        for _ in range(times):
            button.click()
    return view.frame.value


def sentence(view):
    return re.search(r"<p [^>]*>(.*)</p>", view.frame.value)[1]


@pytest.mark.parametrize("draw, move", RANDOM_GAMES.values(), ids=RANDOM_GAMES)
def test_each_live_game_has_its_own_randomness_and_undo_keeps_it(draw, move):
    # Five equal games of twelve rounds have a chance below one in a billion.
    picture = draw()
    assert len({press(LiveView(picture), move, 12) for _ in range(5)}) > 1
    view = LiveView(picture)
    games = set()
    for _ in range(5):
        press(view, "reset")
        games.add(press(view, move, 12))
    assert len(games) > 1
    last = view.frame.value
    press(view, "undo", 12)
    assert press(view, move, 12) == last


@pytest.mark.parametrize("draw", [draw for draw, _ in RANDOM_GAMES.values()], ids=RANDOM_GAMES)
def test_a_still_is_the_same_every_time(draw):
    played = draw()
    fresh = draw()
    press(LiveView(played), played.controls[0].buttons[0], 3)
    assert played.start() == fresh.start()
    assert played.still() == fresh.still()


def test_a_seed_gives_a_whole_class_the_same_arms():
    views = [LiveView(gapviz.pull_the_arms.draw(seed)) for seed in (4, 4, 5)]
    first, second, other = (press(view, "pull A", 8) for view in views)
    assert first == second != other


@pytest.mark.parametrize(
    "game, move, other",
    [("guess_bits", "guess 0", "Cy"), ("be_the_adversary", "one is wrong", "Consistent")],
)
def test_another_player_starts_a_new_game_and_is_named(game, move, other):
    view = LiveView(getattr(gapviz, game).draw())
    buttons, menu = view.controls
    assert f"You play against {menu.value}" in sentence(view)
    press(view, move, 20)
    menu.value = other
    assert buttons.value == () and f"You play against {other}" in sentence(view)
    press(view, move)
    assert buttons.value == (move,)


def board(picture):
    """The bisection game's labels, predictions and results."""
    cells = [text.get_text() for text in picture.figure.axes[1].texts]
    return ["".join(cells[start : start + 12]) for start in (0, 12, 24)]


@pytest.mark.parametrize("seed", range(5))
def test_the_bisection_game_s_threshold_makes_no_mistake_and_its_margin_halves(seed):
    picture = gapviz.bisection_game.draw()
    moves = ("predict +", "guess at random", "predict −") * 4
    examples = []
    said = picture.update((), seed)
    for n in range(1, 13):
        examples.append(Fraction(re.search(r"label of x = ([\d/]+)", said)[1]))
        said = picture.update(moves[:n], seed)
        labels, predictions, results = board(picture)
        b = Fraction(re.search(r"b = ([\d/]+)", said)[1])
        assert "".join("+" if x > b else "−" for x in examples) == labels.rstrip("?")
        assert min(abs(x - b) for x in examples) == Fraction(1, 2 ** (n + 1))
        assert f"only 1/{2 ** (n + 1)} from" in said
        assert [mark == "✓" for mark in results] == list(map(str.__eq__, labels, predictions))
        assert f"made {results.count('✗')} mistake" in said
    assert (predictions[::3], predictions[2::3]) == ("++++", "−−−−")


@pytest.mark.parametrize("move", ["predict −", "predict +", "guess at random"])
def test_every_way_to_play_the_bisection_game_is_wrong_half_of_the_time(move):
    picture = gapviz.bisection_game.draw()
    said = [picture.update((move,) * 12, seed) for seed in range(200)]
    mistakes = [int(re.search(r"made (\d+)", words)[1]) for words in said]
    assert np.mean(mistakes) == pytest.approx(6, abs=0.4)
    assert re.search(r"After round 11 .* made 6 mistakes", picture.start())
