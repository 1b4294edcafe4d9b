"""Have Chromium typeset the book's page, and print it with true page numbers."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pypdfium2
from playwright.sync_api import Error, Page

from ..lab import chromium

STATIC = Path(__file__).parent / "static"
MOST_PRINTS = 4


@contextmanager
def printer() -> Iterator[Page]:
    """An empty page that can draw Chinese, and that can reach no host."""
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium())
        except RuntimeError as missing:
            sys.exit(str(missing))
        except Error:
            sys.exit("Chromium did not start. Install it, or set CHROMIUM to its path.")
        page = browser.new_page(offline=True)
        if not page.evaluate((STATIC / "draws_chinese.js").read_text(encoding="utf-8")):
            sys.exit(
                "The glossary needs a Chinese font, and none is installed. "
                "Install Noto CJK (on Debian or Ubuntu, fonts-noto-cjk)."
            )
        yield page


def print_to_pdf(page: Page, html: Path) -> bytes:
    not_loaded = []
    page.on("requestfailed", lambda request: not_loaded.append(f"Not loaded: {request.url}"))
    page.goto(html.as_uri(), timeout=0)
    flaws = page.evaluate("typeset()") + page.evaluate("fit()") + not_loaded
    flaws += page.evaluate("brokenLinks()")
    if flaws:
        sys.exit("\n".join(["The book was not written, because of these flaws.", *flaws]))
    return _print_until_settled(page)


def _print_until_settled(page: Page) -> bytes:
    """Only a print tells where things fall, and writing that into the book could move them."""
    anchors = page.evaluate("anchors()")
    numbers = _page_numbers(page.pdf(prefer_css_page_size=True), anchors)
    for _ in range(MOST_PRINTS):
        page.evaluate("numbers => writePageNumbers(numbers)", numbers)
        # Chromium makes the bookmarks from the tags.
        pdf = page.pdf(prefer_css_page_size=True, tagged=True, outline=True)
        written = numbers
        numbers = _page_numbers(pdf, anchors)
        if numbers == written:
            return pdf
    sys.exit("The book was not written, because its page numbers change with every print.")


def _page_numbers(pdf: bytes, anchors: list[str]) -> dict[str, int]:
    numbers = {}
    with pypdfium2.PdfDocument(pdf) as document:
        for anchor in anchors:
            place = pypdfium2.raw.FPDF_GetNamedDestByName(document, anchor.encode())
            numbers[anchor] = pypdfium2.PdfDest(place, document).get_index() + 1
    return numbers
