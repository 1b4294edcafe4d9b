import re
from pathlib import Path

import pytest

import gapviz
from tools.count import summary
from tools.notebooks import NOTEBOOKS
from tools.reference import picture_table

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}


def examples_in(page):
    return re.findall(r"```python\n(.*?)```", page, re.S)


RELEASED = examples_in((ROOT / "tests/format_2/manual.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_lead_somewhere(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some save a figure
    for example in examples_in(PAGES[path]):
        if not example.startswith("# gapviz/"):  # test_layout.py puts those in their files
            exec(example, {})
    without_code = re.sub(r"(?s)```.*?```|`[^`]+`", "", PAGES[path])
    for target in re.findall(r"\]\(([^)#:]+)[)#]", without_code):
        assert (path.parent / target).exists(), target


@pytest.mark.parametrize("example", RELEASED, ids=range(len(RELEASED)))
def test_an_example_of_the_last_release_runs_unchanged(example, tmp_path, monkeypatch):
    if any(example in examples_in(page) for page in PAGES.values()):
        pytest.skip("Today's manual has it too, and its examples are run.")
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "example", "__package__": "gapviz.chapters.c99_trial"}
    exec(example, variables)
    for value in variables.values():
        if callable(value) and hasattr(value, "draw"):  # a picture that the example defines
            value()


def test_the_readme_counts_the_theorems_and_lists_the_chapters():
    readme = PAGES[ROOT / "README.md"]
    assert summary() in readme
    assert [path.name for path in NOTEBOOKS if f"(notebooks/{path.name})" not in readme] == []


def test_every_public_name_is_in_the_reference():
    reference = PAGES[ROOT / "docs/reference.md"]
    library = set(gapviz.__all__) - dict(gapviz.chapters.pictures()).keys()
    assert [name for name in library if not re.search(rf"[`.]{name}\b", reference)] == []
    assert picture_table() in reference, "run make notebooks"
