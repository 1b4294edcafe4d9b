"""The site, opened as files."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tools.notebooks import CHAPTERS, NOTEBOOKS, read
from tools.site.building import MANUAL

from ..notebooks.answers import tagged
from . import flaws
from .site import SETTLED

POOR_PICTURES = """images => images
  .filter(image => !image.naturalWidth || image.alt.split(' ').length < 5)
  .map(image => image.alt)"""


@pytest.fixture
def page(browser, site):
    """Opens files with no server and no network. Afterwards, nothing may have been missed."""
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        page = context.new_page()
        missed = []
        inside = (site.as_uri(), "data:", "blob:")
        page.on(
            "request", lambda request: request.url.startswith(inside) or missed.append(request.url)
        )
        page.on("requestfailed", lambda request: missed.append(request.url))
        page.on("pageerror", lambda error: missed.append(str(error)))
        yield page
    assert missed == []


@pytest.mark.parametrize("name", ["index", *(path.stem for path in NOTEBOOKS), *MANUAL])
def test_a_page_is_whole_without_a_network(site, page, name):
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate(SETTLED)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/site-{Path(name).name}.png", full_page=True)
    article = page.locator("article.bd-article")
    for notebook in (read(path) for path in NOTEBOOKS if path.stem == name):
        outputs = [
            out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])
        ]
        expect(article.locator("img")).to_have_count(sum("image/png" in out for out in outputs))
        captions = [
            out["text/plain"] for out in outputs if "still-sentence" in out.get("text/html", "")
        ]
        expect(article.locator("figure:has(img) .still-sentence")).to_contain_text(captions)
        if "gapviz-proof" in str(outputs):
            checked = article.locator(":is(.gapviz-write-up, .gapviz-proof) mjx-container:visible")
            expect(checked.first).to_be_visible()
        if tagged(notebook, "solution"):
            expect(article.locator("summary", has_text="Solution").first).to_be_visible()
        expect(article.locator("details[open]:not(.gapviz-failing)")).to_have_count(0)
        expect(article.locator("textarea, .controls")).to_have_count(0)
        impossible = re.compile(r"Try it live|not attempted|[Rr]un the (next|cell)")
        expect(article).not_to_contain_text(impossible, use_inner_text=True)
    assert article.evaluate(flaws.TYPESETTING) == []
    assert article.locator("img").evaluate_all(POOR_PICTURES) == []
    for link in map(urlsplit, page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")):
        if link.scheme == "file":
            target = Path(url2pathname(link.path)).read_bytes()
            assert not link.fragment or f'id="{unquote(link.fragment)}"'.encode() in target, link


def test_the_front_page_leads_to_the_tour_and_lists_every_notebook(site, page):
    page.goto((site / "index.html").as_uri())
    links = page.locator(".bd-article a.internal")
    expect(links.first).to_have_attribute("href", f"{CHAPTERS[0].stem}.html")
    listed = page.locator(".bd-article .toctree-wrapper").first.locator("a").all()
    assert [link.get_attribute("href") for link in listed] == [
        f"{path.stem}.html" for path in NOTEBOOKS
    ]
