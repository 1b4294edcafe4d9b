"""A checked proof, and how it is laid out on the page."""

import html
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .script import CITATION, Script

# From the weakest to the strongest. The colours read on white and on black.
MARKS = {
    "refuted": ("✗", "#e5484d"),
    "unknown": ("?", "#b57d00"),
    "tested": ("≈", "#b57d00"),
    "cited": ("§", "#3d82e6"),
    "proved": ("✓", "#1f9a4b"),
}
RELATIONS = {"==": "=", "<=": r"\le", ">=": r"\ge", "=>": r"\Rightarrow"}


def weakest(marks: Iterable[str]) -> str:
    return min(marks, key=list(MARKS).index, default="proved")


def prose(text: str) -> str:
    """Text stays text, but for $mathematics$ and the [names of facts]."""
    return CITATION.sub(
        lambda found: f"<i>{found[2]}</i>" if found[2] else rf"\({found[1]}\)", html.escape(text)
    )


def mathematics(latex: str) -> str:
    return rf"\(\displaystyle {html.escape(latex)}\)" if latex else ""


def badge(mark: str | None) -> str:
    if mark is None:
        return ""
    sign, colour = MARKS[mark]
    return f'<span style="color: {colour}; white-space: nowrap">{sign} {mark}</span>'


def row(*cells: tuple[str, str], span: int = 1) -> str:
    """Cells are (content, style). The last one spans `span` columns."""
    shared = "padding: 3px 5px; text-align: left; vertical-align: baseline; border: none"
    spans = [1] * (len(cells) - 1) + [span]
    inside = "".join(
        f'<td colspan="{n}" style="{shared}; {style}">{content}</td>'
        for (content, style), n in zip(cells, spans, strict=True)
    )
    return f'<tr style="background: transparent">{inside}</tr>'


def panel(heading: str, rows: Iterable[str], footer: str = "", mark: str | None = None) -> str:
    colour = MARKS[mark][1] if mark else "#999999"
    return (
        f'<div class="gapviz-proof mathjax_process" style="border-left: 3px solid {colour}; '
        f'padding: 2px 0 2px 12px; margin: 4px 0"><div>{heading}</div>'
        '<table style="width: 100%; margin: 4px 0; table-layout: auto; font-size: 100%">'
        f"{''.join(rows)}</table><div>{footer}</div></div>"
    )


@dataclass
class Line:
    relation: str
    latex: str
    reason: str = ""
    mark: str | None = None  # the opening expression of a chain claims nothing
    note: str = ""
    counterexample: dict[str, Any] | None = None

    def html(self) -> str:
        relation = mathematics(RELATIONS.get(self.relation, self.relation))
        main = row(
            (relation, "width: 1%"),
            (mathematics(self.latex), ""),
            (prose(self.reason), "width: 30%; font-size: 90%"),
            (badge(self.mark), "width: 1%; font-size: 90%"),
        )
        if not self.note or self.mark is None:
            return main
        return main + row(("", ""), (prose(self.note), f"color: {MARKS[self.mark][1]}"), span=3)


@dataclass(repr=False)
class Proof:
    """Checked lines. `status` is the weakest of their marks."""

    name: str | None
    script: Script
    conclusion: str
    heading: str
    lines: list[Line]
    footer: str = ""

    @property
    def status(self) -> str:
        return weakest(line.mark for line in self.lines if line.mark)

    def html(self) -> str:
        title = f"<b>{html.escape(self.name[0].upper() + self.name[1:])}.</b> " if self.name else ""
        rows = (line.html() for line in self.lines)
        return panel(title + prose(self.heading), rows, prose(self.footer), self.status)

    def __repr__(self) -> str:
        notes = "".join(
            f"\n  step {n}: {line.note}" for n, line in enumerate(self.lines) if line.note
        )
        return f"{self.name or 'Proof'}: {self.status}{notes}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        marks = Counter(line.mark for line in self.lines if line.mark)
        return {"text/html": self.html()}, {"gapviz": {"marks": dict(marks)}}


@dataclass(repr=False)
class Rechecked:
    """The named proofs of a setting, checked again after a change to its facts."""

    heading: str
    proofs: dict[str, Proof] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return weakest(proof.status for proof in self.proofs.values())

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {proof.status}" for name, proof in self.proofs.items())

    def _repr_html_(self) -> str:
        rows, sound = [], []
        for name, proof in self.proofs.items():
            broken = [n for n, line in enumerate(proof.lines) if line.mark == "refuted"]
            for n in broken:
                title = f"<b>{html.escape(name)}</b>, step {n}. {prose(proof.heading)}"
                rows.append(row((title, "padding-top: 10px"), span=4))
                rows += [Line("", proof.lines[n - 1].latex).html()] * bool(proof.lines[n].relation)
                rows.append(proof.lines[n].html())
            if broken:
                rows.append(row(("", ""), (prose(proof.footer), ""), span=3))
            else:
                rests = proof.status == "unknown" and "It rests on" in repr(proof)
                sound.append(
                    f"{html.escape(name)} {'(rests on the above)' if rests else badge(proof.status)}"
                )
        return panel(prose(self.heading), rows, " · ".join(sound), self.status)
