"""Headings, the size of code, and where formulas break."""

import pytest
from playwright.sync_api import expect

from tools.notebooks import executed

from . import flaws
from .deck import BREAKS, code, go_to, leave, notebook_of, present, text, write

TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
AT_EVERY_WIDTH = f"""paragraph => {{
  const found = new Set(), heights = new Set();
  for (let width = 200; width < 700; width += 3) {{
    paragraph.style.width = width + 'px';
    ({BREAKS})(paragraph).forEach(flaw => found.add(flaw));
    const edge = paragraph.getBoundingClientRect().right + 14;  // a sign may hang into the margin
    for (const sign of paragraph.querySelectorAll('mjx-c'))
      if (sign.getBoundingClientRect().right > edge) found.add('sticks out');
    heights.add(paragraph.offsetHeight);
  }}
  return [[...found], heights.size];
}}"""
FORMULAS = [
    r"$\frac\eta2\,\|g\|^2 + 2\cdot 3^t\,x - \eta\,(1-a)\,M \le \|w-u\|^2 + \ln(1+x) + a\times b$",
    r"$\displaystyle \frac{\eta}{2}\,\left\Vert g\right\Vert^2+\mathbf 1[a\le b]\,c = \bigl(a+b\bigr)^2-c$",
    r"a few words ($x_t$, say), and then a few more words in brackets ($a+b=c$), and the end",
    r"$2\,(a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q)$",  # too long for the narrow lines
]


def settled(page, place):
    slide = go_to(page, place)
    page.evaluate(TWO_FRAMES)
    assert flaws.once_settled(slide, flaws.SLIDE, seconds=5) == []
    return slide


def test_a_slide_without_a_heading_gets_that_of_its_section(lab):
    notebook = notebook_of(
        text("# A talk"),
        text("Before any section."),
        text("## Early\n\n### Is it $\\eta$?\n\n```python\n# a comment\n```", "skip"),
        text("In a section."),
        text("## Its own\n\nWords."),
        text('<p style="height: 670px; margin: 0">A slide that is nearly full.</p>'),
    )
    with lab.open(write(lab, "headings.ipynb", notebook)) as tab:
        page = tab.page
        present(tab)
        heading = page.locator(".gapviz-heading")
        for place, words in (1, "A talk"), (5, "Its own"), (3, "Is it"):
            settled(page, place)
            expect(heading).to_contain_text(words)
        expect(heading.locator("mjx-container")).to_be_visible()
        settled(page, 4)
        expect(heading).to_have_count(0)
        settled(page, 3)
        leave(page)
        expect(heading).to_have_count(0)


def test_code_and_printed_output_grow_until_a_line_or_the_slide_is_full(lab):
    listing = "from IPython.display import Markdown\nMarkdown('```python\\n{}\\n```')"
    cases = [
        (code("print(6 * 7)", tags=["show-code"]), ".cm-line", 30, 30),
        (code("print(6 * 7)"), "pre", 30, 30),
        (code(listing.format("x = 1")), "pre code", 30, 30),
        (code(listing.format("wide " * 14)), "pre code", 20, 29),
        (code(f"x = '{'wide' * 17}'", tags=["show-code"]), ".cm-line", 20, 29),
        (code("print('wide ' * 14)"), "pre", 23, 29),
        (code("print('tall\\n' * 19)"), "pre", 23, 29),
    ]
    notebook = executed(notebook_of(text("# Code"), *(cell for cell, *_ in cases)))
    with lab.open(write(lab, "code.ipynb", notebook)) as tab:
        present(tab)
        for place, (cell, selector, smallest, largest) in enumerate(cases, 1):
            part = settled(tab.page, place).locator(selector).first
            size = part.evaluate("part => parseFloat(getComputedStyle(part).fontSize)")
            assert smallest <= size <= largest, cell.source
            if "wide" in cell.source:
                assert part.bounding_box()["height"] < 2 * size, "it wraps"


@pytest.mark.parametrize("formula", FORMULAS, ids=["prose", "proof", "brackets", "too long"])
def test_a_formula_breaks_only_between_terms_unless_a_term_cannot_fit(lab, formula):
    with lab.open(write(lab, "formula.ipynb", notebook_of(text(f"So {formula} holds.")))) as tab:
        paragraph = tab.page.locator(".jp-Notebook p:has(mjx-container)")
        expect(paragraph).to_be_visible()
        tab.page.evaluate("document.fonts.ready")
        found, heights = paragraph.evaluate(AT_EVERY_WIDTH)
        assert found == [] and heights > 1
