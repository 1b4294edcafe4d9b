"""What is known of a student: what they submitted, and then what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Notebook:
    path: str
    cells: list[str]  # those that must run
    exercises: list[str]
    saved_as_right: list[str]


@dataclass(frozen=True)
class Mark:
    """A verdict. For a proof, `working` has its steps in Markdown, and `fault` the first one's note."""

    exercise: str
    status: str
    comment: str = ""
    working: str = ""
    fault: str = ""
    notebook: str = ""


@dataclass
class Student:
    name: str
    id: str = ""  # on the platform
    files: list[str] = field(default_factory=list)
    notebooks: list[Notebook] = field(default_factory=list)
    helpers: dict[str, bytes] = field(default_factory=dict)  # the files that their code may open
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        if sentence and sentence not in self.notes:
            self.notes.append(sentence)

    def has_right(self, exercises: Sequence[str]) -> int:
        marks = (mark for name, mark in self.marks.items() if name in exercises)
        return sum(mark.status == "right" for mark in marks)
