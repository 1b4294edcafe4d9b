"""Tell a folder of handouts from one with solutions, or with somebody's answers."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..cells.reading import code_cells_of, notebooks_in, saved_verdicts
from ..folder import HANDOUT_RECORD, RECORD, Digests, Folder

# In a notebook's metadata, so that they survive being mailed.
MARK = "gapviz-handout"
ORIGIN = "gapviz-checks"  # the lecturer's notebook, which has the full checks
SOLUTION = re.compile(rb'"solution"|<details(?! class=..gapviz-)')  # these folds hold none


def _contents(folder: Path) -> dict[str, bytes]:
    """As bytes, so that a damaged notebook counts too."""
    return {file.name: file.read_bytes() for file in notebooks_in(folder) if file.is_file()}


def holds_a_handout(folder: Path) -> bool:
    """Those of format 1 have no mark, but they have exercises and no solutions."""
    if (folder / RECORD).exists():
        return False
    return (folder / HANDOUT_RECORD).exists() or any(
        MARK.encode() in content or (b'"exercise"' in content and b'"solution"' not in content)
        for content in _contents(folder).values()
    )


def _shows_an_attempt(content: bytes) -> bool:
    """An answer that was taken out again may have left its verdict, and a proof its steps."""
    for cell in code_cells_of("", content):
        shows_steps = "gapviz-steps" in str(cell.get("outputs"))
        harmless = ["not attempted"] if shows_steps else ["not attempted", "not checked"]
        if any(status not in harmless for _, status in saved_verdicts(cell)):
            return True
    return False


def _leak(file: Path, folder: Folder, new: Mapping[str, bytes]) -> str | None:
    content = file.read_bytes()
    is_replaced = file.parent == folder.path and file.name in new
    if b"add_exercise(" in content and ORIGIN.encode() not in content and not is_replaced:
        return "holds the code of a check"
    found = Digests.of(content)
    as_written = [*folder.record.values(), *map(Digests.of, new.values())]
    if any(map(found.same_cells, as_written)):
        return "shows the verdict on an answer" if _shows_an_attempt(content) else None
    if is_replaced or b"grade(" in content:
        return "is not as gapviz wrote it, and may hold an answer"
    return None


def require_no_answers(folder: Folder, new: Mapping[str, bytes]) -> None:
    """Students would get whatever else is in the folder, even JupyterLab's hidden checkpoints."""
    path = folder.path
    full = [name for name, content in _contents(path).items() if SOLUTION.search(content)]
    if full or (path / RECORD).exists():
        what = f"solutions, in {full[0]}" if full else "a copy of the course"
        raise ValueError(f"{path} holds {what}. Nothing was written. Name a new folder.")
    files = (file for file in sorted(path.rglob("*.ipynb")) if file.is_file())
    if leaks := [f"{file} {leak}." for file in files if (leak := _leak(file, folder, new))]:
        advice = f"Move {'them' if leaks[1:] else 'it'} out of the folder, or name a new folder."
        raise ValueError("\n".join([*leaks, f"Nothing was written. {advice}"]))
