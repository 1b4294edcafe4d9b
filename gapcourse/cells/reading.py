"""Read anybody's notebook, and find its exercises."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HANDED_IN = re.compile(r"""^[^#\n]*\bgrade\(\s*["']([^"'\n]+)["']""", re.M)


def notebooks_in(folder: Path, pattern: str = "*.ipynb") -> list[Path]:
    """Without hidden ones, such as JupyterLab's checkpoints."""
    is_hidden = lambda file: any(part.startswith(".") for part in file.relative_to(folder).parts)
    return sorted(file for file in folder.glob(pattern) if not is_hidden(file))


def code_cells(file: Path) -> list[dict[str, Any]]:
    """Each with its source as one text."""
    try:
        cells = json.loads(file.read_bytes())["cells"]
        return [
            cell | {"source": "".join(cell["source"])}
            for cell in cells
            if cell["cell_type"] == "code"
        ]
    except OSError as error:
        raise ValueError(f"{file.name} cannot be read: {error.strerror}.") from None
    except (KeyError, RecursionError, TypeError, ValueError):
        raise ValueError(f"{file.name} is not a notebook.") from None


def saved_verdicts(cell: dict[str, Any]) -> list[tuple[str, str]]:
    """Each exercise and its status, as the cell's output shows them."""
    shown = json.dumps(cell.get("outputs"), ensure_ascii=False)
    return re.findall(r"Exercise ([\w. -]+): (right|not yet|not attempted)\.", shown)


def exercises_in(sources: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for source in sources for name in HANDED_IN.findall(source)))
