"""Read anybody's notebook, and find its exercises."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HANDED_IN = re.compile(r"""^[^#\n]*\bgrade\(\s*["'“‘]([^"'”’\n]+)["'”’]""", re.M)
NOTEBOOK_NAME = re.compile(r".*\.ipynb(\.json|\.txt)?", re.I)  # a browser may add the second ending
Cell = dict[str, Any]


def notebooks_in(folder: Path, pattern: str = "*.ipynb") -> list[Path]:
    """Without hidden ones, such as JupyterLab's checkpoints."""
    return sorted(file for file in folder.glob(pattern) if not file.name.startswith("."))


def _cells(content: bytes) -> list[Cell]:
    notebook = json.loads(content)
    if "worksheets" in notebook:  # before format 4
        import nbformat  # slow to load

        try:
            notebook = nbformat.reads(json.dumps(notebook), as_version=4)
        except nbformat.ValidationError as error:
            raise ValueError from error
    return notebook["cells"]


def code_cells_of(name: str, content: bytes) -> list[Cell]:
    """Each with its source as one text."""
    try:
        return [
            cell | {"source": "".join(cell["source"])}
            for cell in _cells(content)
            if cell["cell_type"] == "code"
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError(f"{name} is not a notebook.") from None


def code_cells(file: Path) -> list[Cell]:
    try:
        return code_cells_of(file.name, file.read_bytes())
    except OSError as error:
        raise ValueError(f"{file.name} cannot be read: {error.strerror}.") from None


def sources_of(file: Path) -> list[str]:
    return [cell["source"] for cell in code_cells(file)]


def saved_verdicts(cell: Cell) -> list[tuple[str, str]]:
    """Each exercise and its status, as the cell's output shows them."""
    shown = json.dumps(cell.get("outputs"), ensure_ascii=False)
    return re.findall(r"Exercise ([\w. -]+): (right|not yet|not checked|not attempted)\.", shown)


def exercises_in(sources: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for source in sources for name in HANDED_IN.findall(source)))
