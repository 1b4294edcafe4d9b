import re

import pytest
from playwright.sync_api import expect

from tools.notebooks import CHAPTERS, read

FLAWS = """root => {
  const flaws = [...root.querySelectorAll('mjx-merror, [data-mjx-error]')].map(e => e.textContent);
  root.querySelectorAll('details').forEach(folded => folded.open = true);
  for (const block of root.querySelectorAll('.jp-RenderedHTMLCommon')) {
    if (!block.offsetParent) continue;
    const prose = block.cloneNode(true);
    prose.querySelectorAll('mjx-container, pre, code, style').forEach(e => e.remove());
    flaws.push(...prose.textContent.match(/.{0,30}(\\$|\\\\[a-zA-Z(|]).{0,30}/g) ?? []);
    const edge = block.getBoundingClientRect().right + 1;
    for (const part of block.querySelectorAll('mjx-math, table'))
      if (part.getBoundingClientRect().right > edge)
        flaws.push('cut off: ' + block.innerText.slice(0, 200));
    for (const unknown of block.querySelectorAll('mjx-mtext[style*="red"]'))
      flaws.push(unknown.textContent);
  }
  return flaws;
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
        cell.get_by_role("button", name=button).click()
        expect(sentence).to_have_text(expected)


def test_a_slip_is_one_line_and_a_proof_has_its_look_in_any_notebook(lab):
    given = 'import gapviz as gv\ngiven = gv.Setting(numbers="x")'
    slip = 'given.prove("|x| >= 0")'
    proof = r'given.prove("abs(x)/3 \n >= x/3  # <b>$|x| < 1$ or | not, for $5")'
    with lab.open(lab.write("slips.ipynb", given, slip, proof)) as tab:
        tab.run("import gapviz")
        output = tab.run("|x| >= 0").locator(".jp-OutputArea-output")
        expect(output).to_have_text(
            "Step 0, `|x| >= 0`: write abs(z) for |z|, and norm(v) for the length of a vector."
        )
        table = tab.run("abs(x)/3").locator(".gapviz-proof table")
        expect(table.locator("mjx-container")).to_have_count(4)
        expect(table.locator("td").nth(8)).to_contain_text(re.compile(r"<b>.* or \| not, for \$5"))
        expect(table.locator("thead")).to_be_hidden()


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_reads_cleanly_and_every_slider_works(lab, path):
    stills = sum(
        "image/png" in out.get("data", {})
        for cell in read(path).cells
        for out in cell.get("outputs", [])
    )
    with lab.open(path.name) as tab:
        page = tab.page
        notebook = tab.page.locator(".jp-Notebook")
        pictures = page.locator(".jp-OutputArea img:visible")
        for stage in ("as stored", "after Run All"):
            expect(pictures).to_have_count(stills)
            expect(notebook).not_to_contain_text("$$", use_inner_text=True)
            page.wait_for_timeout(2000)
            assert notebook.evaluate(FLAWS) == [], stage
            if stage == "as stored":
                tab.run_all()
        expect(page.locator("[data-mime-type$='jupyter.stderr']")).to_have_count(0)

        for cell in page.locator(".jp-CodeCell:has(.live-frame)").all():
            image = cell.locator(".live-frame img")
            for handle in cell.locator(".noUi-handle").all():
                before = image.get_attribute("src")
                at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemax"
                )
                handle.press("ArrowLeft" if at_top else "ArrowRight")
                expect(image).not_to_have_attribute("src", before)
            if cell.get_by_role("button", name="undo").count():
                play_to_the_end(cell)
            expect(cell.get_by_role("alert")).to_have_count(0)
        expect(page.locator(".live-frame").first).to_be_attached()
