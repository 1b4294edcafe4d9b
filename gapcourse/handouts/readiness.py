"""Refuse a lecturer's notebook that would hand out an answer, or an exercise with no check."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode

from ..cells.exercises import whole_notebooks
from ..cells.reading import exercises_in, saved_verdicts
from .checks import adds_a_check, run_checks
from .sealing import has_tag

HANDING_IN = re.compile(r"""\bgrade\(\s*["'](.+?)["'],\s*(\w*)""")
REMARK = re.compile(r"#(?![#\s]*(gv\.)?(grade|add_exercise)\().*")  # unlike a call, switched off
LONG_RETURN = re.compile(r"^return(?=.{8})")  # a short formula may be in any cell by chance


def _answered(cells: Sequence[NotebookNode]) -> Iterator[str]:
    """Exercises with no `...` before them, with a right verdict, or with a second answer."""
    code = "\n".join(REMARK.sub("", cell.source) for cell in cells)
    since_the_last = ""
    for cell in cells:
        since_the_last += re.sub("#.*", "", cell.source)
        yield from (name for name, status in saved_verdicts(cell) if status == "right")
        if names := exercises_in([cell.source]):
            if "..." not in since_the_last:
                yield from names
            since_the_last = ""
    handed_in = HANDING_IN.findall(code)
    uses = Counter(answer for _, answer in handed_in)
    for name, answer in handed_in:
        if answer and len(re.findall(rf"^(?:def|class) {answer}\b", code, re.M)) > uses[answer]:
            yield name


def _shows(cell: str, solution: str) -> bool:
    """Whether it has every line of the solution, if only in comments."""
    squeezed = lambda text: "".join(text.split())
    lines = (LONG_RETURN.sub("", squeezed(line)) for line in solution.splitlines())
    return all(line in squeezed(cell) for line in lines)


def require_ready(file: Path, code: Sequence[NotebookNode]) -> None:
    """Without its solutions, a lecturer's notebook must have no answer, and every check."""
    cells = [cell for cell in code if not has_tag(cell, "solution")]
    sources = [cell.source for cell in cells]
    solutions = [cell.source for cell in code if has_tag(cell, "solution")]
    copied = (one for one in solutions if any(_shows(shown, one) for shown in sources))
    for name in [*_answered(cells), *exercises_in(copied)]:
        raise ValueError(
            f"{file} seems to hold an answer to {name}. Give that cell the tag 'solution', "
            "or leave only ... in the answer's place, with no answer in a comment. Then run it and save."
        )
    calls = [REMARK.sub("", source) for source in sources]
    for name, count in Counter(name for name, _ in HANDING_IN.findall("\n".join(calls))).items():
        if count > 1:
            raise ValueError(
                f"{file} has gv.grade for {name} twice, perhaps in a comment. "
                "Give an answer the tag 'solution', and another exercise a name of its own."
            )
    if any("add_exercise(" in source and not adds_a_check(source) for source in calls):
        raise ValueError(
            f"{file} has a check in a comment, which students could read. Delete it, or take the # away."
        )
    asked = exercises_in(sources)
    known = [*run_checks(file, sources).added_by, *whole_notebooks(asked)]
    for name in asked:
        if name not in known:
            raise ValueError(f"{file} has no check for {name}. Call gv.add_exercise for it.")
