"""Present a chapter, as a lecturer does."""

import os

from tools.notebooks import read

from . import flaws

SHOWING = ".jp-Cell.jp-deck-mod-visible"


def slides(path):
    kinds = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert set(kinds) == {"slide", "skip"}
    return [place for place, kind in enumerate(kinds) if kind == "slide"]


def present(tab):
    tab.page.locator(".jp-Notebook h1").click()
    tab.page.get_by_role("button", name="Toggle Deck").first.click()
    return tab.page.locator(SHOWING)


def arrives_at(page, place):
    page.wait_for_function(
        f"document.querySelector('{SHOWING}') === document.querySelectorAll('.jp-Notebook .jp-Cell')[{place}]",
        timeout=10_000,
    )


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
