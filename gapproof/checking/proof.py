"""A checked proof, and how it is laid out."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..kernel.theorems import Theorem, mark, weakest
from ..rendering import latex_export
from ..rendering.latex_reading import in_commands
from ..rendering.markdown import badge, coloured, displayed, panel, prose, table, text
from ..rendering.typesetting import RELATIONS
from ..syntax.steps import Draft

COLUMNS = {"step": 5, "&nbsp;": 4, "formula": 52, "reason": 26, "mark": 13}
SIGNS = {**RELATIONS, "=>": r"\Rightarrow", "": ""}


def games(tables: list[str], caption: str = "") -> list[str]:
    return [caption, '<div class="gapviz-game">', *tables, "</div>"] if tables else []


@dataclass
class Line:
    relation: str
    latex: str
    reason: str = ""
    mark: str | None = None  # the opening formula of a chain claims nothing
    note: str = ""
    counterexample: dict[str, Any] | None = None
    cites: list[str] = field(default_factory=list)
    repeats: bool = False  # it is one of the givens
    game: list[str] = field(default_factory=list)  # the tables of its counterexample
    inherits: bool = False  # it is unknown only because what it rests on is
    inference: Any = field(default=None, compare=False)  # what was claimed, and from what

    def rows(self, number: int, numbered: bool = True) -> Iterator[list[str]]:
        yield [
            coloured(f"{number}." * numbered, None),
            displayed(SIGNS[self.relation]),
            displayed(self.latex),
            prose(self.reason, self.cites),
            badge(self.mark, self.repeats),
        ]
        if self.note:
            yield ["", "", coloured(prose(self.note), self.mark), "", ""]


@dataclass(repr=False)
class Proof:
    """Checked lines. `rests_on` names the facts that they use, through lemmas too.

    A proof with a `title`, such as "Theorem", has an `entry` for the index of results.
    """

    name: str | None
    draft: Draft
    heading: str
    lines: list[Line]
    rests_on: frozenset[str] = frozenset()
    footer: str = ""
    game: list[str] = field(default_factory=list)  # one that breaks the conclusion
    title: str = ""
    entry: dict[str, Any] = field(default_factory=dict)
    theorem: Theorem | None = None  # the kernel's, for all values of the heading's variables
    above: frozenset[str] = frozenset()  # the reader's own results that it rests on
    example: dict[str, Any] | None = None  # for a theorem: values that meet its givens
    example_page: list[str] = field(default_factory=list)
    # To check it again among other givens: the method of Setting that made it, with its arguments;
    # the named proofs that came before it; and the text of each named given.
    call: dict[str, Any] = field(default_factory=dict)
    earlier: list["Proof"] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)

    @property
    def status(self) -> str:
        """Only the kernel's theorem makes a proof hold. Without one, the marks tell how it fails."""
        marks = [line.mark for line in self.lines if line.mark]
        if self.theorem:
            return weakest([mark(self.theorem), *marks])
        return failure if (failure := weakest(marks)) in ("refuted", "tested") else "unknown"

    @property
    def cites(self) -> list[str]:
        return list(dict.fromkeys(name for line in self.lines if line.mark for name in line.cites))

    def broken_lines(self) -> list[int]:
        """Those that are refuted, or else the first that fails by a fault of its own."""
        lines = list(enumerate(self.lines))
        is_open = lambda it: it.mark == "unknown" and it.note and not it.inherits
        refuted = [n for n, line in lines if line.mark == "refuted"]
        return refuted or [n for n, line in lines if is_open(line)][:1]

    def markdown(self) -> str:
        title = f"<b>{text(self.name[0].upper() + self.name[1:])}.</b> " if self.name else ""
        title = f"<b>{text(f'{self.title} ({self.name})')}.</b> " if self.title else title
        numbered = len(self.lines) > 1
        rows = (row for n, line in enumerate(self.lines) for row in line.rows(n, numbered))
        blocks = [title + prose(self.heading, self.cites), table(COLUMNS, rows)]
        for game in dict.fromkeys(tuple(line.game) for line in self.lines):
            steps = (f"step {n}" for n, line in enumerate(self.lines) if tuple(line.game) == game)
            blocks += games([*game], f"The game that breaks {' and '.join(steps)}:" * numbered)
        return panel([*blocks, self.ending(), *games(self.game), *self.example_page], self.status)

    def working(self) -> str:
        """Its lemmas and then itself, in Markdown. "It still holds" would read as partial credit."""
        from .givens import with_its_lemmas

        bare = (replace(proof, footer="", game=[]) for proof in with_its_lemmas(self))
        return "".join(f"{proof.markdown()}\n\n" for proof in bare)

    def ending(self) -> str:
        return prose(self.footer, self.rests_on)

    def latex(self) -> str:
        """An `align*` to paste into a paper. A line that is not proved says so."""
        rows = [f"& {latex_export.sentence(self.heading, [])}"] * bool(self.heading)
        for line in self.lines:
            warning = "" if line.mark in (None, "proved", "cited") else f" ({line.mark})"
            reason = (line.reason + warning).strip()
            row = f"&{SIGNS[line.relation]} {in_commands(line.latex)}"
            rows.append(f"{row} && {latex_export.sentence(reason, line.cites)}" if reason else row)
        return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"

    def __repr__(self) -> str:
        notes = (f"\n  step {n}: {line.note}" for n, line in enumerate(self.lines) if line.note)
        is_given = all(line.repeats for line in self.lines if line.mark)
        status = "given" if is_given and self.status == "proved" else self.status
        return f"{self.name or 'Proof'}: {status}{''.join(notes)}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        marks = Counter(line.mark for line in self.lines if line.mark)
        # As text, since a notebook would sort the entry's keys.
        about = {"marks": dict(marks)} | ({"result": json.dumps(self.entry)} if self.entry else {})
        return {"text/markdown": self.markdown()}, {"gapviz": about}


@dataclass(repr=False)
class Rechecked:
    """The named proofs of a setting, checked again after a change to the facts `changed`."""

    heading: str
    changed: list[str]
    proofs: dict[str, Proof]
    footer: str = ""  # warnings that the change was not put to the whole test
    untouched: Collection[str] = ()  # the proofs that do not rest on the change

    @property
    def status(self) -> str:
        return weakest(proof.status for proof in self.proofs.values())

    def __repr__(self) -> str:
        marks = (f"{name}: {proof.status}" for name, proof in self.proofs.items())
        return "\n".join([*marks, self.footer]).strip()

    def _repr_markdown_(self) -> str:
        blocks = [prose(self.heading, self.changed)]
        others = []
        for name, proof in self.proofs.items():
            broken = [] if name in self.untouched else proof.broken_lines()
            for n in broken:
                line = proof.lines[n]
                above = Line("", proof.lines[n - 1].latex).rows(n - 1) if line.relation else ()
                blocks.append(f"<b>{text(name)}</b>, step {n}. {prose(proof.heading)}")
                blocks += [table(COLUMNS, [*above, *line.rows(n)]), *games(line.game)]
            if broken:
                blocks += [proof.ending(), *games(proof.game)]
            elif name not in self.untouched:
                is_open = proof.status == "unknown"
                verdict = coloured("? not proved", "unknown") if is_open else badge(proof.status)
                others.append(f"<i>{text(name)}</i> {verdict}")
        if count := len(self.untouched):
            others.append(f"{count} other {'proofs do' if count > 1 else 'proof does'} not use it")
        blocks += [" · ".join(others), prose(self.footer)]
        return panel(blocks, None if self.footer and self.status == "proved" else self.status)
