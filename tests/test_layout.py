import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest

import gapviz
from tools.notebooks import CHAPTERS, METADATA, executed

ROOT = Path(__file__).parents[1]
SOURCE = sorted((ROOT / "gapviz").rglob("*.py"))
HEAVY = {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "sympy"}


def nodes(file, *kinds):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def imports(file):
    return "\n".join(map(ast.unparse, nodes(file, ast.Import, ast.ImportFrom)))


@pytest.mark.parametrize("part", ["learning", "proving"])
def test_imports_run_one_way(part):
    for file in (ROOT / "gapviz" / part).rglob("*.py"):
        outside = r"\." * len(file.relative_to(ROOT / "gapviz").parts)
        assert not re.search(rf"from {outside}|gapviz|matplotlib|ipywidgets|PIL", imports(file))


def test_no_file_imports_a_chapter_by_name():
    assert [file for file in SOURCE if re.search(r"\bc\d\d_", imports(file))] == []
    assert not re.search(r"\bc\d\d_", (ROOT / "gapviz/__init__.py").read_text(encoding="utf-8"))


def test_each_chapter_has_its_folder():
    folders = sorted(path.parent.name for path in ROOT.glob("gapviz/chapters/*/exercises.py"))
    assert folders == [f"c{path.stem.replace('-', '_')}" for path in CHAPTERS]


def test_a_line_makes_one_assignment():
    packed = [
        f"{file.name}:{node.lineno}"
        for file in SOURCE
        for node in nodes(file, ast.Assign)
        if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple)
    ]
    assert packed == []


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    for requirement in project["dependencies"]:
        assert f"\n{requirement.split('>')[0]}==" in pins


def test_public_names_can_be_listed_and_a_wrong_one_is_named():
    everything = {}
    exec("from gapviz import *", everything)
    assert {"Gaptron", "pinsker", "gap_explorer"} <= everything.keys() & set(dir(gapviz))
    with pytest.raises(AttributeError, match="no attribute 'gap_explore'"):
        _ = gapviz.gap_explore


EVERY_CHECK = """for module in gapviz.chapters.modules("exercises"):
    for number in module.CHECKS:
        gapviz.grade(number, lambda *given: 0)
gapviz.Setting(numbers="x").prove("x**2 >= 0")"""


@pytest.mark.parametrize(
    "code, needed",
    [
        ("", set()),
        ("gapviz.gap_explorer(); gapviz.perceptron_steps()", {"matplotlib", "ipywidgets"}),
        (EVERY_CHECK, {"sympy"}),
    ],
    ids=["import", "pictures", "proofs and checks"],
)
def test_only_what_is_needed_is_loaded(code, needed):
    program = f"import sys, gapviz\n{code}\nprint(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()[-1]
    assert HEAVY & set(loaded.split()) == needed


def test_the_manual_s_trial_chapter_needs_no_edit_to_the_library(tmp_path, monkeypatch):
    manual = (ROOT / "docs/adding-a-chapter.md").read_text(encoding="utf-8")
    shutil.copytree(ROOT / "gapviz", tmp_path / "gapviz")
    for name, code in re.findall(r"```python\n# (gapviz/\S+)\n(.*?)```", manual, re.S):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")
    sources = [
        "import gapviz as gv\ngv.trial_ramp()",
        'gv.grade("99.1", lambda eta: eta / 2)',
        'gv.grade("99.1", lambda eta: eta)',
        "from gapviz.showing.figures import figures\nlist(figures()[-1].files())",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    ran = executed(nbformat.v4.new_notebook(cells=cells, metadata=METADATA))
    picture, right, wrong, files = (cell.outputs[0].data for cell in ran.cells)
    assert "image/png" in picture and "99.1: right" in right["text/plain"]
    assert "not yet" in wrong["text/plain"] and files["text/plain"] == "['ramp.png', 'ramp.pdf']"
