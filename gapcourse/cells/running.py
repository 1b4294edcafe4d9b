"""Run only some cells of a notebook, with those that they depend on."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from gapviz.exercises import grading
from gapviz.exercises.answers import failure

from .dependencies import with_dependencies


@cache
def _as_python(source: str) -> str:
    """Without IPython's own syntax. A cell that IPython cannot read stays as it is."""
    try:
        return TransformerManager().transform_cell(source)
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return source


def cells_to_run(sources: Sequence[str], is_wanted: Callable[[str], bool]) -> list[str]:
    """The wanted cells, and those that they depend on."""
    wanted = {index for index, source in enumerate(sources) if is_wanted(source)}
    return [sources[index] for index in with_dependencies([*map(_as_python, sources)], wanted)]


def add_checks(notebooks: Mapping[Path, Sequence[str]]) -> list[str]:
    """Run the cells that add a lecturer's exercises, and return their names. No others stay added."""
    grading.ADDED.clear()
    for file, sources in notebooks.items():
        variables = {"__name__": "__main__"}
        try:
            for source in cells_to_run(sources, lambda source: "add_exercise(" in source):
                exec(_as_python(source), variables)
        except Exception as error:
            raise ValueError(f"The checks in {file} fail. {failure(error)}") from None
    return list(grading.ADDED)
