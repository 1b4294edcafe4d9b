"""The marks as a CSV file, in which text stays text."""

import calendar
import csv
import re
from collections.abc import Sequence
from pathlib import Path

from gapviz.exercises.grading import Grade

from .submissions import Student

MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
# A spreadsheet would take these for a formula, a number, a truth value or a date.
NOT_READ_AS_TEXT = re.compile(rf"[\W\d]|(true|false)$|({MONTHS})\W*\d", re.I)
LONGEST_REASON = 1000


def one_line(words: str) -> str:
    """A name in another encoding keeps its bytes, as escapes."""
    words = words[:LONGEST_REASON].encode(errors="backslashreplace").decode()
    return "".join(character if character.isprintable() else " " for character in words).strip()


def _as_text(words: str) -> str:
    line = one_line(words)
    line = re.sub(";(?=[-+=@])", "; ", line)  # some spreadsheets start a cell at a semicolon
    return f"'{line}" if NOT_READ_AS_TEXT.match(line) else line


def _entry(verdict: Grade | None) -> str:
    if verdict is None:
        return "missing"
    return f"not yet: {verdict.comment}" if verdict.status == "not yet" else verdict.status


def write_table(file: Path, students: Sequence[Student], exercises: Sequence[str]) -> None:
    # Without the signature, Excel garbles every name that is not in ASCII.
    with file.open("x", encoding="utf-8-sig", newline="") as stream:
        table = csv.writer(stream)
        table.writerow(["student", "right", *(f"exercise {name}" for name in exercises), "notes"])
        for student in students:
            entries = [
                *(_entry(student.grades.get(name)) for name in exercises),
                " ".join(student.notes),
            ]
            right = student.has_right(exercises)
            table.writerow([_as_text(student.name), right, *map(_as_text, entries)])
