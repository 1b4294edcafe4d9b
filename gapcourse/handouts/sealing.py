"""Rewrite the cells that add a lecturer's checks, so that they hold no answer."""

import ast
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from nbformat import NotebookNode

from gapviz.exercises.answers import as_numbers, failure
from gapviz.exercises.flaws import FlawCheck
from gapviz.exercises.grading import ADDED
from gapviz.exercises.proofs import ProofCheck

from ..cells.dependencies import names_in
from ..cells.exercises import course_cells
from ..cells.reading import exercises_in
from ..cells.statements import answer_names, is_a, parsed, statements_of
from .checks import adds_a_check, run_checks
from .needs import Statement, givers, needs, read_when_called
from .stand_ins import IMPORTS, NO_VERDICT, stand_in

HEADING = "# Run this cell first. It sets up the exercise."  # JupyterLab shows it on the fold
WORKS_UNNAMED = re.compile(r"from \S+ import \*|[\w.]+\.seed\(\d+\)")  # on later cells


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in str(cell.metadata.get("tags")).lower()


def _without_docstrings(statement: str) -> str:
    (top,) = parsed(statement)
    for node in ast.walk(top):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(top)


def _is_import(statement: str) -> bool:
    return is_a(statement, ast.Import, ast.ImportFrom)


def _defines_one_thing(statement: str) -> bool:
    """Unlike a table of problems, which may have their solutions too."""
    match parsed(statement):
        case [ast.FunctionDef() | ast.Assign(value=ast.Constant() | ast.Lambda() | ast.Call())]:
            return True
    return _is_import(statement)


