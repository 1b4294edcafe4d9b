"""Run an answer to one of the course's exercises, as a reader's cell would."""

import ast
from functools import cache

import numpy as np

import gapviz
from tools.notebooks import CHAPTERS, START, read

from ..notebooks.answers import solutions, tagged

NOTEBOOKS = [read(path) for path in [START, *CHAPTERS]]
SOLUTIONS = {name: code for notebook in NOTEBOOKS for name, code in solutions(notebook).items()}
BLANKS = {
    name: cell.source
    for notebook in NOTEBOOKS
    for name, cell in zip(solutions(notebook), tagged(notebook, "exercise"), strict=True)
}
PROOFS = [name for name, code in SOLUTIONS.items() if ".prove(" in code]
FLAWS = [name for name, code in SOLUTIONS.items() if '"line"' in code]
CODE = [name for name, code in SOLUTIONS.items() if "def " in code]


@cache
def setting_of(exercise):
    """What stands before `attempt` in the exercise's cell."""
    return BLANKS[exercise].split("attempt =")[0] if exercise in PROOFS else ""


def graded(exercise, code=None):
    """The value of the code's last line. The default is the folded solution."""
    *lines, last = ast.parse(setting_of(exercise) + (code or SOLUTIONS[exercise])).body
    variables = {"np": np, "gv": gapviz, "__name__": "__main__", "display": lambda *shown: None}
    exec(compile(ast.Module(lines, []), "cell", "exec"), variables)
    return eval(ast.unparse(last), variables)


def changed(exercise, old, new):
    """The verdict on the folded solution, with one change."""
    assert old in SOLUTIONS[exercise]
    return graded(exercise, SOLUTIONS[exercise].replace(old, new))
