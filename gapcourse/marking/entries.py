"""Folders and zip files, seen alike. Nothing is unpacked onto the disk."""

import io
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

MEGABYTE = 10**6
DEEPEST_ZIP = 3  # the class's, a student's, and one inside that
LARGEST_INNER_ZIP = 500 * MEGABYTE  # it is held in memory
MOST_MEMBERS = 100_000
# What systems and tools leave behind. A notebook counts even if its name has a dot in front.
LITTER = re.compile(
    r"__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini|~\$.*|\._.*|\..*(?<!\.ipynb)", re.S
)
# zipfile raises RuntimeError for a password, and for a compression that it lacks.
DAMAGED = (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Entry:
    """A file has `content`, and a folder has `members`. Both are read only when asked for."""

    name: str
    size: int = 0
    content: Callable[[], bytes] | None = None
    members: Callable[[], list["Entry"]] | None = None
    zips_around: int = 0
    path: Path | None = None  # if it is on the disk

    @property
    def is_zip(self) -> bool:
        return self.content is not None and self.name.lower().endswith(".zip")

    @property
    def holds_files(self) -> bool:
        return self.is_zip or self.members is not None

    def read(self) -> bytes:
        if self.content is None:
            raise ValueError(f"{self.name} is not a file.")
        try:
            return self.content()
        except (OSError, *DAMAGED) as error:
            raise self._unreadable(error) from None

    def inside(self) -> list["Entry"]:
        try:
            found = self.members() if self.members else self._unzipped()
        except (OSError, *DAMAGED) as error:
            raise self._unreadable(error) from None
        kept = (entry for entry in found if not LITTER.fullmatch(entry.name))
        return sorted(kept, key=lambda entry: entry.name)

    def _unreadable(self, error: Exception) -> ValueError:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        return ValueError(f"{self.name} cannot be read: {cause}.")

    def _unzipped(self) -> list["Entry"]:
        if self.zips_around >= DEEPEST_ZIP:
            raise ValueError(f"zip files are opened only {DEEPEST_ZIP} deep")
        if self.zips_around and self.size > LARGEST_INNER_ZIP:
            raise ValueError(f"a zip in a zip may have {LARGEST_INNER_ZIP // MEGABYTE} MB")
        source = self.path or io.BytesIO(self.read())
        try:
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")  # macOS does not say so
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(source)
        if len(archive.infolist()) > MOST_MEMBERS:
            raise ValueError(f"a zip may have {MOST_MEMBERS:,} files")
        members = [(_parts(member.filename), member) for member in archive.infolist()]
        return _in_zip(archive, members, self.zips_around + 1)


def _composed(name: str) -> str:
    """macOS stores é as two characters."""
    return unicodedata.normalize("NFC", name)


def _parts(path: str) -> list[str]:
    """A folder's end with an empty one. PowerShell writes backslashes."""
    *folders, name = re.split(r"[/\\]", _composed(path))
    return [*(folder for folder in folders if folder not in ("", ".", "..")), name]


Members = Sequence[tuple[list[str], zipfile.ZipInfo]]


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise ValueError("it has a password")
    with archive.open(member) as stream:
        return stream.read(member.file_size)  # and no more than it declares


def _in_zip(archive: zipfile.ZipFile, members: Members, zips_around: int) -> list[Entry]:
    entries = []
    folders = defaultdict(list)
    for (name, *below), member in members:
        if below:
            folders[name].append((below, member))
        elif name:
            content = partial(_read_member, archive, member)
            entries.append(Entry(name, member.file_size, content, zips_around=zips_around))
    for name, inside in folders.items():
        entries.append(Entry(name, members=partial(_in_zip, archive, inside, zips_around)))
    return entries


def on_disk(path: Path, links_to_follow: int = 2) -> Entry:
    """The class's folder and its entries may be links. A student's could lead to anybody's work."""
    name = _composed(path.name)
    if path.is_symlink() and links_to_follow <= 0:
        return Entry(name)
    if path.is_dir():
        members = lambda: [on_disk(member, links_to_follow - 1) for member in path.iterdir()]
        return Entry(name, members=members)
    if path.is_file():
        return Entry(name, path.stat().st_size, path.read_bytes, path=path)
    return Entry(name)
