"""Present a chapter, as a lecturer does."""

import os
from contextlib import contextmanager

from tools.notebooks import read

from . import flaws

SHOWING = ".jp-Cell.jp-deck-mod-visible"


def slides(path):
    kinds = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert set(kinds) == {"slide", "skip"}
    return [place for place, kind in enumerate(kinds) if kind == "slide"]


@contextmanager
def switching(page):
    """The deck saves whether it is on, reads that back, and obeys. A test could switch between."""
    reading_back = lambda response: (
        response.request.method == "GET" and "jupyterlab-deck:plugin" in response.url
    )
    with page.expect_response(reading_back) as answer:
        yield
    answer.value.finished()


def enter(page):
    with switching(page):
        page.get_by_role("button", name="Toggle Deck").first.click()
    return page.locator(SHOWING)


def leave(page):
    with switching(page):
        page.keyboard.press("Shift+Escape")


def present(tab):
    tab.page.locator(".jp-Notebook h1").click()
    return enter(tab.page)


def arrives_at(page, place):
    page.wait_for_function(
        f"document.querySelector('{SHOWING}') === document.querySelectorAll('.jp-Notebook .jp-Cell')[{place}]",
        timeout=10_000,
    )


def turn_to(page, path, last):
    """From the title."""
    for place in slides(path):
        arrives_at(page, place)
        if place == last:
            return
        page.keyboard.press("PageDown")


def walk_every_slide(tab, path):
    """By place in the notebook, the flaws of each slide that has any."""
    places = slides(path)
    page = tab.page
    slide = present(tab)
    found = {}
    for number, place in enumerate(places):
        arrives_at(page, place)
        if wrong := flaws.once_settled(slide, flaws.SLIDE, seconds=5):
            found[place] = wrong
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{path.name[:2]}-{place:03}.png")
        page.keyboard.press(("ArrowRight", "Space", "PageDown", "ArrowDown")[number % 4])
    for key, place in zip(
        ("ArrowLeft", "Shift+Space", "PageUp", "ArrowUp"), places[-2::-1], strict=False
    ):
        page.keyboard.press(key)
        arrives_at(page, place)
    return found
