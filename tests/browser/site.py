"""Use the live site, as a reader does."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tools.notebooks import CHAPTERS, read

SETTLED = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"
PATIENCE = 300_000  # milliseconds, for Python on a busy machine
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def _path(which):
    """A notebook is given by its path, or by its chapter's number."""
    return CHAPTERS[which] if isinstance(which, int) else which


def chapter(which):
    return read(_path(which))


@contextmanager
def visitor(browser, address, **device):
    """Yields a function that opens a page. Afterwards, no other host may have been asked."""
    with browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | device) as context:
        strays = []
        ours = (address, "data:", "blob:")
        context.on(
            "request", lambda request: request.url.startswith(ours) or strays.append(request.url)
        )
        context.on("weberror", lambda event: strays.append(str(event.error)))

        def visit(name):
            page = context.new_page()
            page.on("dialog", lambda dialog: dialog.accept())
            is_chapter = isinstance(name, int | Path)
            page.goto(address + (f"{_path(name).stem}.html" if is_chapter else name))
            page.evaluate(SETTLED)
            if is_chapter and address.startswith("http"):
                page.get_by_role("button", name="Reset the chapter").first.wait_for()
            return page

        yield visit
    assert strays == []


def downloaded(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").first.click()
    shutil.copy(download.value.path(), file := folder / download.value.suggested_filename)
    nbformat.validate(notebook := nbformat.read(file, 4))
    return notebook


class Cell:
    def __init__(self, page, cell):
        self.id = cell.id
        self.original = cell.source
        self.node = page.locator(f"#cell-{cell.id}")
        self.box = self.node.locator("textarea")
        self.output = self.node.locator(".cell_output")
        self.status = self.node.locator(".status")
        self.note = self.node.locator(".cell-note")
        self.button = self.node.locator("button.main")

    @classmethod
    def having(cls, page, which, text):
        cells = (cell for cell in chapter(which).cells if cell.cell_type == "code")
        return cls(page, next(cell for cell in cells if text in cell.source))

    def unfold(self):
        self.node.evaluate("cell => cell.querySelector('details')?.setAttribute('open', '')")

    def write(self, source):
        self.unfold()
        self.box.fill(source)

    def wait(self):
        expect(self.button).to_be_enabled(timeout=PATIENCE)

    def run(self, source=None):
        if source is not None:
            self.write(source)
        self.unfold()
        self.button.click()
        self.wait()
        expect(self.status).to_have_text("Done.")
        return self.output

    def saved_outputs(self):
        records = self.node.evaluate("() => ({...localStorage})")
        (record,) = (record for key, record in records.items() if key.endswith(f" {self.id}"))
        return json.loads(record)["result"]["outputs"]
