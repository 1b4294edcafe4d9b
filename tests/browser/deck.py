"""Present a chapter, as a lecturer does."""

import os
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from string import ascii_lowercase

import nbformat
from playwright.sync_api import expect

from tools.notebooks import METADATA, read

from . import flaws

SHOWING = ".jp-Cell.jp-deck-mod-visible"
NOTEBOOK = "jupyterapp.shell.currentWidget.content"
BREAKS = (Path(__file__).parent / "breaks.js").read_text(encoding="utf-8")
SLIDE_AND_FORMULAS = f"cell => [({flaws.SLIDE}), ({BREAKS})].flatMap(flawsOf => flawsOf(cell))"


def text(source, kind="slide", tags=()):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return nbformat.v4.new_markdown_cell(source, metadata=metadata)


def code(source, kind="slide", tags=()):
    metadata = {"slideshow": {"slide_type": kind}, "tags": list(tags)}
    return nbformat.v4.new_code_cell(source, metadata=metadata)


def notebook_of(*cells):
    return nbformat.v4.new_notebook(cells=list(cells), metadata=METADATA)


def write(lab, name, notebook):
    nbformat.write(notebook, lab.folder / name)
    return name


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, place):
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {place}")
    arrives_at(page, place)
    return page.locator(SHOWING)


def added_words(element, where="::after"):
    """Those that a style puts there."""
    return element.evaluate(f"element => getComputedStyle(element, '{where}').content")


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


def stops_on(slide):
    """The views that a clicker goes through. None is a game that is empty, or a slide with no view."""
    views = range(slide.locator(".still-sentence:has(> b)").count())
    is_a_game = slide.locator(".live-controls button.mod-primary").count()
    return [None, *views] if is_a_game or not views else list(views)


def shows_view(slide, view):
    if slide.locator(".live-frame:visible").count():
        button = slide.locator(".live-views button").nth(view)
        expect(button.locator(".fa-circle")).to_be_visible()  # the kernel marks it
    else:
        expect(slide.locator(".still-sentence").nth(view)).to_be_visible()
        expect(slide.locator(".still-sentence:visible")).to_have_count(1)
        expect(slide.locator("img:visible")).to_have_count(1)


def turn_to(page, path, last):
    """From the title."""
    for place in slides(path):
        arrives_at(page, place)
        if place == last:
            return
        for _ in stops_on(page.locator(SHOWING)):
            page.keyboard.press("PageDown")


def walk_every_slide(tab, path):
    """By place in the notebook and view, the flaws of each slide that has any."""
    places = slides(path)
    page = tab.page
    slide = present(tab)
    forward = cycle(["ArrowRight", "Space", "PageDown", "ArrowDown"])
    found = {}
    for place in places:
        arrives_at(page, place)
        for view in stops_on(slide):
            if view is not None:
                shows_view(slide, view)
            if wrong := flaws.once_settled(slide, SLIDE_AND_FORMULAS, seconds=5):
                found[place, view] = wrong
            if folder := os.environ.get("SCREENSHOTS"):
                letter = "" if view is None else ascii_lowercase[view]
                page.screenshot(path=f"{folder}/{path.name[:2]}-{place:03}{letter}.png")
            page.keyboard.press(next(forward))
    for key, place in zip(
        ("ArrowLeft", "Shift+Space", "PageUp", "ArrowUp"), places[-2::-1], strict=False
    ):
        for _ in stops_on(slide):
            page.keyboard.press(key)
        arrives_at(page, place)
    return found
