"""The data and modules that came with a handout. Students need not hand them back."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..folder import HANDOUT_RECORD


def _is_named(file: Path, text: str) -> bool:
    imported = rf"\b(import|from) (\w+\.)*{re.escape(file.stem)}\b"
    return file.name in text or (file.suffix == ".py" and bool(re.search(imported, text)))


def given_files(handed_out: Sequence[Path], submissions: Path) -> dict[str, bytes]:
    """Only what a handout's notebook names, and only from a folder that was made for students."""
    found = {}
    for notebook in handed_out:
        if not (notebook.parent / HANDOUT_RECORD).is_file():
            continue
        text = notebook.read_text(encoding="utf-8")
        for file in notebook.parent.rglob("*"):
            is_given = file.is_file() and file.suffix != ".ipynb" and _is_named(file, text)
            if is_given and not file.resolve().is_relative_to(submissions.resolve()):
                found[file.relative_to(notebook.parent).as_posix()] = file.read_bytes()
    return found
