"""A deck keeps its place, and traps nobody."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from tools.lab import OPEN, Tab, jupyterlab
from tools.notebooks import CHAPTERS, read

from .deck import SHOWING, added_words, arrives_at, enter, leave, present, slides, stops_on, turn_to

CHAPTER = CHAPTERS[8]
PLACES = slides(CHAPTER)
MIDDLE = PLACES[len(PLACES) // 2]
A_DAY_LATER = "const now = Date.now; Date.now = () => now() + 24 * 60 * 60 * 1000"


def cell(page, place):
    return page.locator(".jp-Notebook .jp-Cell").nth(place)


@pytest.mark.parametrize("place", [MIDDLE, PLACES[-1]])
def test_leaving_shows_the_cell_that_was_the_slide_and_entering_resumes_there(lab, place):
    with lab.open(CHAPTER.name) as tab:
        page = tab.page
        present(tab)
        turn_to(page, CHAPTER, place)
        leave(page)
        expect(page.locator("#jp-MainMenu")).to_be_visible()
        top = cell(page, place).locator(".jp-Cell-inputWrapper")  # its stills may fill two screens
        expect(top).to_be_in_viewport(ratio=0.5)
        enter(page)
        arrives_at(page, place)


def test_entering_from_past_the_end_shows_the_last_slide(lab):
    notebook = read(CHAPTER)
    notebook.cells.append(
        new_markdown_cell("My notes.", metadata={"slideshow": {"slide_type": "skip"}})
    )
    nbformat.write(notebook, lab.folder / "with-notes.ipynb")
    with lab.open("with-notes.ipynb") as tab:
        cell(tab.page, PLACES[-1] + 1).click()
        enter(tab.page)
        arrives_at(tab.page, PLACES[-1])


def test_a_slide_shows_neither_a_notification_nor_its_own_source(lab):
    with lab.open(CHAPTER.name) as tab:
        tab.command("apputils:notify", message="Any news?", options={"autoClose": 60_000})
        expect(news := tab.page.get_by_text("Any news?")).to_be_visible()
        slide = present(tab)
        expect(news).to_be_hidden()
        slide.locator("h1").dblclick()
        expect(slide.locator("h1")).to_be_visible()
        leave(tab.page)
        expect(news).to_be_visible()
        tab.page.locator(".jp-Notification-Toast-Close").click()


def test_a_deck_says_how_to_leave(lab):
    with lab.open(CHAPTER.name) as tab:
        present(tab)
        remote = tab.page.locator(".jp-Deck-Remote")
        expect(remote).to_be_visible()
        assert "Shift+Esc" in added_words(remote)


@pytest.fixture
def lecture(browser):
    """In the middle of a deck, on a server of its own."""
    with jupyterlab(browser) as lab:
        lab.page.evaluate(OPEN, CHAPTER.name)
        present(Tab(lab.page))
        turn_to(lab.page, CHAPTER, MIDDLE)
        yield lab


def test_a_reload_in_a_lecture_comes_back_to_the_slide(lecture):
    page = lecture.page
    page.reload()
    Tab(page)
    arrives_at(page, MIDDLE)
    for _ in stops_on(page.locator(SHOWING)):
        page.keyboard.press("PageDown")
    arrives_at(page, PLACES[PLACES.index(MIDDLE) + 1])


@pytest.mark.parametrize("window", ["a new window", "the same tab"])
def test_a_deck_that_was_left_on_is_a_notebook_the_next_day(lecture, window):
    page = lecture.page
    if window == "a new window":
        page.evaluate("Storage.prototype.setItem = () => {}")  # nothing passes from this page
        address = f"{lecture.url}/lab/tree/{CHAPTER.name}"
    else:
        page.add_init_script(A_DAY_LATER)
        address = page.url
    turning_off = lambda request: (
        request.method == "PUT" and '\\"active\\": false' in request.post_data
    )
    with page.expect_request(turning_off, timeout=90_000):
        page.goto(address)
    Tab(page)
    expect(cell(page, 1)).to_be_visible()  # it is on no slide
    for part in "#jp-MainMenu", "#jp-main-dock-panel .lm-TabBar", "#jp-main-statusbar":
        expect(page.locator(part)).to_be_visible()
