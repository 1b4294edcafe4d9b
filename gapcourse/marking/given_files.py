"""The data and modules that came with a handout. Students need not hand them back.

The folder may have been used for more since, so only what the handout names is taken.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..folder import HANDOUT_RECORD
from .roster import OUR_OWN


def _is_named(path: Path, text: str) -> bool:
    """Whole, in an import, or by its ending, as in f"{part}.csv" and "*.csv"."""
    ways = [rf"\b{re.escape(path.name)}\b"]
    if path.suffix == ".py":
        ways.append(rf"\b(import|from) .*\b{re.escape(path.stem)}\b")
    elif path.suffix:
        ways.append(rf"""[}}*"']{re.escape(path.suffix)}\b""")
    return path.name == "__init__.py" or any(re.search(way, text) for way in ways)


def _named_in(folder: Path, text: str, submissions: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        is_private = path.resolve() == submissions.resolve() or OUR_OWN.fullmatch(path.name)
        if not is_private and path.suffix != ".ipynb" and _is_named(path, text):
            yield from _named_in(path, text, submissions) if path.is_dir() else [path]


def _files_of(notebook: Path, submissions: Path) -> dict[str, bytes]:
    """A module may name more."""
    text = notebook.read_text(encoding="utf-8")
    found: dict[Path, bytes] = {}
    while new := set(_named_in(notebook.parent, text, submissions)) - found.keys():
        found |= {file: file.read_bytes() for file in new}
        text += "\n".join(
            found[file].decode(errors="replace") for file in new if file.suffix == ".py"
        )
    return {file.relative_to(notebook.parent).as_posix(): found[file] for file in found}


def given_files(handed_out: Sequence[Path], submissions: Path) -> dict[str, bytes]:
    """Never from beside a lecturer's own notebook."""
    found: dict[str, bytes] = {}
    for notebook in handed_out:
        if (notebook.parent / HANDOUT_RECORD).is_file():
            found |= _files_of(notebook, submissions)
    return found
