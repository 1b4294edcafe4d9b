import re

import pytest
from playwright.sync_api import expect

from tools.notebooks import CHAPTERS, LOOK_IT_UP, NOTEBOOKS, read

from . import deck, flaws

EVERY_BLOCK = (
    f"root => [...root.querySelectorAll('.jp-RenderedHTMLCommon')].flatMap({flaws.TYPESETTING})"
)
# JupyterLab lays out only the cells near the screen.
LAY_OUT_ALL = """notebook => {
  window.laidOut = notebook.appendChild(document.createElement('style'));
  laidOut.textContent = '.jp-Cell { content-visibility: visible !important }';
}"""


def play_to_the_end(cell):
    sentence = cell.locator(".live-frame p")
    moves = cell.locator("button.mod-primary")
    said = [sentence.inner_text()]
    while "The game is over" not in said[-1]:
        assert len(said) < 50
        moves.nth(len(said) % 2).click()
        expect(sentence).not_to_have_text(said[-1])
        said.append(sentence.inner_text())
    expect(moves.first).to_be_disabled()
    for button, expected in (("undo", said[-2]), ("reset", said[0])):
        cell.locator("button", has_text=button).click()
        expect(sentence).to_have_text(expected)


def test_an_input_error_is_one_line_and_a_proof_has_its_style_in_any_notebook(lab):
    given = 'import gapviz as gv\ngiven = gv.Setting(numbers="x")'
    mistyped = 'given.prove("|x| >= 0")'
    proof = r'given.prove("abs(x)/3 \n >= x/3  # <b>$|x| < 1$ or | not, for $5")'
    with lab.open(lab.write("errors.ipynb", given, mistyped, proof)) as tab:
        tab.run("import gapviz")
        output = tab.run("|x| >= 0").locator(".jp-OutputArea-output")
        expect(output).to_have_text(
            "Step 0, `|x| >= 0`: write abs(z) for |z|, and norm(v) for the length of a vector."
        )
        table = tab.run("abs(x)/3").locator(".gapviz-proof table")
        expect(table.locator("mjx-container")).to_have_count(4)
        expect(table.locator("td").nth(8)).to_contain_text(re.compile(r"<b>.* or \| not, for \$5"))
        expect(table.locator("thead")).to_be_hidden()


def test_a_fold_opens_at_a_click_and_by_itself_when_a_hidden_lemma_fails(lab):
    proof = """import gapviz as gv
given = gv.Setting(numbers="x")
given.prove("x**2 >= {}", name="hidden")
given.prove("x**2 + 1 >= 1", name="shown")
given.write_up("(1) [shown]")"""
    with lab.open(lab.write("folds.ipynb", proof.format("0"), proof.format("x"))) as tab:
        holds = tab.run("x**2 >= 0").locator(".gapviz-write-up")
        expect(holds.locator("mjx-container").first).to_be_visible()
        expect(holds.get_by_text("Hidden.")).to_be_hidden()
        holds.get_by_text("checked in 2 steps").click()
        expect(holds.get_by_text("Hidden.")).to_be_visible()
        fails = tab.run("x**2 >= x").locator(".gapviz-write-up")
        expect(fails.get_by_text("✗ refuted")).to_be_visible()
        expect(fails.get_by_text("Shown.")).to_be_hidden()


def pictures_in(cell, is_live):
    """One live picture stands for the stills of all its views."""
    shown = [out.get("data", {}) for out in cell.get("outputs", [])]
    views = sum(
        bool(re.search("still-sentence[^>]*><b>", data.get("text/html", ""))) for data in shown
    )
    stills = sum("image/png" in data for data in shown)
    return stills - views + 1 if is_live and views else stills


def reads_cleanly(page, path, is_live):
    cells = read(path).cells
    shown = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
    texts = sum(cell.cell_type == "markdown" for cell in cells) + sum(
        "text/markdown" in data for data in shown
    )
    notebook = page.locator(".jp-Notebook")
    expect(notebook.locator(".jp-RenderedMarkdown:not(:empty)")).to_have_count(texts)
    expect(page.locator(".jp-OutputArea img:visible")).to_have_count(
        sum(pictures_in(cell, is_live) for cell in cells)
    )
    expect(notebook).not_to_contain_text("$$", use_inner_text=True)
    assert flaws.once_settled(notebook, EVERY_BLOCK, seconds=60) == []
    assert notebook.evaluate(deck.BREAKS) == []


def every_control_works(cell):
    image = cell.locator(".live-frame img")
    for handle in cell.locator(".noUi-handle").all():
        before = image.get_attribute("src")
        at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_top else "ArrowRight")
        expect(image).not_to_have_attribute("src", before)
        expect(image).to_have_js_property("naturalWidth", 1640)  # sharp again, at rest
        assert image.get_attribute("src") != before
    if cell.locator("button", has_text="undo").count():
        play_to_the_end(cell)
    expect(cell.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_reads_cleanly_its_controls_work_and_each_slide_fits(lab, path):
    with lab.open(path.name) as tab:
        page = tab.page
        page.locator(".jp-Notebook").evaluate(LAY_OUT_ALL)
        reads_cleanly(page, path, is_live=False)
        tab.run_all()
        reads_cleanly(page, path, is_live=True)
        expect(page.locator("[data-mime-type$='jupyter.stderr']")).to_have_count(0)
        if path != LOOK_IT_UP:
            expect(page.locator(".live-frame").first).to_be_attached()

        # Playwright's own selectors would search the whole chapter at every step.
        for cell in page.locator(
            "xpath=//*[@class='live-frame']/ancestor::*[contains(@class, 'jp-CodeCell')]"
        ).all():
            every_control_works(cell)
        page.evaluate("laidOut.remove()")
        if path in CHAPTERS:
            assert deck.walk_every_slide(tab, path) == {}
