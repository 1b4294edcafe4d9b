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

import nbformat
import pytest

from tools.notebooks import CHAPTERS, NOTEBOOKS, read

ROOT = Path(__file__).parents[1]
DECK = "gapcourse/deck"
pytestmark = [pytest.mark.long, pytest.mark.xdist_group("install")]


def run(*command, cwd, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def commit(folder, path):
    run("git", "add", path, cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test", cwd=folder)


def wait_until_listening(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@pytest.fixture(autouse=True, scope="module")
def no_way_to_the_checkout():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        yield


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files as they stand now, committed or not, with the litter that using them leaves."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():  # it may have been deleted
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    commit(folder, ".")
    (folder / "notebooks/.ipynb_checkpoints").mkdir()
    for litter in (".ipynb_checkpoints/01-cover-checkpoint.ipynb", "Untitled.ipynb"):
        (folder / "notebooks" / litter).write_text("{}")
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", ".", cwd=repository)
    return next(repository.glob("dist/*.whl"))


def test_the_wheel_has_the_chapters_and_three_typed_packages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        files = archive.namelist()
    assert sorted(name for name in files if name.endswith(".ipynb")) == [
        f"gapcourse/course/{path.name}" for path in NOTEBOOKS
    ]
    markers = {f"{package}/py.typed" for package in ("gapproof", "gapviz", "gapcourse")}
    assert {*markers, "gapviz/__init__.pyi"} <= set(files)


@pytest.fixture(scope="module")
def programs(tmp_path_factory, repository):
    """The bin folder of a clean environment, which has only what gapviz asks for."""
    folder = tmp_path_factory.mktemp("student")
    pins = re.findall(r"^\S+==.*", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.M)
    (folder / "pins.txt").write_text("\n".join(pins))
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    address = f"git+{repository.as_uri()}"
    run(folder / "env/bin/pip", "install", "--no-compile", "-c", "pins.txt", address, cwd=folder)
    return folder / "env/bin"


def test_the_wheel_installs_the_same_files_as_git(programs, wheel, tmp_path):
    """So what the next test shows of one holds for the other."""

    def installed():
        files = (
            file
            for file in programs.parent.rglob("*")
            if "gapviz" in str(file.relative_to(programs.parent))
        )
        skipped = ("direct_url.json", "RECORD")  # these say where it came from
        return {
            file: file.read_bytes()
            for file in files
            if file.is_file() and file.name not in skipped and file.suffix != ".pyc"
        }

    from_git = installed()
    run(
        programs / "pip",
        "install",
        "--no-compile",
        "--force-reinstall",
        "--no-deps",
        wheel,
        cwd=tmp_path,
    )
    assert installed() == from_git and programs / "gapviz" in from_git


def test_a_clean_install_serves_the_course_runs_chapter_8_and_draws_the_figures(
    tmp_path, monkeypatch, programs
):
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path / name))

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
            assert sorted(f["name"] for f in listing["content"]) == [p.name for p in NOTEBOOKS]
            assert b'"gapviz-deck"' in direct.open(url).read()
            for file in (ROOT / DECK).iterdir():
                address = f"lab/extensions/gapviz-deck/{file.name}"
                served = direct.open(url.replace("lab/tree/00-start.ipynb", address))
                assert served.read() == file.read_bytes()
                assert served.headers["Cache-Control"] == "no-cache"  # or an upgrade is missed
        finally:
            server.terminate()
    assert not list((tmp_path / "JUPYTER_CONFIG_DIR").rglob("*.jupyterlab-settings"))

    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    run(programs / "jupyter", "execute", "--inplace", "course/08-surrogate-gap.ipynb", cwd=tmp_path)
    assert "widget-view" in (tmp_path / "course/08-surrogate-gap.ipynb").read_text(encoding="utf-8")
    run(programs / "gapviz", "figures", cwd=tmp_path)
    assert (tmp_path / "figures/surrogate-gap.pdf").read_bytes().startswith(b"%PDF")


@pytest.fixture(scope="module")
def newer(tmp_path_factory, repository):
    """A clone with what is installed. Each test commits one change to it, and upgrades to that."""
    folder = tmp_path_factory.mktemp("newer")
    run("git", "clone", repository, ".", cwd=folder)
    return folder


def upgrade(programs, newer, changed):
    commit(newer, changed)
    address = f"git+{newer.as_uri()}"
    run(programs / "pip", "install", "--no-compile", "-U", address, cwd=programs)


def test_pip_upgrades_from_git_and_the_correction_reaches_the_student(tmp_path, newer, programs):
    copy = "import gapcourse.folder, pathlib; gapcourse.folder.copy_course(pathlib.Path('course'))"
    run(programs / "python", "-c", copy, cwd=tmp_path)
    before = run(programs / "python", "-m", "gapviz", "--version", cwd=tmp_path)
    chapter = read(CHAPTERS[1])
    chapter.cells[0].source += " A correction."
    nbformat.write(chapter, newer / "notebooks" / CHAPTERS[1].name)
    upgrade(programs, newer, "notebooks")
    after = run(programs / "gapviz", "--version", cwd=tmp_path)
    assert after != before and after.split()[1] in run(
        programs / "pip", "show", "gapviz", cwd=tmp_path
    )
    run(programs / "python", "-c", copy, cwd=tmp_path)
    assert read(tmp_path / "course" / CHAPTERS[1].name) == chapter


@pytest.mark.parametrize("name", ["deck.js", "deck.css", "proofs.css"])
def test_pip_upgrades_from_git_when_only_the_deck_has_changed(newer, programs, name):
    (newer / DECK / name).write_text("/* corrected */")
    upgrade(programs, newer, DECK)
    installed = programs.parent / "share/jupyter/labextensions/gapviz-deck" / name
    assert installed.read_text() == "/* corrected */"


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    run("localedef", "-i", "zh_CN", "-f", "GBK", "./zh_CN.GBK", cwd=folder)
    return lambda name: {"LOCPATH": str(folder), "LC_ALL": name}


@pytest.mark.parametrize(
    "name, installed_under",
    [
        ("课程".encode(), "C"),
        ("新建文件夹".encode(), "C.UTF-8"),
        ("课程".encode("gbk"), "zh_CN.GBK"),
    ],
)
def test_an_editable_install_works_in_a_chinese_folder(
    tmp_path, repository, locales, name, installed_under
):
    folder = tmp_path / os.fsdecode(name)
    python = folder / ".venv/bin/python"
    run("git", "clone", repository, folder, cwd=tmp_path)
    for command in (
        ["venv", "--without-pip", ".venv"],
        ["pip", "--python", python, "install", "--no-deps", "-e", "."],
    ):
        run(sys.executable, "-m", *command, cwd=folder, **locales(installed_under))
    for locale, encoding in (("C", "ANSI_X3.4-1968"), ("zh_CN.GBK", "GBK")):
        ask = lambda *question, locale=locale: run(
            python, *question, cwd=tmp_path, **locales(locale)
        )
        assert ask("-c", "import locale; print(locale.getencoding())") == f"{encoding}\n"
        assert ask("-m", "gapviz", "--version").startswith("gapviz 0.3")
