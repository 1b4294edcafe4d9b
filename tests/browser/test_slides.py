import os

import pytest
from playwright.sync_api import expect

from tools.lab import jupyterlab
from tools.notebooks import CHAPTERS, read

SHOWING = ".jp-Cell.jp-deck-mod-visible"
SMALLEST_TEXT = 18  # pixels, on a screen 720 high
FLAWS = """(cell, smallest) => {
  const flaws = [];
  for (const part of cell.querySelectorAll('p, li, td, pre, img, h1, h2, button, mjx-math, .cm-line, .widget-readout')) {
    const box = part.getBoundingClientRect(), what = `${part.tagName} ${part.textContent.slice(0, 40)}`;
    if (!box.width || !box.height || part.closest('mjx-assistive-mml')) continue;
    const past = Math.max(-box.top, -box.left, box.bottom - innerHeight, box.right - innerWidth);
    if (past > 0) flaws.push(`${Math.round(past)} px off the screen: ${what}`);
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (part.textContent.trim() && size < smallest) flaws.push(`${size} px text: ${what}`);
  }
  const frames = '.jp-OutputArea-output, .jp-RenderedMarkdown, pre, .cm-scroller, .jupyter-widgets:has(.live-frame)';
  for (const part of cell.querySelectorAll(frames))
    if (part.scrollWidth > part.clientWidth + 2) flaws.push('scrolls sideways');
  for (const track of cell.querySelectorAll('.noUi-base'))
    if (track.clientWidth < 70) flaws.push('a slider is too short to drag');
  for (const control of cell.querySelectorAll('.live-controls button, .noUi-handle')) {
    const box = control.getBoundingClientRect();
    if (!control.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2)))
      flaws.push('a control is covered');
  }
  const page = cell.closest('.jp-WindowedPanel-outer');
  if (page.scrollHeight > page.clientHeight + 2) flaws.push('the page scrolls');
  if (!cell.innerText.trim() && !cell.querySelector('img')) flaws.push('empty');
  return flaws.slice(-2);
}"""


@pytest.fixture(scope="module")
def lab(browser):
    """With JupyterLab's own way of drawing long notebooks, as a lecturer has it."""
    with jupyterlab(browser, {"@jupyterlab/notebook-extension:tracker": {}}) as lab:
        yield lab


def slides(path):
    kinds = [cell.metadata.slideshow.slide_type for cell in read(path).cells]
    assert set(kinds) == {"slide", "skip"}
    return [place for place, kind in enumerate(kinds) if kind == "slide"]


def present(tab):
    tab.run_all()
    tab.command("deck:stop")  # the deck remembers that it was on
    tab.page.locator(".jp-Notebook h1").click()
    tab.page.get_by_role("button", name="Toggle Deck").first.click()
    return tab.page.locator(SHOWING)


def arrives_at(page, place):
    page.wait_for_function(
        f"document.querySelector('{SHOWING}') === document.querySelectorAll('.jp-Notebook .jp-Cell')[{place}]",
        timeout=10_000,
    )


@pytest.mark.parametrize("path", CHAPTERS[1:], ids=lambda path: path.stem)
def test_the_keys_walk_every_slide_and_each_fits_the_projector(lab, path):
    places = slides(path)
    flaws = {}
    with lab.open(path.name) as tab:
        page = tab.page
        slide = present(tab)
        for number, place in enumerate(places):
            arrives_at(page, place)
            page.wait_for_timeout(250)
            if found := slide.evaluate(FLAWS, SMALLEST_TEXT):
                flaws[place] = found
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{path.name[:2]}-{place:03}.png")
            page.keyboard.press(("ArrowRight", "Space", "PageDown", "ArrowDown")[number % 4])
        for key, place in zip(
            ("ArrowLeft", "Shift+Space", "PageUp", "ArrowUp"), places[-2::-1], strict=False
        ):
            page.keyboard.press(key)
            arrives_at(page, place)
    assert not flaws, str(flaws)


def test_arrows_move_a_slider_and_a_click_on_the_picture_gives_them_back(lab):
    places = slides(CHAPTERS[8])
    with lab.open(CHAPTERS[8].name) as tab:
        page = tab.page
        slide = present(tab)
        for place in places:
            arrives_at(page, place)
            if slide.locator(".noUi-handle").count():
                break
            page.keyboard.press("ArrowRight")
        image = slide.locator(".live-frame img")
        before = image.get_attribute("src")
        slide.locator(".noUi-handle").first.press("ArrowRight")
        expect(image).not_to_have_attribute("src", before)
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
