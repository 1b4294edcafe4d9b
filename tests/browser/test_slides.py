"""The keys of a deck. test_chapters_in_lab.py walks every slide."""

import io
import json
import shutil
from pathlib import Path

import pytest
from jupyterlab.commands import get_app_dir
from PIL import Image
from playwright.sync_api import expect

from tools.lab import jupyterlab

from .deck import (
    NOTEBOOK,
    arrives_at,
    code,
    go_to,
    leave,
    notebook_of,
    present,
    press,
    slides,
    text,
    write,
)

TITLE = 0
SLIDERS = 2
GAME = 3
CODE = 5
END = 7
CELLS = f"{NOTEBOOK}.widgets.map(cell => [cell.model.type, cell.model.sharedModel.source, cell.rendered])"
VALUES = """[...document.querySelectorAll('.live-controls :is(select, .widget-readout), .live-frame p')]
  .map(control => control.value ?? control.textContent)"""
COMMAND_MODE_KEYS = """jupyterapp.commands.keyBindings
  .filter(binding => binding.selector.includes('.jp-Notebook.jp-mod-commandMode')).flatMap(binding => binding.keys)"""
# Keys from Playwright never reach the browser's own shortcuts, so ask whether they would have.
WATCH_DEFAULTS = "addEventListener('keydown', event => window.lastKey = event, true)"
# The size on the screen of each new frame.
WATCH_SIZES = """cell => {
  window.sizes = [];
  cell.addEventListener('load', ({target}) => sizes.push([target.width, target.height]), true);
}"""


def write_talk(lab):
    notebook = notebook_of(
        text("# A talk"),
        code("import gapviz as gv", "skip"),
        code("gv.gap_explorer()"),
        code("gv.be_the_adversary()"),
        text("The script.", "skip"),
        code("6 * 7", tags=["show-code"]),
        text("More script.", "skip"),
        text("The end."),
    )
    return write(lab, "talk.ipynb", notebook)


@pytest.fixture
def talk(lab):
    """A short deck that has been run, at its title."""
    with lab.open(write_talk(lab)) as tab:
        tab.run_all()
        expect(tab.page.locator(".live-frame")).to_have_count(2)
        present(tab)
        arrives_at(tab.page, TITLE)
        yield tab


