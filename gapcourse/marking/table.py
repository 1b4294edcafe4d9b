"""The marks as a CSV file, in which text stays text."""

import calendar
import csv
import re
from collections.abc import Sequence
from pathlib import Path

from .students import Mark, Student

MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# A spreadsheet would take these for a formula, a number, a truth value or a date.
NOT_READ_AS_TEXT = re.compile(rf"[\W\d]|(true|false)$|({MONTHS})\W*\d", re.I)
LONGEST_REASON = 1000


def one_line(words: str) -> str:
    """A name in another encoding keeps its bytes, as escapes."""
    words = words[:LONGEST_REASON].encode(errors="backslashreplace").decode()
    return "".join(character if character.isprintable() else " " for character in words).strip()


def listed(names: Sequence[str], most: int = 10) -> str:
    rest = f" and {len(names) - most} more" if names[most:] else ""
    return ", ".join(names[:most]) + rest


def _as_text(words: str) -> str:
    line = one_line(words)
    line = re.sub(";(?=[-+=@])", "; ", line)  # some spreadsheets start a cell at a semicolon
    return f"'{line}" if NOT_READ_AS_TEXT.match(line) else line


def _as_id(number: str) -> str:
    """Left as a number where no digit is lost, to be matched with a gradebook."""
    return number if re.fullmatch(r"[1-9][0-9]{0,10}", number) else _as_text(number)


def _entry(mark: Mark | None) -> str:
    if mark is None:
        return "missing"
    return f"not yet: {mark.comment} {mark.fault}" if mark.status == "not yet" else mark.status


def write_table(file: Path, students: Sequence[Student], exercises: Sequence[str]) -> None:
    # Without the signature, Excel garbles every name that is not in ASCII.
    with file.open("x", encoding="utf-8-sig", newline="") as stream:
        table = csv.writer(stream)
        columns = (f"exercise {name}" for name in exercises)
        table.writerow(["student", "right", *columns, "notes", "id", "files"])
        for student in students:
            table.writerow(
                [
                    _as_text(student.name),
                    student.has_right(exercises),
                    *(_as_text(_entry(student.marks.get(name))) for name in exercises),
                    _as_text(" ".join(student.notes)),
                    _as_id(student.id),
                    _as_text(listed(student.files, most=30)),
                ]
            )
