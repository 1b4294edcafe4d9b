"""The clicker goes through a picture's views, and a page with no kernel says how to get one."""

import pytest
from playwright.sync_api import expect

from tools.lab import jupyterlab
from tools.notebooks import executed

from . import flaws
from .deck import (
    SHOWING,
    added_words,
    arrives_at,
    code,
    go_to,
    notebook_of,
    present,
    press,
    shows_view,
    text,
    write,
)

TITLE = 0
PICTURE = 2
GAME = 4
END = 5
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
RUN_ALL = "Control+Shift+Enter"
THREE_RATES = """gv.gap_explorer(views={
    "A rate that is well below the limit": {"η": 0.125},
    "The largest rate that any gap map allows": {"η": 0.25},
    "A rate that is too large for every gap map": {"η": 0.3},
})"""
TWO_GAMES = """gv.guess_bits(views={
    "Against Bo": {},
    "Against Cy": {"opponent": "Cy", "moves": ["toss a coin"] * 20},
})"""


@pytest.fixture(scope="module")
def stored():
    return executed(
        notebook_of(
            text("# Views"),
            code("import gapviz as gv", "skip"),
            code(THREE_RATES),
            text("**Try it live.** Drag η.", "skip", tags=["play"]),
            code(TWO_GAMES),
            text("The end."),
        )
    )


@pytest.fixture
def unrun(lab, stored):
    with lab.open(write(lab, "views.ipynb", stored)) as tab:
        yield tab


@pytest.fixture
def live(unrun):
    unrun.run_all()
    expect(unrun.page.locator(".live-frame")).to_have_count(2)
    present(unrun)
    return unrun


def is_at(page, place, view):
    arrives_at(page, place)
    slide = page.locator(SHOWING)
    if view is not None:
        shows_view(slide, view)
    elif place == GAME:
        expect(slide.locator("button", has_text="undo")).to_be_disabled()
        expect(slide.locator("select")).to_have_value("Bo")
    assert flaws.once_settled(slide, flaws.SLIDE, seconds=5) == []


def there_and_back(page, game_views):
    pictures = [(PICTURE, view) for view in range(3)]
    stops = [(TITLE, None), *pictures, *((GAME, view) for view in game_views), (END, None)]
    go_to(page, TITLE)
    for key, way in ("PageDown", stops[1:]), ("PageUp", stops[-2::-1]):
        for stop in way:
            press(page, key)
            is_at(page, *stop)


def test_with_a_kernel_the_clicker_presses_the_buttons_and_a_game_starts_empty(live):
    there_and_back(live.page, [None, 0, 1])


def test_with_no_kernel_the_clicker_shows_one_still_at_a_time(unrun):
    present(unrun)
    there_and_back(unrun.page, [0, 1])


def test_a_slide_starts_at_its_first_view_going_forward_and_at_its_last_going_back(live):
    page = live.page
    for start, key, *stop in [
        (END, "PageUp", GAME, 1),
        (TITLE, "PageDown", PICTURE, 0),
    ]:
        go_to(page, start)
        press(page, key)
        is_at(page, *stop)
    press(page, *["PageDown"] * 3)
    is_at(page, GAME, None)


def test_a_click_on_a_view_moves_the_count(live):
    slide = go_to(live.page, PICTURE)
    press(live.page, "PageDown")
    slide.locator(".live-views button").nth(2).click()
    press(live.page, "PageUp")
    is_at(live.page, PICTURE, 1)


def test_a_busy_kernel_does_not_stall_the_clicker_and_catches_up(live):
    page = live.page
    # Widgets have a thread of their own, so only a call that keeps Python's lock stops them too.
    block = "import ctypes; ctypes.PyDLL(None).sleep(4)"
    page.evaluate(f"code => {{ {SESSION}.session.kernel.requestExecute({{code}}) }}", block)
    press(page, *["PageDown"] * 7)
    arrives_at(page, END)
    press(page, *["PageUp"] * 3)
    live.wait_for_kernel()
    is_at(page, GAME, None)
    press(page, "PageUp")
    is_at(page, PICTURE, 2)


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_a_dead_kernel_leaves_the_stills_and_names_the_key_that_brings_it_back(live, end):
    page = live.page
    slide = go_to(page, PICTURE)
    page.evaluate(f"{SESSION}.{end}()")
    expect(slide.locator(".live-frame")).to_be_hidden()
    advice = added_words(slide.locator(".live-controls"), "::before")
    assert "Ctrl+Shift+Enter" in advice and "Run All" not in advice
    there_and_back(page, [0, 1])
    go_to(page, PICTURE)
    press(page, RUN_ALL)
    expect(slide.locator(".noUi-handle").first).to_be_visible(timeout=90_000)
    is_at(page, PICTURE, 0)


def test_the_clicker_closes_the_news_that_the_kernel_has_crashed(live):
    page = live.page
    go_to(page, PICTURE)
    crash = "import os; os._exit(1)"
    page.evaluate(f"code => {{ {SESSION}.session.kernel.requestExecute({{code}}) }}", crash)
    expect(news := page.locator(".jp-Dialog")).to_be_visible()
    press(page, "PageDown")
    expect(news).to_have_count(0)
    press(page, "PageDown")
    is_at(page, PICTURE, 1)


@pytest.fixture
def on_its_own_server(browser, stored):
    with jupyterlab(browser) as lab, lab.open(write(lab, "views.ipynb", stored)) as tab:
        yield tab


def test_after_a_reload_a_still_names_the_key_which_runs_all_and_stays(on_its_own_server):
    unrun = on_its_own_server
    page = unrun.page
    present(unrun)
    slide = go_to(page, PICTURE)
    unrun.reload()
    is_at(page, PICTURE, 0)
    assert "Ctrl+Shift+Enter" in added_words(slide.locator(".still-sentence").first)
    press(page, RUN_ALL)
    expect(page.locator(".live-frame")).to_have_count(2, timeout=90_000)
    unrun.wait_for_kernel()
    press(page, "PageDown")
    is_at(page, PICTURE, 1)


def advised(page):
    captions = page.locator(".still-sentence")
    expect(captions).to_have_count(5)
    return ["Run All Cells" in added_words(caption) for caption in captions.all()]


def test_outside_a_deck_only_the_last_still_names_the_menu(unrun):
    assert advised(unrun.page) == [False, False, True, False, True]


def test_an_invitation_to_play_is_a_small_aside(unrun):
    look = """words => {
      const style = getComputedStyle(words.parentNode);
      return [parseFloat(style.fontSize), parseFloat(style.borderLeftWidth)];
    }"""
    aside_size, aside_rule = unrun.page.locator("p", has_text="Try it live").evaluate(look)
    prose_size, prose_rule = unrun.page.locator("p", has_text="The end").evaluate(look)
    assert aside_size < prose_size and aside_rule > prose_rule
