"""A reader's folder of notebooks. One whose cells have been changed is never overwritten."""

import hashlib
import itertools
import json
import os
import stat
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .errors import writing_to
from .release import COURSE, PACKAGE, notebook_files

RECORD = ".gapviz-copied.json"
HANDOUT_RECORD = ".gapviz-handout.json"  # apart, so that neither kind of copy replaces the other
REPLACED = ".gapviz-replaced"
# Records of format 1 have only a file's digest. This gives the cells' digest that went with it.
FORMAT_1: dict[str, str] = json.loads((PACKAGE / "format_1.json").read_bytes())
SEE_CHANGELOG = 'If you have written answers there, follow "Your own copy" in CHANGELOG.md.'


def _work_in(cell: dict[str, Any]) -> list[Any]:
    """What a reader can put into a cell. Opening, folding and running it change none of this."""
    metadata = cell.get("metadata", {})
    return [
        cell["cell_type"],
        "".join(cell["source"]),
        cell.get("attachments") or None,
        metadata.get("tags") or None,
        metadata.get("slideshow", {}).get("slide_type") or None,
    ]


@dataclass(frozen=True)
class Digests:
    """Of a file, and of its cells. `cells` is None if they are unknown or cannot be read."""

    file: str
    cells: str | None

    @classmethod
    def of(cls, content: bytes) -> "Digests":
        file = hashlib.sha256(content).hexdigest()
        try:
            # Shift+Enter in the last cell adds an empty one.
            work = [_work_in(cell) for cell in json.loads(content)["cells"] if cell["source"]]
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls(file, None)
        return cls(file, hashlib.sha256(json.dumps(work).encode()).hexdigest())

    def same_cells(self, other: "Digests | None") -> bool:
        if other is None:
            return False
        return self.file == other.file or (self.cells is not None and self.cells == other.cells)


def _was_saved_by_hand(content: bytes) -> bool:
    """JupyterLab adds Python's version to a notebook that it saves. A released chapter has none."""
    return "version" in json.loads(content)["metadata"].get("language_info", {})


def _read_record(file: Path) -> dict[str, Digests]:
    """By file name, the version that was copied there."""
    try:
        return {
            name: Digests(entry, FORMAT_1.get(entry))
            if isinstance(entry, str)
            else Digests(**entry)
            for name, entry in json.loads(file.read_bytes()).items()
        }
    except (AttributeError, OSError, TypeError, ValueError):
        return {}  # then only what is known to be the course's own is replaced


def _write_atomically(file: Path, content: bytes) -> None:
    """The file ends up whole: as it was, or with the new content."""
    file = file.resolve()
    draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _places(file: Path) -> Iterator[Path]:
    """Where a chapter goes: under its own name if it can, and otherwise beside that."""
    yield file
    yield file.with_suffix(".new.ipynb")
    yield from (file.with_suffix(f".new{n}.ipynb") for n in itertools.count(2))


@dataclass
class Report:
    """`ours` are the files that now hold exactly what gapviz gives out."""

    ours: list[Path] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    newer: dict[str, str] = field(default_factory=dict)
    saved_by_hand: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)


class Folder:
    """Takes full chapters, or handouts."""

    def __init__(self, path: Path, handouts: bool = False) -> None:
        self.path = path
        self.handouts = handouts
        self.record_file = path / (HANDOUT_RECORD if handouts else RECORD)
        self.record = _read_record(self.record_file)
        self.report = Report()

    def receive(self, files: Mapping[str, bytes]) -> Report:
        with writing_to(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        before = dict(self.record)
        for name, content in files.items():
            try:
                self._place(name, content)
            except OSError as error:
                self.report.failed[name] = str(error.strerror)
        if self.record != before:
            entries = {name: asdict(digests) for name, digests in self.record.items()}
            try:
                _write_atomically(self.record_file, json.dumps(entries, indent=1).encode())
            except OSError as error:
                self.report.failed[self.record_file.name] = str(error.strerror)
        return self.report

    def _place(self, name: str, content: bytes) -> None:
        new = Digests.of(content)
        if new.cells is None:
            cause = "Perhaps git left a conflict in it."
            raise ValueError(f"{COURSE / name} is not a valid notebook. {cause} {SEE_CHANGELOG}")
        if _was_saved_by_hand(content):
            self.report.saved_by_hand.append(name)
        for file in _places(self.path / name):
            is_beside = file.name != name
            if is_beside and not file.exists() and new.same_cells(self.record.get(file.name)):
                break  # the reader has had this version, and has moved or deleted it
            if self._bring_up_to_date(file, content, new):
                if is_beside:
                    self.report.newer[name] = file.name
                return
            if not self._needs_one_beside(file, new):
                break
        self.report.kept.append(name)

    def _bring_up_to_date(self, file: Path, content: bytes, new: Digests) -> bool:
        """False if the file must stay as it is."""
        found = Digests.of(file.read_bytes()) if file.exists() else None
        copied = self.record.get(file.name)
        if found == new:
            self.report.ours.append(file)
        elif found and not (self._is_untouched(found, copied) or found.same_cells(new)):
            return False
        elif found and (copied == new or not file.stat().st_mode & stat.S_IWUSR):
            return found.same_cells(new)  # it was only run, or it is read-only
        else:
            if found and not self.handouts:  # a handout's folder is sent on, with all that it holds
                self._back_up(file, found)
            _write_atomically(file, content)
            self.report.ours.append(file)
            if found and not found.same_cells(new):
                self.report.updated.append(file.name)
        # A source that was saved by hand may hold answers, and soon this may be their only copy.
        if not _was_saved_by_hand(content):
            self.record[file.name] = new
        return True

    def _is_untouched(self, found: Digests, copied: Digests | None) -> bool:
        released = not self.handouts and found.cells in FORMAT_1.values()
        return released or found.same_cells(copied)

    def _back_up(self, file: Path, found: Digests) -> None:
        (self.path / REPLACED).mkdir(exist_ok=True)
        backup = self.path / REPLACED / f"{file.stem}.{found.file[:8]}.ipynb"
        _write_atomically(backup, file.read_bytes())

    def _needs_one_beside(self, kept: Path, new: Digests) -> bool:
        content = kept.read_bytes()
        copied = self.record.get(kept.name)
        if copied is None and self.handouts:
            return False  # it is no handout of ours
        if Digests.of(content).cells is None:
            return True  # it is damaged
        if copied is None and b'"solution"' not in content:
            return False  # it is a handout, and the solutions stay away from it
        never_changed = new.cells in FORMAT_1.values()
        return not (new.same_cells(copied) or (never_changed and not (copied and copied.cells)))


def copy_course(folder: Path) -> Report:
    if not (files := notebook_files()):
        raise ValueError(f"There are no chapters in {COURSE}. In a checkout: git restore notebooks")
    return Folder(folder).receive({file.name: file.read_bytes() for file in files})