def is_black(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("L").getextrema() == (0, 0)


@pytest.mark.parametrize(
    "before, place, after, part",
    [
        (TITLE, SLIDERS, GAME, ".noUi-handle"),
        (TITLE, SLIDERS, GAME, ".widget-readout"),
        (SLIDERS, GAME, CODE, "select"),
        (SLIDERS, GAME, CODE, "button.mod-primary"),
        (GAME, CODE, END, ".cm-content"),
        (GAME, CODE, END, None),
    ],
)
def test_page_keys_turn_the_slide_and_change_nothing(talk, before, place, after, part):
    page = talk.page
    as_it_was = page.evaluate(VALUES), page.evaluate(CELLS)
    for key, next_place in ("PageDown", after), ("PageUp", before):
        slide = go_to(page, place)
        if part:
            slide.locator(part).first.focus()
            expect(slide.locator(part).first).to_be_focused()
        else:
            page.evaluate("document.activeElement.blur()")
        press(page, key)
        arrives_at(page, next_place)
    talk.wait_for_kernel()
    assert (page.evaluate(VALUES), page.evaluate(CELLS)) == as_it_was


def test_page_down_turns_the_slide_from_an_open_menu_and_closes_it(talk):
    page = talk.page
    values = page.evaluate(VALUES)
    go_to(page, GAME).locator("select").click()
    expect(page.locator("select:open")).to_have_count(1)
    press(page, "PageDown")
    arrives_at(page, CODE)
    expect(page.locator("select:open")).to_have_count(0)
    assert page.evaluate(VALUES) == values
    slide = go_to(page, GAME)
    slide.locator("select").click()
    slide.get_by_role("option", name="Consistent").click()
    expect(slide.locator(".live-frame p")).to_contain_text("Consistent")


def test_the_keys_work_after_a_button_that_disables_itself(talk):
    slide = go_to(talk.page, GAME)
    slide.locator("button.mod-primary").first.click()
    slide.locator("button", has_text="reset").click()
    expect(slide.locator("button", has_text="reset")).to_be_disabled()
    press(talk.page, "PageDown")
    arrives_at(talk.page, CODE)


def test_the_blank_keys_blank_the_screen_and_bring_it_back(talk):
    page = talk.page
    as_it_was = page.evaluate(VALUES), page.evaluate(CELLS)
    for place, part, key in [
        (SLIDERS, ".noUi-handle", "."),
        (SLIDERS, ".widget-readout", "b"),
        (GAME, "select", "b"),
        (GAME, "button.mod-primary", "B"),
    ]:
        go_to(page, place).locator(part).first.press(key)
        assert is_black(page)
        press(page, key)
        assert not is_black(page)
        arrives_at(page, place)
    assert (page.evaluate(VALUES), page.evaluate(CELLS)) == as_it_was
    for wake in (
        lambda: press(page, "PageDown"),
        lambda: press(page, "Escape"),
        lambda: page.mouse.click(640, 20),
        lambda: leave(page),
    ):
        press(page, "b")
        assert is_black(page)
        wake()
        assert not is_black(page)


def test_the_start_and_stop_button_neither_reloads_nor_leaves(talk):
    page = talk.page
    page.evaluate(WATCH_DEFAULTS)
    handle = go_to(page, SLIDERS).locator(".noUi-handle").first
    for key in "F5", "Shift+F5", "Escape":
        handle.press(key)
        assert page.evaluate("lastKey.defaultPrevented")
    press(page, "ArrowRight")  # Escape has taken the arrows from the slider
    arrives_at(page, GAME)
    for key in "Control+r", "F11":
        press(page, key)
        assert not page.evaluate("lastKey.defaultPrevented")


def test_tab_stays_on_the_slide_and_enter_presses_a_button_or_goes_on(talk):
    page = talk.page
    press(page, "Tab", "Enter")
    arrives_at(page, SLIDERS)
    handles = page.locator(".jp-deck-mod-visible .noUi-handle")
    for key, handle in ("Tab", 0), ("Tab", 1), ("Tab", 2), ("Tab", 0), ("Shift+Tab", 2):
        press(page, key)
        expect(handles.nth(handle)).to_be_focused()
    press(page, "Enter")
    arrives_at(page, GAME)
    undo = page.locator("button", has_text="undo")
    expect(undo).to_be_disabled()
    press(page, "Tab", "Enter")
    expect(undo).to_be_enabled()


def test_none_of_jupyterlab_s_keys_edits_the_chapter(talk):
    page = talk.page
    cells = page.evaluate(CELLS)
    bound = [key.replace("Ctrl", "Control").split() for key in page.evaluate(COMMAND_MODE_KEYS)]
    keys = ["+".join(part.lower() if len(part) == 1 else part for part in key) for key in bound]
    assert {"a", "x", "d", "1", "Shift+m"} <= set(keys)
    for place in CODE, END:
        for key in [*keys, "Shift+Enter", "Alt+Enter", "Control+x", "Control+v"]:
            go_to(page, place).press(key)  # JupyterLab's keys need the focus on the cell
            talk.wait_for_kernel()
            assert page.evaluate(CELLS) == cells, key


def test_code_on_a_slide_can_be_edited_and_run_and_the_slide_stays(talk):
    page = talk.page
    slide = go_to(page, CODE)
    others = page.evaluate(CELLS)
    del others[CODE]
    for number, run in enumerate(["Control+Enter", "Shift+Enter", "Alt+Enter"]):
        slide.locator(".cm-content").click()
        press(page, "Control+a")
        page.keyboard.type(f"b = {number}.5\nb * 2")
        press(page, "ArrowDown", "ArrowUp", "Control+Shift+-", "Control+Home", "ArrowUp", run)
        expect(slide.locator(".jp-OutputArea-output")).to_have_text(f"{2 * number + 1}.0")
    cells = page.evaluate(CELLS)
    assert cells.pop(CODE)[1] == "b = 2.5\nb * 2" and cells == others
    press(page, "ArrowRight")
    arrives_at(page, END)


def test_a_number_can_be_typed_beside_a_slider(talk):
    slide = go_to(talk.page, SLIDERS)
    slide.locator(".widget-readout").first.press("Control+a")
    talk.page.keyboard.type("0.3\n")
    expect(slide.locator(".live-frame p")).to_contain_text("The gap is positive")


def test_arrows_move_a_slider_and_a_click_on_the_picture_gives_them_back(talk):
    page = talk.page
    slide = go_to(page, SLIDERS)
    image = slide.locator(".live-frame img")
    before = image.get_attribute("src")
    shape = int(image.get_attribute("width")) / int(image.get_attribute("height"))
    slide.evaluate(WATCH_SIZES)
    slide.locator(".noUi-handle").first.press("ArrowRight")
    expect(image).not_to_have_attribute("src", before)
    expect(image).to_have_js_property("naturalWidth", 1640)
    small, sharp = page.evaluate("sizes")
    assert small == sharp and sharp[0] / sharp[1] == pytest.approx(shape, abs=0.01)
    arrives_at(page, SLIDERS)
    image.click()
    press(page, "ArrowRight")
    arrives_at(page, GAME)
    leave(page)
    expect(page.locator(".jp-Deck")).to_have_count(0)


def test_the_usual_keys_work_outside_a_deck(talk):
    page = talk.page
    page.evaluate(WATCH_DEFAULTS)
    go_to(page, END)
    leave(page)
    cells = page.locator(".jp-Notebook .jp-Cell")
    for key, count in ("b", END + 2), ("x", END + 1), ("Shift+Enter", END + 2):
        press(page, key)
        expect(cells).to_have_count(count)
    press(page, "F5")
    assert not page.evaluate("lastKey.defaultPrevented")


def test_an_administrator_s_shortcut_takes_no_key_away(browser, tmp_path, monkeypatch):
    application = shutil.copytree(get_app_dir(), tmp_path / "lab")
    shortcut = {"command": "notebook:run-all-cells", "keys": ["Alt R"], "selector": "body"}
    overrides = {"@jupyterlab/shortcuts-extension:shortcuts": {"shortcuts": [shortcut]}}
    (application / "settings").mkdir(exist_ok=True)
    (application / "settings/overrides.json").write_text(json.dumps(overrides))
    monkeypatch.setenv("JUPYTERLAB_DIR", str(application))
    with jupyterlab(browser) as lab, lab.open(write_talk(lab)) as tab:
        page = tab.page
        press(page, "Alt+r")
        expect(page.locator(".live-frame")).to_have_count(2)
        present(tab)
        for key, place in ("PageDown", SLIDERS), ("ArrowRight", GAME), ("PageUp", SLIDERS):
            press(page, key)
            arrives_at(page, place)
        leave(page)
        expect(page.locator(".jp-Deck")).to_have_count(0)


def test_a_notebook_of_the_first_release_gets_the_same_keys(lab):
    released = Path(__file__).parents[1] / "format_1/course/02-halving.ipynb"
    shutil.copy(released, lab.folder / "released.ipynb")
    with lab.open("released.ipynb") as tab:
        present(tab)
        press(tab.page, "b")
        assert is_black(tab.page)
        press(tab.page, "PageDown")
        arrives_at(tab.page, slides(released)[1])
