"""Run the notebooks and store their outputs reproducibly: python -m tools.notebooks [FILE ...]

This also writes what the package takes from them: the exercises' givens, and the index of results.
"""

import argparse
import ast
import base64
import copy
import json
import re
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from gapcourse import release
from gapcourse.cells.reading import code_cells, exercises_in
from gapviz.chapters.givens import GIVENS
from gapviz.proofs import INDEX
from gapviz.showing.live import WHEN_KERNEL_IS_GONE

from .pictures import same_png
from .slides import SLIDE_STYLES

NOTEBOOKS = release.notebook_files()
START = release.COURSE / release.START
LOOK_IT_UP = release.COURSE / release.LOOK_IT_UP
# By number. The tour is chapter 0.
CHAPTERS = [path for path in NOTEBOOKS if path not in (START, LOOK_IT_UP)]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    "@deathbeds/jupyterlab-fonts": {"styles": {":root": SLIDE_STYLES}},
}


def read(path: Path) -> nbformat.NotebookNode:
    return nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)


def executed(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A copy that was run in an empty folder, with nothing in it that needs a kernel."""
    fresh = copy.deepcopy(notebook)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            fresh,
            timeout=600,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            shutdown_kernel="immediate",  # asked politely, a kernel takes seconds to end
        ).execute(cwd=folder)
    fresh.metadata.update(nbformat.from_dict(METADATA))
    fresh.metadata.pop("widgets", None)
    for cell in fresh.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
            for data in (out.get("data", {}) for out in cell.outputs):
                if "text/html" in data:
                    data["text/html"] = data["text/html"].replace(WHEN_KERNEL_IS_GONE, "")
    return fresh


def run_proof_cells(path: Path, skip: set[str]) -> dict:
    """The variables after a chapter's cells of settings and proofs, but for those with these tags."""
    variables = {"display": lambda *shown: None}
    for cell in read(path).cells:
        wanted = re.search(
            r"^import |Setting\(|\.(prove|by_\w+|cite|what_if|write_up)\(", cell.source, re.M
        )
        if cell.cell_type == "code" and wanted and skip.isdisjoint(cell.metadata.get("tags", [])):
            exec(cell.source, variables)
    return variables


def keep_unchanged_pictures(stored: nbformat.NotebookNode, fresh: nbformat.NotebookNode) -> None:
    """Put back each stored picture that differs from the fresh one in font rendering only."""
    for old_cell, new_cell in zip(stored.cells, fresh.cells, strict=False):
        for old, new in zip(old_cell.get("outputs", []), new_cell.get("outputs", []), strict=False):
            pair = [output.get("data", {}).get("image/png") for output in (old, new)]
            if all(pair) and (pair[0] == pair[1] or same_png(*map(base64.b64decode, pair))):
                new.data["image/png"] = pair[0]


def _write_json(file: Path, content: dict) -> None:
    text = json.dumps(content, indent=1, ensure_ascii=False)
    file.write_text(text + "\n", encoding="utf-8", newline="\n")


def results_in(notebook: nbformat.NotebookNode, chapter: int) -> dict[str, dict]:
    """The theorems and lemmas that the chapter shows as proved, as the index has them."""
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    about = (output.get("metadata", {}).get("gapviz", {}) for output in outputs)
    results = (result for shown in about for result in json.loads(shown.get("results", "[]")))
    return {result["name"]: {"chapter": chapter, **result} for result in results}


def update_index(notebook: nbformat.NotebookNode, chapter: int) -> None:
    """Before the next chapter runs, which may cite this one."""
    index = json.loads(INDEX.read_text(encoding="utf-8"))
    others = {name: result for name, result in index.items() if result["chapter"] != chapter}
    own = results_in(notebook, chapter)
    if taken := own.keys() & others.keys():
        sys.exit(f"Another chapter has a result called {min(taken)!r}. Rename one.")
    in_order = sorted((others | own).items(), key=lambda entry: entry[1]["chapter"])
    _write_json(INDEX, dict(in_order))


def givens_in(source: str) -> dict[str, dict]:
    """By exercise, the arguments of the Setting in an exercise's cell. The cell is not run."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    settings = [call for call in calls if ast.unparse(call.func) == "gv.Setting"]
    if not settings:
        return {}
    names = exercises_in([source])
    try:
        (name,) = names
        (setting,) = settings
        return {name: {given.arg: ast.literal_eval(given.value) for given in setting.keywords}}
    except ValueError:
        rule = "one call of grade, and one Setting whose arguments are written out"
        raise ValueError(f"The cell of exercise {', '.join(names)} must have {rule}.") from None


def course_givens() -> dict[str, dict]:
    givens = {}
    for path in NOTEBOOKS:
        for cell in code_cells(path):
            if "exercise" in cell["metadata"].get("tags", []):
                givens |= givens_in(cell["source"])
    return givens


def refresh(path: Path) -> None:
    stored = read(path)
    began = time.perf_counter()
    fresh = executed(stored)
    seconds = time.perf_counter() - began
    keep_unchanged_pictures(stored, fresh)
    if fresh != stored:
        path.write_text(nbformat.writes(fresh) + "\n", encoding="utf-8", newline="\n")
    if path.name not in (START.name, LOOK_IT_UP.name):
        update_index(fresh, int(path.name[:2]))
    print(f"{path.name}: {'unchanged' if fresh == stored else 'refreshed'}, {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.notebooks")
    parser.add_argument("files", nargs="*", type=Path, default=NOTEBOOKS, help="default: all")
    parser.add_argument(
        "--givens", action="store_true", help=f"write only {GIVENS.name}, and run nothing"
    )
    options = parser.parse_args()
    _write_json(GIVENS, course_givens())  # first, for the exercises' cells call their checks
    if not options.givens:
        for path in options.files:
            refresh(path)


if __name__ == "__main__":
    main()
