import ast
import inspect
import os
import re
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import jedi
import nbformat
import pytest

import gapproof
import gapviz
from tools import reference
from tools.notebooks import CHAPTERS, METADATA, START, executed

ROOT = Path(__file__).parents[1]
OURS = ("gapproof", "gapviz", "gapcourse", "tools", "tests")
PLOTTING = ("matplotlib", "ipywidgets", "PIL")
HEAVY = {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "sympy"}


def imported_names(source, package):
    """The full name of all that is imported, also inside functions or as `gapproof.name`."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import():
                names |= {alias.name for alias in node.names}
            case ast.ImportFrom():
                module = resolve_name("." * node.level + (node.module or ""), package)
                names |= {f"{module}.{alias.name}" for alias in node.names}
            case ast.Attribute(value=ast.Name(id="gapproof")):
                names.add(f"gapproof.{node.attr}")
    return names


@cache
def imports_of(file):
    return imported_names((ROOT / file).read_bytes(), ".".join(file.parent.parts))


def imports_under(*folders):
    """Pairs of a file and a name that it imports."""
    files = [file.relative_to(ROOT) for folder in folders for file in (ROOT / folder).rglob("*.py")]
    assert files, f"There is no code in {folders}."
    return [(file.as_posix(), name) for file in sorted(files) for name in sorted(imports_of(file))]


def is_inside(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_relative_and_late_imports_are_resolved():
    source = "import gapproof\ndef f():\n    from ...showing import style\n    gapproof.kernel"
    found = imported_names(source, "gapviz.learning.games")
    assert found == {"gapproof", "gapproof.kernel", "gapviz.showing.style"}


@pytest.mark.parametrize(
    "folder, allowed",
    [
        ("gapcourse", ["gapcourse", "gapviz", "gapproof"]),
        ("gapviz", ["gapviz", "gapproof"]),
        ("gapviz/learning", ["gapviz.learning"]),
        ("gapproof", ["gapproof"]),
        ("gapproof/kernel", ["gapproof.kernel"]),
    ],
)
def test_imports_run_one_way(folder, allowed):
    against = [
        (file, name)
        for file, name in imports_under(folder)
        if is_inside(name, *OURS) and not is_inside(name, *allowed) and file != "gapviz/__main__.py"
    ]
    assert against == []


@pytest.mark.parametrize("folder", ["gapviz/learning", "gapproof"])
def test_the_learners_and_the_checker_draw_nothing(folder):
    assert [pair for pair in imports_under(folder) if is_inside(pair[1], *PLOTTING)] == []


def test_other_code_uses_only_the_checker_s_public_names():
    public = {"gapproof", *(f"gapproof.{name}" for name in [*gapproof.__all__, "__file__"])}
    fuzzers = ("tools/fuzz", "tools/playing.py")  # they test the checker's parts one by one
    private = [
        (file, name)
        for file, name in imports_under("gapviz", "gapcourse", "tools")
        if is_inside(name, "gapproof") and name not in public and not file.startswith(fuzzers)
    ]
    assert private == []


def test_the_checker_s_folders_follow_the_way_of_a_line():
    way = [
        "kernel",
        "errors",
        "syntax",
        "search",
        "counterexamples",
        "findings",
        "rendering",
        "proof",
        "checking",
    ]
    for place, part in enumerate(way[:-1]):
        later = [f"gapproof.{other}" for other in way[place + 1 :]]
        backwards = [
            (file, name)
            for file, name in imports_under("gapproof")
            if file.startswith((f"gapproof/{part}/", f"gapproof/{part}.py"))
            and is_inside(name, *later)
        ]
        # Pages name the types of what they lay out, for the type checker alone.
        layouts = {"gapproof/rendering/pages.py", "gapproof/rendering/short_proofs.py"}
        assert {file for file, _ in backwards} <= layouts, backwards


def test_the_checker_works_without_the_course(tmp_path):
    shutil.copytree(ROOT / "gapproof", tmp_path / "gapproof")
    program = """
import sys
sys.modules["gapviz"] = sys.modules["gapcourse"] = None
import gapproof

def squares():
    return dict(numbers="x", facts={"large": "x >= 2"})

lemma = gapproof.Setting(**squares()).prove("x**2 >= 4  # [large]", name="four", title="Lemma")

class Book(gapproof.Setting):
    results = {"four": lemma.entry | {"chapter": 3}}

cited = Book(**squares()).cite("four")
print(cited.status, gapproof.check("x**2 >= x").status, cited.heading)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed.strip() == "proved refuted From chapter 3."


def test_the_library_imports_no_chapter_by_name():
    chapters = [f"gapviz.chapters.{path.name}" for path in ROOT.glob("gapviz/chapters/c*_*")]
    by_name = [
        (file, name)
        for file, name in imports_under("gapviz", "gapcourse")
        if is_inside(name, *chapters) and not file.startswith("gapviz/chapters/")
    ]
    assert by_name == []


def test_each_chapter_has_its_folder():
    folders = sorted(path.parent.name for path in ROOT.glob("gapviz/chapters/*/exercises.py"))
    assert folders == [f"c{path.stem.replace('-', '_')}" for path in [START, *CHAPTERS]]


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


def test_the_stub_and_the_index_of_pictures_are_up_to_date():
    for path, code in reference.generated_code().items():
        assert path.read_text(encoding="utf-8") == code, "run python -m tools.reference"


def test_every_picture_of_a_chapter_is_a_public_name():
    for file in ROOT.glob("gapviz/chapters/c*/*.py"):
        module = import_module(f"gapviz.chapters.{file.parent.name}.{file.stem}")
        for name, value in vars(module).items():
            if inspect.isfunction(value) and hasattr(value, "draw"):
                assert name in gapviz.__all__ and getattr(gapviz, name) is value


def test_two_pictures_cannot_share_a_name(monkeypatch):
    monkeypatch.setattr(gapviz.chapters, "pictures", lambda: [("attack", "chapters.c99.pictures")])
    with pytest.raises(ValueError, match="showing.attack and chapters.c99.pictures define attack"):
        reference.stub()


def test_an_editor_sees_the_names_with_their_parameters_and_their_source():
    def editor(text):
        return jedi.Script(
            f"import gapviz as gv\n{text}",
            project=jedi.Project(ROOT),
            environment=jedi.InterpreterEnvironment(),
        )

    assert {name.name for name in editor("gv.").complete()} >= set(gapviz.__all__)
    for name in ("OGD", "gap_explorer"):
        real = inspect.unwrap(getattr(gapviz, name))
        (definition,) = editor(f"gv.{name}").goto(follow_imports=True)
        (signature,) = editor(f"gv.{name}(").get_signatures()
        assert definition.module_name == real.__module__
        assert definition.docstring(raw=True) == inspect.getdoc(real)
        assert [p.name for p in signature.params] == list(inspect.signature(real).parameters)


NOTHING_DRAWN = """hasattr(gapviz, "gap_explore")
with gapviz.showing.headless.skip_pictures():
    gapviz.gap_explorer()"""
EVERY_CHECK = """for module in gapviz.chapters.modules("exercises"):
    for number in module.CHECKS:
        gapviz.grade(number, lambda *given: 0)
gapviz.Setting(numbers="x").prove("x**2 >= 0")"""


@pytest.mark.parametrize(
    "code, needed",
    [
        (NOTHING_DRAWN, set()),
        ("gapviz.gap_explorer(); gapviz.perceptron_steps()", {"matplotlib", "ipywidgets"}),
        (EVERY_CHECK, set()),
    ],
    ids=["import, a misspelling and a skipped picture", "pictures", "proofs and checks"],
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
