"""What a student's cell can reach. Each test sets up its own files and its own server."""

import socket
import uuid

import psutil
import pytest

from gapcourse import cli
from gapcourse.release import PACKAGE

from .submissions import marked_alone, right, table, write


@pytest.mark.parametrize("is_sandboxed", [True, False])
def test_only_the_option_puts_anything_in_reach(tmp_path, monkeypatch, is_sandboxed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # as python -m gapviz does
    monkeypatch.setenv("LECTURER_S_TOKEN", "secret")
    (thesis := tmp_path / "thesis.tex").touch()
    classmate = write(tmp_path / "submitted/Bo.ipynb", right("1.1"))
    with socket.create_server(("127.0.0.1", 0)) as server:
        # One to a student, so that each failure has its own note.
        careless = {
            "deletes": f"import os\nos.remove({str(thesis)!r})",
            "copies": f"open({str(classmate)!r}).close()",
            "connects": f"import socket\nsocket.create_connection({server.getsockname()}, 5)",
            "looks": "import os\nos.environ['LECTURER_S_TOKEN']",
            "lists": f"open({str(PACKAGE.parent / 'README.md')!r}).close()",
        }
        for name, cell in careless.items():
            write(tmp_path / f"submitted/{name}.ipynb", cell, right("1.4"))
        cli.main(["mark", "submitted", *([] if is_sandboxed else ["--no-sandbox"])])
    rows = table(tmp_path / "submitted/marks.csv")
    assert {name: "fails" in rows[name]["notes"] for name in careless} == dict.fromkeys(
        careless, is_sandboxed
    )
    assert thesis.exists() == is_sandboxed and {row["right"] for row in rows.values()} == {"1"}


def test_the_package_cannot_be_changed(tmp_path):
    opening = "open(gv.__file__, 'a').close()"  # which changes nothing, even where it works
    assert "Read-only file system" in marked_alone(tmp_path, opening, right("1.4"))["notes"]


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_a_process_that_a_cell_starts_ends_with_it(tmp_path, options):
    label = uuid.uuid4().hex
    sleeper = f"""import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)", "{label}"])"""
    assert marked_alone(tmp_path, sleeper, right("1.4"), options=options)["notes"] == ""
    processes = psutil.process_iter(["cmdline"])
    left = [process for process in processes if label in (process.info["cmdline"] or ())]
    assert psutil.wait_procs(left, timeout=20)[1] == []


@pytest.mark.parametrize(
    "program, cause",
    [
        (None, "apt install bubblewrap"),
        ("echo 'bwrap: No permissions' >&2; exit 1", "No permissions"),
    ],
)
def test_without_a_sandbox_nothing_runs(tmp_path, monkeypatch, capsys, program, cause):
    if program:
        (tmp_path / "bwrap").write_text(f"#!/bin/sh\n{program}")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    folder = tmp_path / "submitted"
    write(folder / "Ann.ipynb", f"open({str(folder / 'ran')!r}, 'w').close()", right("1.4"))
    with pytest.raises(SystemExit, match="1"):
        cli.main(["mark", str(folder)])
    said = capsys.readouterr().err
    assert cause in said and "--no-sandbox" in said and len(list(folder.iterdir())) == 1
    cli.main(["mark", str(folder), "--no-sandbox"])
    assert (folder / "ran").exists()