class _Sealer:
    """Cells are known by their places among the code cells, and statements among all of theirs."""

    def __init__(self, file: Path, cells: Sequence[NotebookNode]) -> None:
        self.file = file
        self.cells = cells
        self.statements = [
            Statement(place, text)
            for place, cell in enumerate(cells)
            for text in statements_of(cell.source)
        ]
        self.solutions = {place for place, cell in enumerate(cells) if has_tag(cell, "solution")}
        ADDED.clear()
        added_by, self.variables = run_checks(file, [cell.source for cell in cells])
        homes = [statement.cell for statement in self.statements]
        self.adders = {}
        for name, ((cell, number), *others) in added_by.items():
            if others:
                raise ValueError(f"{file} has two checks named {name}. Rename one, or delete it.")
            self.adders[name] = homes.index(cell) + number
        self.with_checks = {place for place, cell in enumerate(cells) if adds_a_check(cell.source)}
        self.with_checks |= {homes[adder] for adder in self.adders.values()}
        self.shown = set(range(len(cells))) - self.solutions - self.with_checks

    def _is_own_code(self, place: int) -> bool:
        """An import is, if its module lies beside the notebook."""
        text = self.statements[place].text
        if not _is_import(text):
            return True
        package = text.split()[1].partition(".")[0]
        files = [f"{package}.py", f"{package}/__init__.py"]
        return any((self.file.parent / file).exists() for file in files)

    def _secrets(self) -> dict[int, str]:
        """Each statement that may be an answer, with its exercise."""
        secrets: dict[int, str] = {}
        for name, adder in self.adders.items():
            if not isinstance(ADDED[name], FlawCheck | ProofCheck):
                secrets |= dict.fromkeys(needs(self.statements, adder), name)
        for place, (cell, text) in enumerate(self.statements):
            for name, tried in answer_names(text).items() if cell in self.with_checks else ():
                secrets |= dict.fromkeys(givers(self.statements, place, tried), name)
        return {place: name for place, name in secrets.items() if self._is_own_code(place)}

    def _for_students(self) -> set[int]:
        """What the students' cells are and need."""
        needed = set()
        for place, (cell, text) in enumerate(self.statements):
            if cell in self.shown or WORKS_UNNAMED.fullmatch(text):
                needed |= needs(self.statements, place)
        return {place for place in needed if self.statements[place].cell not in self.solutions}

    def _is_shared(self, place: int) -> bool:
        cell = self.statements[place].cell
        is_offered = (
            has_tag(self.cells[cell], "shared") or self.cells[cell].source in course_cells()
        )
        return cell in self.shown and is_offered

    def _require_no_leak(self, secrets: dict[int, str], for_students: set[int]) -> None:
        for place in sorted(for_students & secrets.keys()):
            if not self._is_shared(place):
                names = names_in(self.statements[place].text)
                name = min(names.assigned or names.read)
                raise ValueError(
                    f"In {self.file}, the check of {secrets[place]} uses `{name}`, and so does a cell "
                    "for students. If that gives the answer away, keep it and every use of it in the "
                    "check's cell. If not, put it in a cell of its own, with the tag 'shared'."
                )

    def _require_the_same_data(self, for_students: set[int], shared: set[int]) -> None:
        """Random numbers differ without a seed, or after a solution has drawn some."""
        texts = [self.statements[place].text for place in shared]
        kept = [self.statements[place] for place in sorted(for_students)]
        by_cell = groupby(kept, key=lambda statement: statement.cell)
        sources = ["\n".join(text for _, text in cell) for _, cell in by_cell]
        theirs = run_checks(self.file, sources, lambda cell: any(text in cell for text in texts))
        for name in sorted({name for text in texts for name in names_in(text).assigned}):
            first, second = (
                as_numbers(run.get(name)) for run in (self.variables, theirs.variables)
            )
            if first is not None and second is not None and first.tobytes() != second.tobytes():
                raise ValueError(
                    f"In {self.file}, a check uses `{name}`, and students would get other numbers "
                    "for it. Give it a seed in its own cell, as with np.random.default_rng(0)."
                )

    def _require_lasting_names(self) -> None:
        """All checks are added before any is used, so a function would see a name's last value."""
        needed = {name: needs(self.statements, adder) for name, adder in self.adders.items()}
        cells = {self.statements[place].cell for places in needed.values() for place in places}
        for exercise, places in needed.items():
            texts = [self.statements[place].text for place in places]
            read = {name for text in texts for name in read_when_called(text)}
            for cell, text in self.statements[max(places) + 1 :]:
                is_new = cell in cells and text not in texts and not _is_import(text)
                if is_new and (changed := read & names_in(text).assigned):
                    raise ValueError(
                        f"In {self.file}, the check of {exercise} uses `{min(changed)}`, "
                        "which is defined again further down. Rename one of the two."
                    )

    def _require_their_own_cells(self) -> None:
        for name, adder in self.adders.items():
            cells = range(len(self.cells))
            asking = {cell for cell in cells if name in exercises_in([self.cells[cell].source])}
            if asking and not asking & self.shown:
                raise ValueError(
                    f"In {self.file}, gv.grade for {name} is only in the cell of a check or a solution, "
                    "which students do not get. The exercise needs a cell of its own that ends with "
                    f'gv.grade("{name}", …).'
                )
            if any(cell < self.statements[adder].cell for cell in asking & self.shown):
                raise ValueError(f"In {self.file}, move the check of {name} above its exercise.")

    def _flaw_as_written(self, name: str, secrets: dict[int, str]) -> set[int]:
        """Its argument is the question, so its code can go along. Empty if more would go with it."""
        adder = self.adders[name]
        needed = needs(self.statements, adder)
        rest = [self.statements[place] for place in needed - {adder}]
        is_plain = is_a(self.statements[adder].text, ast.Expr) and all(
            cell in self.shown or (cell not in self.solutions and _defines_one_thing(text))
            for cell, text in rest
        )
        is_clear = all(map(self._is_shared, needed & secrets.keys()))
        return needed if isinstance(ADDED[name], FlawCheck) and is_plain and is_clear else set()

    def _stand_in(self, name: str) -> str:
        try:
            return stand_in(ADDED[name])
        except Exception as error:
            raise ValueError(
                f"In {self.file}, the check of {name} fails. {failure(error)}"
            ) from None

    def sources(self) -> dict[int, str]:
        secrets = self._secrets()
        kept = self._for_students()
        self._require_no_leak(secrets, kept)
        self._require_lasting_names()
        self._require_the_same_data(kept, kept & secrets.keys())
        self._require_their_own_cells()
        stand_ins: dict[int, list[str]] = {cell: [] for cell in self.with_checks}
        for name, adder in self.adders.items():
            cell = self.statements[adder].cell
            if cell not in self.solutions and (as_written := self._flaw_as_written(name, secrets)):
                kept |= as_written
            else:
                check = NO_VERDICT if cell in self.solutions else self._stand_in(name)
                stand_ins[cell].append(f"gv.add_exercise({name!r}, {check})")
        sources = {}
        for cell, added in stand_ins.items():
            own = (self.statements[place] for place in sorted(kept))
            texts = [_without_docstrings(text) for home, text in own if home == cell]
            texts = [text for text in texts if text not in IMPORTS.splitlines()]
            sources[cell] = "\n\n".join([f"{HEADING}\n{IMPORTS}", *texts, *added])
        return sources


def seal(file: Path, cells: Sequence[NotebookNode]) -> None:
    """`cells` are the code cells, with the solutions."""
    for place, source in _Sealer(file, cells).sources().items():
        cells[place].source = source
        cells[place].metadata = NotebookNode(jupyter={"source_hidden": True})
