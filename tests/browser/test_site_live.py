"""Editing, running, stopping and keeping work on the site."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from gapcourse.progress import progress
from gapviz import margin_curves
from gapviz.learning.margins import gap_verdict
from tools.notebooks import CHAPTERS, LOOK_IT_UP, START
from tools.site.chapter_pages import described_cells, prepare

from ..notebooks.answers import tagged
from .site import PATIENCE, Cell, chapter, downloaded

RIGHT = 'def largest_rate(c):\n    return c / 4  # 学习率\n\n\ngv.grade("8.1", largest_rate)'
PYTHON_FILES = (
    "performance.getEntriesByType('resource').filter(entry => entry.name.includes('/python/'))"
)
# Every sentence that the status line shows from now on.
WATCH = """status => {
  window.said = [];
  new MutationObserver(() => said.push(status.textContent))
    .observe(status, {childList: true, subtree: true});
}"""


def test_python_loads_on_first_use_and_an_endless_loop_can_be_stopped(visit):
    page = visit(8)
    cell = Cell.having(page, 8, '"8.1"')
    waiting = Cell.having(page, 8, '"8.2"')
    assert page.evaluate(f"{PYTHON_FILES}.length") == 0 == len(page.workers)

    cell.status.evaluate(WATCH)
    cell.write("while True:\n    print('again')")
    cell.box.press("Shift+Enter")
    expect(cell.status).to_have_text("Running…", timeout=PATIENCE)
    assert any(message.startswith("Downloading Python: ") for message in page.evaluate("said"))
    waiting.button.click()
    expect(waiting.status).to_contain_text("Waiting")

    page.context.set_offline(True)  # what was downloaded is enough to start again
    cell.node.get_by_role("button", name="Stop").click()
    expect(cell.status).to_contain_text("Stopped")
    waiting.wait()
    expect(waiting.output).to_contain_text("8.2: not attempted. Replace")
    expect(cell.run(RIGHT)).to_contain_text("8.1: right")
    # WebAssembly reports no overflow, and a true line must not pass for a false one.
    expect(cell.run('gv.grade("8.4", {"line": 2, "z": 1e200})')).to_contain_text("Line 2 is true")


def test_a_failed_download_says_so_and_can_be_tried_again(visit):
    page = visit(START)
    cell = Cell.having(page, START, '"0.1"')
    page.route("**/python/checker*", lambda route: route.fulfill(status=503), times=1)
    cell.button.click()
    expect(cell.status).to_contain_text("could not be downloaded (the server answered 503)")
    expect(cell.run('print("<img src=x> $x$")')).to_have_text("<img src=x> $x$")
    link = r'gv.Setting(numbers="x").prove("x**2 >= 0 # <img src=x> $\\href{javascript:1}{a}$")'
    expect(cell.run(link).locator("mjx-container").first).to_be_visible()
    expect(cell.output.locator("img, a[href]")).to_have_count(0)


def test_a_mark_is_for_the_text_on_the_screen_and_a_lost_line_is_named(visit):
    cell = Cell.having(visit(START), START, '"0.1"')
    cell.write(right := cell.original.replace("...", "(A / B) ** 0.5"))
    cell.button.dblclick()
    cell.wait()
    expect(cell.output).to_contain_text("0.1: right")
    expect(cell.run(right.replace("def best_eta", "def best_eat"))).to_contain_text("NameError")
    expect(cell.note).to_contain_text("defined “best_eta”")
    cell.run(right.partition("gv.grade")[0])
    expect(cell.note).to_contain_text('must end with the call gv.grade("0.1"')


def test_a_broken_lemma_outdates_what_rests_on_it(visit):
    page = visit(8)
    lemma = Cell.having(page, 8, 'name="exploration"')
    split = Cell.having(page, 8, 'name="the split"')
    lemma.write(lemma.original.replace("(a[t] + gamma)*", "(a[t] - gamma)*"))
    expect(lemma.note).to_contain_text("for the earlier text")
    expect(split.note).to_contain_text("may be out of date")
    expect(Cell.having(page, 8, '"8.1"').note).to_be_empty()

    split.note.get_by_role("button", name="Check again").click()
    split.wait()
    expect(split.output).to_contain_text("? unknown")
    expect(split.note).to_contain_text("uses your changes to an earlier cell")
    expect(split.output.get_by_text("A step")).to_be_visible()
    expect(lemma.run().get_by_text("The game that breaks step 3")).to_be_visible()

    lemma.write("")
    expect(split.run()).to_contain_text("NameError")
    expect(split.note).to_contain_text("uses your changes to an earlier cell")
    lemma.node.get_by_role("button", name="Reset").click()
    expect(lemma.box).to_have_value(lemma.original)
    expect(lemma.output).not_to_contain_text("refuted")
    expect(split.note).to_contain_text("may be out of date")
    expect(split.run()).not_to_contain_text("unknown")


def test_work_survives_a_reload_is_in_the_notebook_and_can_be_reset(visit, tmp_path):
    page = visit(8)
    other_tab = visit(8)
    solved = Cell.having(page, 8, '"8.1"')
    unrun = Cell.having(page, 8, "picture = gv.Setting")
    solved.run(RIGHT)
    unrun.write(f"{unrun.original}  # mine")
    Cell.having(other_tab, 8, '"8.2"').write("from the other tab")
    expect(Cell.having(page, 8, '"8.2"').box).to_have_value("from the other tab")

    page.reload()
    expect(solved.box).to_have_value(RIGHT)
    expect(solved.output).to_contain_text("8.1: right")
    expect(unrun.box).to_be_visible()
    cells = downloaded(page, tmp_path).cells
    changed = [
        cell for cell, old in zip(cells, chapter(8).cells, strict=True) if cell.source != old.source
    ]
    assert [cell.source for cell in changed] == [
        f"{unrun.original}  # mine",
        RIGHT,
        "from the other tab",
    ]
    assert [cell.outputs for cell in cells if "picture.prove" in cell.source] == [[], []]
    assert "solved: 8.1 " in next(progress(tmp_path))

    page.get_by_role("button", name="Reset the chapter").first.click()
    expect(solved.output).to_contain_text("not attempted")
    page.reload()
    assert downloaded(page, tmp_path) == chapter(8)


def test_work_on_an_earlier_version_of_a_chapter_is_kept(visit, tmp_path):
    page = visit(START)
    cell = Cell.having(page, START, '"0.1"')
    only_run = Cell.having(page, START, '"0.2"')
    # Format 1 of the stored work.
    records = {
        cell.id: {"source": "mine", "original": "old"},
        only_run.id: {"source": "old", "original": "old"},
        "gone": {"source": "also mine", "original": "old"},
    }
    for name, record in records.items():
        item = [f"gapviz-1 /course/{START.stem} {name}", json.dumps(record)]
        page.evaluate("item => localStorage.setItem(...item)", item)
    page.reload()
    expect(cell.box).to_have_value("mine")
    expect(cell.note).to_contain_text("The course has changed this cell")
    expect(only_run.box).to_have_value(only_run.original)
    assert downloaded(page, tmp_path).cells[-1].source.endswith("\nalso mine")


def test_an_edit_of_the_proof_that_left_the_start_page_is_in_its_download(visit, tmp_path):
    page = visit(START)
    item = [
        f"gapviz-1 /course/{START.stem} 00-006",
        json.dumps({"source": "mine", "original": "old"}),
    ]
    page.evaluate("item => localStorage.setItem(...item)", item)
    page.reload()
    expect(page.locator(".page-note").first).to_contain_text("no longer on this page")
    assert downloaded(page, tmp_path).cells[-1].source.endswith("\nmine")
    expect(visit(LOOK_IT_UP).locator("#cell-00-006 button.main")).to_be_attached()


def test_a_browser_that_saves_nothing_says_so(visit, tmp_path):
    page = visit(START)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    (cell := Cell.having(page, START, '"0.1"')).write("mine")
    expect(cell.note).to_contain_text("did not save your work")
    assert "mine" in [cell.source for cell in downloaded(page, tmp_path).cells]


def test_the_editor_indents_and_does_not_trap_the_keyboard(visit):
    page = visit(START)
    (cell := Cell.having(page, START, '"0.1"')).write("")
    page.keyboard.type("def f():\nx = 1\n")
    page.keyboard.press("Tab")
    expect(cell.box).to_have_value("def f():\n    x = 1\n        ")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.button).to_be_focused()


def test_undo_changes_only_the_box_that_has_the_cursor(visit):
    page = visit(START)
    (first := Cell.having(page, START, '"0.1"')).write("mine")
    second = Cell.having(page, START, '"0.3"')
    for elsewhere in second.button, second.box:
        elsewhere.press("Control+z")
        expect(first.box).to_have_value("mine")
    first.box.press("Control+z")
    expect(first.box).to_have_value(first.original)


def explorers(which):
    """The id and the views of each K = 2 picture."""
    cells = described_cells(chapter(which))
    return [(cell["id"], cell["explorer"]["views"]) for cell in cells if cell["explorer"]]


@pytest.mark.parametrize("path", [CHAPTERS[0], CHAPTERS[8]], ids=lambda path: path.stem)
def test_a_view_is_a_button_that_needs_no_python(visit, path):
    page = visit(path)
    named = [(cell, views) for cell, views in explorers(path) if len(views) > 1]
    assert named
    for cell, views in named:
        explorer = page.locator(f".tag_id-{cell} .explorer")
        marked = explorer.get_by_role("button", pressed=True)
        expect(marked).to_have_text(views[0]["label"])
        pictures = set()
        for view in reversed(views):
            explorer.get_by_role("button", name=view["label"]).click()
            expect(marked).to_have_text(view["label"])
            expect(explorer.locator(".sentence")).to_have_text(view["picture"]["sentence"])
            readouts = explorer.locator(".readout").all_inner_texts()
            assert [*map(float, readouts)] == pytest.approx(view["values"], abs=0.005)
            pictures.add(explorer.locator(".panels").inner_html())
        assert len(pictures) == len(views)
    assert page.evaluate(f"{PYTHON_FILES}.length") == 0 == len(page.workers)


def test_a_view_that_is_chosen_while_python_draws_stays_on_show(visit):
    cell, views = next((cell, views) for cell, views in explorers(0) if len(views) > 1)
    page = visit(0)
    held = []
    page.route("**/python/course*", lambda route: held.append(route))
    explorer = page.locator(f".tag_id-{cell} .explorer")
    explorer.get_by_role("slider").last.fill("3.7")
    expect(explorer.get_by_role("button", pressed=True)).to_have_count(0)
    explorer.get_by_role("button", name=views[1]["label"]).click()
    expect(explorer).not_to_contain_class("behind")
    with page.expect_worker(timeout=PATIENCE):
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
    expect(explorer.locator(".status")).to_have_text("", timeout=PATIENCE)
    expect(explorer.locator(".sentence")).to_have_text(views[1]["picture"]["sentence"])


def test_a_served_page_invites_to_play_and_asks_for_answers(visit):
    prepare(notebook := chapter(0))
    page = visit(0)
    assert page.locator(".play:visible").count() == len(tagged(notebook, "play")) > 0
    expect(
        Cell.having(visit(START), START, '"0.1"').output.get_by_text("not attempted")
    ).to_be_visible()


def test_the_explorer_follows_its_three_sliders(visit):
    explorer = visit(8).locator(".explorer").first
    sliders = explorer.get_by_role("slider")
    _, (first, *_) = explorers(8)[0]
    assert [float(slider.input_value()) for slider in sliders.all()] == list(first["values"])
    for values in [*itertools.product((0, 0.5), (0, 1), (1, 4)), (0.125, 1, 1.9), (0.25, 1, 2)]:
        for slider, value in zip(sliders.all(), values, strict=True):
            slider.fill(str(value))
        expect(explorer).not_to_contain_class("behind", timeout=PATIENCE)
        expect(explorer.locator(".sentence")).to_have_text(gap_verdict(*values))
        # The dot at z = 0, measured against the zero-one loss, which falls from 1 to 0 there.
        one, zero, cost = (
            float(explorer.locator(f"circle.{marker}").get_attribute("cy"))
            for marker in ("zero_one.filled", "zero_one.open", "randomized.filled")
        )
        wanted = margin_curves([0], *values).randomized[0]
        assert (zero - cost) / (zero - one) == pytest.approx(wanted, abs=0.01)
