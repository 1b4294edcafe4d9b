"""Install as a student would: into a clean environment, far from the checkout."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from pathlib import Path

import pytest

from tools.notebooks import CHAPTERS

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.long


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wait_until_listening(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they stand now, committed or not, with the litter that using them leaves."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test", cwd=folder)
    (folder / "notebooks/.ipynb_checkpoints").mkdir()
    for litter in (".ipynb_checkpoints/01-cover-checkpoint.ipynb", "Untitled.ipynb"):
        (folder / "notebooks" / litter).write_text("{}")
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", ".", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def test_the_wheel_has_the_chapters_and_not_the_homework_solutions(wheel):
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert sorted(name for name in files if name.endswith(".ipynb")) == [
        f"gapviz/course/{path.name}" for path in CHAPTERS
    ]
    assert b"*Marking.*" in (ROOT / "docs/solutions.md").read_bytes()
    assert not [name for name, content in files.items() if b"*Marking.*" in content]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_install_serves_the_course_runs_chapter_8_and_draws_the_figures(
    tmp_path, monkeypatch, repository, wheel, source
):
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    programs = tmp_path / "env/bin"
    pins = re.findall(r"^\S+==.*", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.M)
    (tmp_path / "pins.txt").write_text("\n".join(pins))
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    package = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    run(programs / "pip", "install", "--no-compile", "-c", "pins.txt", package, cwd=tmp_path)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [programs / "gapviz", "lab", "course", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(m[0] for line in server.stderr if (m := re.search(r"http://127\S+", line)))
            assert re.search(r"/lab/tree/00-start.ipynb\?token=\w{20}", url)
            wait_until_listening(port)  # the address is printed a moment before
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            listing = json.load(direct.open(url.replace("lab/tree/00-start.ipynb", "api/contents")))
            assert sorted(f["name"] for f in listing["content"]) == [p.name for p in CHAPTERS]
            keys = "lab/api/settings/@jupyterlab/shortcuts-extension:shortcuts"
            assert (
                b"deck:forward" in direct.open(url.replace("lab/tree/00-start.ipynb", keys)).read()
            )
        finally:
            server.terminate()
    assert not list((tmp_path / "JUPYTER_CONFIG_DIR").rglob("*.jupyterlab-settings"))

    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    run(programs / "jupyter", "execute", "--inplace", "course/08-surrogate-gap.ipynb", cwd=tmp_path)
    assert "widget-view" in (tmp_path / "course/08-surrogate-gap.ipynb").read_text(encoding="utf-8")
    run(programs / "gapviz", "figures", cwd=tmp_path)
    assert (tmp_path / "figures/surrogate-gap.pdf").read_bytes().startswith(b"%PDF")
