"""Narrow windows, and the dark."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.notebooks import LOOK_IT_UP, NOTEBOOKS
from tools.site.building import MANUAL

from . import flaws
from .site import PHONE, visitor

# For each mark: its colour, and the background that shows behind it.
COLOURS = """marks => marks.map(mark => {
  let behind = mark;
  while (getComputedStyle(behind).backgroundColor == 'rgba(0, 0, 0, 0)') behind = behind.parentElement;
  return [getComputedStyle(mark).color, getComputedStyle(behind).backgroundColor];
})"""


def luminance(colour):
    channels = [int(channel) / 255 for channel in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(
    "name", [*NOTEBOOKS, *(f"{page}.html" for page in MANUAL)], ids=lambda name: Path(name).stem
)
def test_nothing_is_cut_off_without_a_sign(browser, address, name):
    with visitor(browser, address, **PHONE) as visit:
        page = visit(name)
        for width in 390, 800:
            page.set_viewport_size({"width": width, "height": 844})
            assert flaws.once_settled(page.locator(".bd-article"), flaws.NARROW, seconds=10) == []


def test_a_row_of_the_glossary_is_whole_on_a_phone_and_a_table_again_when_there_is_room(
    browser, address
):
    with visitor(browser, address, **PHONE) as visit:
        page = visit(f"{LOOK_IT_UP.stem}.html#term-regret")
        last = page.locator("tr:has(:target) > td").last
        expect(last.locator(".column-name")).to_be_visible()
        expect(last).to_contain_text("chapter")
        expect(last).to_be_in_viewport(ratio=1)
        page.set_viewport_size({"width": 844, "height": 390})
        expect(page.locator("table:has(:target) thead")).to_be_visible()
        expect(last.locator(".column-name")).to_be_hidden()


def test_a_glossary_that_scrolls_with_a_sign_at_its_foot_is_a_flaw(browser, address):
    with visitor(browser, address, **PHONE) as visit:
        page = visit(LOOK_IT_UP)
        page.locator(".stacked:has(#term-regret)").wait_for()
        page.add_style_tag(
            content=""".scrolls::before { content: none !important }
            .scrolls::after { content: "scroll sideways" }"""
        )
        page.locator("table:has(#term-regret)").evaluate(
            """table => {
              table.classList.remove('stacked');
              table.parentElement.classList.add('scrolls');
            }"""
        )
        found = page.locator(".bd-article").evaluate(flaws.NARROW)
    assert any(flaw.startswith("cut off: TD") for flaw in found)
    assert any(flaw.startswith("a long table of words scrolls") for flaw in found)


@pytest.mark.parametrize("width", [390, 800, 1100])
def test_each_contents_button_opens_something_and_gives_the_page_back(browser, address, width):
    with visitor(
        browser, address, **PHONE | {"viewport": {"width": width, "height": 844}}
    ) as visit:
        page = visit(8)
        page.locator(".secondary-toggle:visible").tap()
        page.locator("dialog[open]").get_by_role("link", name="Exercises").tap()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.get_by_role("heading", name="Exercises")).to_be_in_viewport()

        page.locator(".secondary-toggle:visible").tap()
        expect(page.locator("dialog[open]")).to_be_visible()
        page.touchscreen.tap(10, 400)
        expect(page.locator("dialog[open]")).to_have_count(0)

        if width < 960:  # in a wider one, the chapters are beside the page
            page.locator(".primary-toggle:visible").tap()
        page.get_by_role("link", name="11 · Bandits").first.tap()
        expect(page).to_have_title(re.compile("Bandits"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_proofs_stand_on_the_page_and_their_marks_can_be_read(browser, address, scheme):
    with visitor(browser, address, color_scheme=scheme) as visit:
        parts = visit(8).locator(".gapviz-proof span[style^=color], .gapviz-proof td")
        pairs = {tuple(pair) for pair in parts.evaluate_all(COLOURS)}
    assert len(pairs) >= 5  # text, grey, proved, tested and refuted
    for text, behind in pairs:
        dark, light = sorted(map(luminance, (text, behind)))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, (text, behind)
        assert (luminance(behind) < 0.1) == (scheme == "dark")
