"""Who the students are. One entry of the folder is one student, unless a platform says otherwise."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..cells.reading import NOTEBOOK_NAME
from .entries import Entry, on_disk
from .platforms import Claim, claims_on, is_a_download
from .students import Student
from .submissions import read_submission, share_an_exercise

OUR_OWN = re.compile(r"marks(-\d+)?(\.csv|-feedback)")
ENDING = re.compile(r"(\.ipynb(\.json|\.txt)?|\.zip)$", re.I)
# Beside a platform's download: its grading sheets, lists and logs.
PAPERWORK = re.compile(r".*(?<!\.ipynb)\.(csv|xlsx?|ods|ya?ml|json|txt|html?|log)", re.I)
TABLE = re.compile(r".*\.(csv|xlsx?|ods)", re.I)
DEEPEST_DOWNLOAD = 3


@dataclass
class Roster:
    students: list[Student] = field(default_factory=list)
    platforms: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)


def _inside(entry: Entry) -> list[Entry]:
    return [member for member in entry.inside() if not OUR_OWN.fullmatch(member.name)]


def _download_in(entry: Entry, stands_alone: bool, depth: int = DEEPEST_DOWNLOAD) -> list[Entry]:
    """The entries of a platform's download, if this zip or folder is one, or only wraps one."""
    if not (depth and entry.holds_files):
        return []
    try:
        inside = _inside(entry)
    except ValueError:
        return []  # its row says why
    if is_a_download(inside, stands_alone):
        return inside
    return _download_in(inside[0], stands_alone, depth - 1) if len(inside) == 1 else []


def _named_by_itself(entry: Entry, beside: Sequence[Entry]) -> Claim:
    """Ann.ipynb is Ann, unless there is also Ann.zip."""
    short = lambda entry: ENDING.sub("", entry.name) if entry.content else entry.name
    is_clear = sum(short(other) == short(entry) for other in beside) == 1
    own = replace(entry, name="") if entry.members else entry
    return Claim(own, "", (is_clear and short(entry)) or entry.name)


def _claims(entries: Sequence[Entry], left_out: list[str]) -> Iterator[Claim]:
    claims = claims_on(entries)
    found = [claim for group in claims.values() for claim in group]
    rest = [entry for entry in entries if entry.name not in claims]
    may_be_work = [entry for entry in rest if not PAPERWORK.fullmatch(entry.name)]
    unclaimed = []
    for entry in rest:
        if download := _download_in(entry, stands_alone=len(may_be_work) == 1 and not claims):
            found += _claims(download, left_out)
        else:
            unclaimed.append(entry)
    yield from found
    for entry in unclaimed:
        if entry.content and (PAPERWORK if found else TABLE).fullmatch(entry.name):
            left_out.append(entry.name)
        else:
            yield _named_by_itself(entry, unclaimed)


def _tell_namesakes_apart(students: Sequence[Student]) -> None:
    counts = Counter(student.name for student in students)
    for student in students:
        if counts[student.name] > 1 and student.id:
            student.name += f" ({student.id})"


def roster_of(path: Path) -> Roster:
    """From the class's folder or zip."""
    root = on_disk(path)
    if not root.holds_files:
        is_notebook = path.is_file() and NOTEBOOK_NAME.fullmatch(path.name)
        advice = "Put it into a folder, and name that." if is_notebook else "Name the submissions."
        raise ValueError(f"{path} is neither a folder nor a zip. {advice}")
    entries = _inside(root)
    roster = Roster()
    work = [entry for entry in entries if not PAPERWORK.fullmatch(entry.name)]
    if root.is_zip and len(work) == 1 and work[0].members and not claims_on(entries):
        inside = _inside(work[0])
        if work[0].name == path.stem or share_an_exercise(inside):
            roster.left_out += (entry.name for entry in entries if entry is not work[0])
            entries = inside  # the class's folder was zipped
    by_student = defaultdict(list)
    for claim in _claims(entries, roster.left_out):
        by_student[claim.name, claim.id].append(claim)
        roster.platforms.add(claim.platform)
    roster.platforms.discard("")
    for (name, number), claims in by_student.items():
        student = Student(name, number)
        for claim in claims:
            student.note(claim.note)
        is_from_canvas = claims[0].platform == "Canvas"
        read_submission(student, [claim.entry for claim in claims], copies_are_newer=is_from_canvas)
        roster.students.append(student)
    _tell_namesakes_apart(roster.students)
    roster.students.sort(key=lambda student: student.name.casefold())
    return roster
