"""Redraw the figures that take minutes, but only if their inputs have changed.

    python -m tools.long_figures

The inputs are the code of every file of gapviz that runs while a short game is drawn, but for its
comments and layout, and the tested versions of NumPy and Matplotlib.
"""

import ast
import hashlib
import json
import re
import sys
from pathlib import Path

import gapviz
from gapviz.showing.figures import figures, write_figures

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "gapviz"
FIGURES = ROOT / "figures"
STAMP = ROOT / "tools/long_figures.json"


def files_that_run() -> list[Path]:
    figures(long=True)  # imports come first, so that they are not taken for drawing
    draw = gapviz.banditron_experiment.draw
    names = {str(PACKAGE / "showing/figures.py")}
    sys.setprofile(lambda frame, *_: names.add(frame.f_code.co_filename))
    try:
        draw(200).still()
    finally:
        sys.setprofile(None)
    return sorted(path for path in map(Path, names) if path.is_relative_to(PACKAGE))


def code_alone(node: object) -> object:
    """A syntax tree without docstrings, and without the empty fields that vary between Pythons."""
    if isinstance(node, list):
        return [part for part in map(code_alone, node) if part]
    if not isinstance(node, ast.AST):
        return None if node in (None, "") else repr(node)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return None
    fields = {name: part for name, value in ast.iter_fields(node) if (part := code_alone(value))}
    return (type(node).__name__, fields) if fields or not isinstance(node, ast.Constant) else None


def stamp() -> dict[str, str]:
    """A digest of each input, and of each stored file."""
    pins = re.findall(rb"(?m)^(?:numpy|matplotlib)==\S+", (ROOT / "requirements.txt").read_bytes())
    contents = {"requirements.txt": b" ".join(pins)}
    for file in files_that_run():
        code = json.dumps(code_alone(ast.parse(file.read_bytes())))
        contents[file.relative_to(ROOT).as_posix()] = code.encode()
    for figure in figures(long=True):
        for file in sorted(FIGURES.glob(f"{figure.name}.*")):
            contents[f"figures/{file.name}"] = file.read_bytes()
    return {name: hashlib.sha256(content).hexdigest()[:16] for name, content in contents.items()}


def changed() -> list[str]:
    """What is not as it was when the figures were last drawn."""
    then = json.loads(STAMP.read_bytes())
    return sorted({name for name, _ in then.items() ^ stamp().items()})


def main() -> None:
    if names := changed():
        print(f"Redrawing the long figures, for these have changed: {', '.join(names)}", flush=True)
        write_figures(FIGURES, long=True)
        STAMP.write_text(json.dumps(stamp(), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
