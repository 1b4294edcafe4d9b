"""What a setting holds: letters, assumptions, facts, and the lemmas proved in it so far."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from .errors import Slip, naming, unknown_name
from .kernel.terms import TRUE, Term
from .kernel.theorems import Given, Theorem, assume
from .notation import Notation
from .proof import Proof


@dataclass(frozen=True)
class Lemma:
    """A named proof. `redo` checks it again among other givens."""

    proof: Proof
    theorem: Theorem
    redo: Callable[["Givens"], "Lemma"]
    home: "Givens"
    cited: dict[str, str]  # the status that each lemma had when this one cited it


# Running a cell of givens again makes a new setting, with no lemmas. To say what to run then, this
# remembers, for the names of a setting's letters and facts, each lemma and what it cited, and the
# statements that were last given. They are used for advice alone.
_proved_before: dict[tuple[str, ...], dict[str, list[str]]] = {}
_last_run: dict[tuple[str, ...], tuple[object, ...]] = {}


@dataclass
class Givens:
    notation: Notation = field(default_factory=Notation)
    assumptions: list[Term] = field(default_factory=list)
    examples: list[Term] = field(default_factory=list)
    facts: dict[str, Given] = field(default_factory=dict)
    lemmas: ChainMap[str, Lemma] = field(default_factory=ChainMap)
    outer: "Givens | None" = None

    def continued(self) -> "Givens":
        """It also sees the lemmas that are proved out here later."""
        return Givens(
            self.notation.copy(),
            list(self.assumptions),
            list(self.examples),
            dict(self.facts),
            self.lemmas.new_child(),
            self,
        )

    def __contains__(self, name: object) -> bool:
        return name in self.facts or name in self.lemmas

    def theorem(self, name: str) -> Theorem:
        return assume(self.facts[name]) if name in self.facts else self.lemmas[name].theorem

    def case_of(self, name: str) -> Term:
        return TRUE if name in self.facts else self.lemmas[name].proof.script.condition

    def _cited_by(self, name: str) -> list[str]:
        return self.lemmas[name].proof.cites if name in self.lemmas else []

    def _key(self) -> tuple[str, ...]:
        return (
            *(self.outer._key() if self.outer else ()),
            "",
            *self.notation.letters,
            "",
            *self.facts,
        )

    def _history(self) -> dict[str, list[str]]:
        return _proved_before.setdefault(self._key(), {})

    def _whole_history(self) -> dict[str, list[str]]:
        return (self.outer._whole_history() if self.outer else {}) | self._history()

    def add(self, name: str, lemma: Lemma) -> None:
        self.lemmas[name] = lemma
        self._history()[name] = lemma.proof.cites

    def statuses(self, names: Iterable[str]) -> dict[str, str]:
        return {it: self.lemmas[it].proof.status for it in names if it not in self.facts}

    def refresh(self, names: Iterable[str]) -> None:
        """Check a lemma again if one that it cites has since been broken, or mended."""
        for name in (it for it in in_order(names, self._cited_by) if it not in self.facts):
            lemma = self.lemmas[name]
            if lemma.home.statuses(lemma.cited) != lemma.cited:
                with naming(f"in [{name}], which cites a lemma that has changed"):
                    lemma.home.lemmas[name] = lemma.redo(lemma.home)

    def _statements(self) -> tuple[object, ...]:
        return (*self.assumptions, *self.facts.values())

    def remember(self) -> None:
        _last_run[self._key()] = self._statements()

    def has_old_outer(self) -> bool:
        """Whether a setting that this one continues has been changed and run again since."""
        outer = self.outer
        return bool(
            outer and (_last_run[outer._key()] != outer._statements() or outer.has_old_outer())
        )

    def lost(self, names: Iterable[str] | None = None) -> list[str]:
        """Of the lemmas that were proved before the givens were run again, those that these need."""
        history = self._whole_history()
        needed = in_order(history if names is None else names, lambda it: history.get(it, []))
        return [name for name in needed if name in history and name not in self]

    def in_proving_order(self) -> list[str]:
        return [it for it in in_order(self.lemmas, self._cited_by) if it not in self.facts]

    def leads_to(self, name: str, other: str | None) -> bool:
        return other in in_order([name], self._cited_by)

    def require_citable(self, names: list[str], own_name: str | None) -> None:
        for name in names:
            if self.leads_to(name, own_name):
                through = "" if name == own_name else f", and [{name}] rests on [{own_name}]"
                raise Slip(f"a proof cannot rest on itself{through}.")
        missing = [name for name in names if name not in self]
        if missing and missing[0] in self._whole_history():
            raise Slip(
                f"[{missing[0]}] is gone, because the cell of givens was run again. "
                + run_again(self.lost(missing))
            )
        if missing:
            known = ", ".join(f"[{name}]" for name in [*self.facts, *self.lemmas]) or "none"
            hint = f"If it is a lemma, run the cell that proves it first (known here: {known})."
            raise unknown_name("fact", missing[0], [*self.facts, *self.lemmas], hint)


def in_order(names: Iterable[str], cited_by: Callable[[str], list[str]]) -> list[str]:
    """The names and all that they cite, each after what it cites."""
    seen: set[str] = set()

    def visit(some: Iterable[str]) -> Iterator[str]:
        for name in some:
            if name not in seen:
                seen.add(name)
                yield from visit(cited_by(name))
                yield name

    return list(visit(names))


def run_again(names: list[str]) -> str:
    cells = "cells that prove" if names[1:] else "cell that proves"
    return f"Run the {cells} {', '.join(f'[{name}]' for name in names)}, and then this one."
