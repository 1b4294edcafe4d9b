"""What a setting holds: variables, assumptions, facts, and the lemmas proved in it so far."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..errors import naming
from ..kernel.terms import TRUE, Term
from ..kernel.theorems import Given, Theorem, assume
from ..syntax.notation import Notation
from ..syntax.steps import Draft
from .proof import Proof


@dataclass(frozen=True, eq=False)
class Lemma:
    """A named proof. `redo` checks it again among other givens."""

    proof: Proof
    theorem: Theorem
    redo: Callable[["Givens"], "Lemma"]
    home: "Givens"
    cited: dict[str, "Lemma"]


@dataclass
class Givens:
    notation: Notation = field(default_factory=Notation)
    assumptions: list[Given] = field(default_factory=list)
    examples: list[Term] = field(default_factory=list)
    facts: dict[str, Given] = field(default_factory=dict)
    lemmas: ChainMap[str, Lemma] = field(default_factory=ChainMap)
    outer: "Givens | None" = None
    declared: list[dict[str, Any]] = field(
        default_factory=list
    )  # the variables, as they were typed
    drafts: dict[Given, Draft] = field(default_factory=dict)
    proved_conditions: dict[Term, list[Theorem]] = field(default_factory=dict)
    supplied: Term = TRUE  # the values of an author's own example

    @property
    def implied(self) -> list[Given]:
        """By showing a variable as a norm or a square."""
        return [
            Given(statement, f"the notation for {statement.args[0].name}", kind="notation")
            for statement in self.notation.implied()
        ]

    @property
    def standing(self) -> list[Given]:
        return [*self.assumptions, *self.implied]

    @property
    def everything(self) -> list[Given]:
        return [*self.standing, *self.facts.values()]

    def continued(self) -> "Givens":
        """It also sees the lemmas that are proved out here later."""
        return Givens(
            self.notation.copy(),
            list(self.assumptions),
            list(self.examples),
            dict(self.facts),
            self.lemmas.new_child(),
            self,
            list(self.declared),
            dict(self.drafts),
            dict(self.proved_conditions),
            self.supplied,
        )

    def __contains__(self, name: object) -> bool:
        return name in self.facts or name in self.lemmas

    def theorem(self, name: str) -> Theorem:
        return assume(self.facts[name]) if name in self.facts else self.lemmas[name].theorem

    def case_of(self, name: str) -> Term:
        return TRUE if name in self.facts else self.lemmas[name].proof.draft.condition

    def cited_by(self, name: str) -> list[str]:
        return self.lemmas[name].proof.cites if name in self.lemmas else []

    def lemmas_among(self, names: Iterable[str]) -> dict[str, Lemma]:
        return {it: self.lemmas[it] for it in names if it in self.lemmas}

    def refresh(self, names: Iterable[str]) -> None:
        """Check a lemma again if one that it cites has been proved anew."""
        for name in (it for it in in_order(names, self.cited_by) if it in self.lemmas):
            lemma = self.lemmas[name]
            if lemma.home.lemmas_among(lemma.cited) != lemma.cited:
                with naming(f"in [{name}], which cites a lemma that has changed"):
                    lemma.home.lemmas[name] = lemma.redo(lemma.home)

    def in_proving_order(self) -> list[str]:
        return [it for it in in_order(self.lemmas, self.cited_by) if it in self.lemmas]

    def leads_to(self, name: str, other: str | None) -> bool:
        return other in in_order([name], self.cited_by)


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


def with_its_lemmas(proof: Proof) -> list[Proof]:
    """Each after those that it cites."""
    named = {it.name: it for it in proof.earlier}
    cited = in_order(proof.cites, lambda name: named[name].cites if name in named else [])
    return [*(named[name] for name in cited if name in named), proof]
