"""The keys of a deck. test_chapters_in_lab.py walks every slide."""

import pytest
from playwright.sync_api import expect

from tools.notebooks import CHAPTERS

from .deck import arrives_at, present, slides

# The size on the screen of each new frame.
WATCH_SIZES = """cell => {
  window.sizes = [];
  cell.addEventListener('load', ({target}) => sizes.push([target.width, target.height]), true);
}"""


def test_arrows_move_a_slider_and_a_click_on_the_picture_gives_them_back(lab):
    places = slides(CHAPTERS[8])
    with lab.open(CHAPTERS[8].name) as tab:
        tab.run("import gapviz")
        tab.run("gap_explorer(strength=0)")
        page = tab.page
        slide = present(tab)
        for place in places:
            arrives_at(page, place)
            if slide.locator(".noUi-handle").count():
                break
            page.keyboard.press("ArrowRight")
        image = slide.locator(".live-frame img")
        before = image.get_attribute("src")
        slide.evaluate(WATCH_SIZES)
        slide.locator(".noUi-handle").first.press("ArrowRight")
        expect(image).not_to_have_attribute("src", before)
        expect(image).to_have_js_property("naturalWidth", 1640)
        small, sharp = page.evaluate("sizes")
        assert small == sharp and sharp[0] / sharp[1] == pytest.approx(820 / 380, abs=0.01)
        arrives_at(page, place)
        image.click()
        page.keyboard.press("PageDown")
        arrives_at(page, places[places.index(place) + 1])
        page.keyboard.press("ArrowRight")
        arrives_at(page, places[places.index(place) + 2])
        page.keyboard.press("Shift+Escape")
        expect(page.locator(".jp-Deck")).to_have_count(0)


def test_the_usual_keys_still_work_outside_a_deck(lab):
    with lab.open(lab.write("keys.ipynb", "6 * 7")) as tab:
        tab.cell("6 * 7").locator(".cm-content").click()
        tab.page.keyboard.press("Shift+Enter")
        expect(tab.page.locator(".jp-OutputArea-output")).to_have_text("42")
