"""Drive a real JupyterLab in Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from .notebooks import METADATA

SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
OPEN = "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }"
CLOSE = """async () => {
  await jupyterapp.commands.execute('deck:stop');
  for (const widget of [...jupyterapp.shell.widgets('main')]) if (widget.context) widget.dispose();
  await jupyterapp.serviceManager.sessions.shutdownAll();
}"""
expect.set_options(timeout=30_000)


@contextmanager
def chromium() -> Iterator[Browser]:
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        raise RuntimeError("Chromium was not found. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Tab:
    """One notebook, open in a 1280×720 window."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.wait_for_kernel()

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=90_000,
        )

    def command(self, name: str, **arguments: object) -> None:
        """Run a JupyterLab command, as its menu entry would, and wait until it is done."""
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def cell(self, text: str) -> Locator:
        """The first code cell whose source contains the text."""
        source = self.page.locator(".jp-InputArea-editor", has_text=text)
        return self.page.locator(".jp-CodeCell", has=source).first

    def run(self, text: str) -> Locator:
        self.cell(text).locator(".jp-InputArea-editor").click()
        self.command("notebook:run-cell")
        return self.cell(text)

    def reload(self) -> None:
        self.page.reload()
        self.wait_for_kernel()


@dataclass
class Lab:
    browser: Browser
    folder: Path
    url: str
    token: str

    def write(self, name: str, *sources: str) -> str:
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), self.folder / name)
        return name

    @cached_property
    def page(self) -> Page:
        """JupyterLab takes seconds to load, so one window serves one notebook after another."""
        page = self.browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"{self.url}/lab?token={self.token}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)", timeout=90_000)
        return page

    @contextmanager
    def open(self, name: str) -> Iterator[Tab]:
        self.page.evaluate(OPEN, name)
        try:
            yield Tab(self.page)
        finally:
            self.page.evaluate(CLOSE)

    def wait_until_it_answers(self, server: subprocess.Popen) -> bool:
        """False if the server has ended, or is silent for a minute."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 60
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), direct.open(f"{self.url}/api"):
                return True
            time.sleep(0.05)
        return False


@contextmanager
def jupyterlab(browser: Browser, settings: dict | None = None) -> Iterator[Lab]:
    """A private server, started as a reader starts it. It touches none of the user's own settings."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        folder = home / "course"
        for plugin, values in {**SETTINGS, **(settings or {})}.items():
            file = (
                home
                / "config/lab/user-settings"
                / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            )
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        port = free_port()
        lab = Lab(browser, folder, f"http://127.0.0.1:{port}", secrets.token_hex(16))
        private = {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "IPYTHONDIR": str(home / "ipython"),
            "JUPYTER_PREFER_ENV_PATH": "0",  # as in conda's base environment
            "JUPYTER_TOKEN": lab.token,
        }
        command = [sys.executable, "-m", "gapviz", "lab", str(folder)]
        command += ["--no-browser", "--expose-app-in-browser", f"--port={port}"]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(command, env=os.environ | private, stdout=log, stderr=log)
        try:
            if not lab.wait_until_it_answers(server):
                raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text()}")
            with lab.page:
                yield lab
        finally:
            server.terminate()
            server.wait()
