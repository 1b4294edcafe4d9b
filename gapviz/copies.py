"""Copies of the course for students. A file that someone has changed is never overwritten."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package. In a checkout they are beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent / "notebooks"
CHAPTER_FILES = "[0-9][0-9]-*.ipynb"
RECORD = ".gapviz-copied.json"  # file name -> SHA-256 of the version that was copied
HANDOUT_RECORD = ".gapviz-handout.json"  # apart, so that neither kind of copy replaces the other


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write_unless_changed(record: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write the files beside the record, and return the names of those that were kept."""
    record.parent.mkdir(parents=True, exist_ok=True)
    try:
        copied = dict(json.loads(record.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        copied = {}  # with no record, every file that differs counts as changed
    kept = []
    for name, content in files.items():
        file = record.with_name(name)
        if not file.exists() or _digest(file.read_bytes()) == copied.get(name):
            file.write_bytes(content)
        if file.read_bytes() == content:
            copied[name] = _digest(content)
        else:
            kept.append(name)
    record.write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return kept


def copy_course(folder: Path) -> list[str]:
    if folder.resolve() == COURSE.resolve():
        return []
    return _write_unless_changed(
        folder / RECORD, {f.name: f.read_bytes() for f in sorted(COURSE.glob(CHAPTER_FILES))}
    )


def write_handout(folder: Path, numbers: Sequence[int]) -> list[str]:
    """The chosen chapters without their hints and solutions."""
    chapters = {int(file.name[:2]): file for file in COURSE.glob(CHAPTER_FILES)}
    if missing := set(numbers) - chapters.keys():
        raise ValueError(f"There is no chapter {min(missing)}. They run from 0 to {max(chapters)}.")
    names, files = {chapters[number].name for number in numbers}, {}
    keep_if_included = lambda link: link[0] if link[2] in names else link[1]
    for name in sorted(names):
        notebook = nbformat.read(COURSE / name, as_version=4)
        notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
        for cell in notebook.cells:
            cell.source = re.sub(r" A hint and a solution are folded[^.]*\.", "", cell.source)
            cell.source = re.sub(
                r"\[([^\[\]]+)\]\(([\w-]+\.ipynb)\)", keep_if_included, cell.source
            )
        files[name] = nbformat.writes(notebook).encode()
    return _write_unless_changed(folder / HANDOUT_RECORD, files)
