import shutil

import pytest

from gapcourse import cli
from gapcourse.cells.exercises import whole_notebooks
from tools.notebooks import CHAPTERS, START, executed, read

from .submissions import OWN_CHECK, OWN_SOLUTION, right, write


def test_progress_is_read_from_saved_notebooks(tmp_path, capsys):
    for path in (START, CHAPTERS[1]):
        shutil.copy(path, tmp_path)
    wrong = right("1.4").replace("0.5", "1")
    printed = right("1.1").replace("gv.grade", "print(gv.grade") + ")"
    file = write(
        tmp_path / "01-cover.new.ipynb",
        OWN_CHECK,
        "import numpy as np",
        printed,
        wrong,
        OWN_SOLUTION,
    )
    write(file, *executed(read(file)).cells, right("1.5"))
    (tmp_path / "damaged.ipynb").write_text("{")
    cli.main(["progress", str(tmp_path)])
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()] == [
        "Left out: damaged.ipynb is not a notebook.",
        "00-start 0 of 3 to do: 0.1 0.2 0.3",
        "01-cover 1 of 6 solved: 1.1 not yet: 1.4 to do: 1.2 1.3 1.5 1.6",
        "your lecturer's 1 of 1 solved: W1",
        "Solved: 2 of 10, as the notebooks were last run and saved.",
    ]


@pytest.mark.parametrize("name", ["01-cover (1).ipynb", "01-cover.ipynb.json"])
@pytest.mark.parametrize("by_its_folder", [False, True])
def test_a_downloaded_file_is_read(tmp_path, capsys, name, by_its_folder):
    file = shutil.copy(CHAPTERS[1], tmp_path / name)
    cli.main(["progress", str(tmp_path if by_its_folder else file)])
    assert "Solved: 0 of 6" in capsys.readouterr().out


def test_a_missing_folder_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["progress"])
    assert "no notebooks in gapviz-course" in capsys.readouterr().err


def test_the_start_page_and_the_tour_each_have_their_own_exercises():
    assert whole_notebooks(["0.2"]) == dict.fromkeys(["0.1", "0.2", "0.3"], "00-start")
    assert whole_notebooks(["0.6"]) == dict.fromkeys(["0.4", "0.5", "0.6"], "00-tour")
