"""A setting declares letters, assumptions and named facts. Proofs are written inside one."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from . import methods, reruns
from .errors import Slip, naming, quoted, unknown_name
from .givens import Givens, Lemma
from .kernel.terms import BLANK, INTEGER, NUMBER, STATEMENT, TRUE, VECTOR, Term, letters
from .kernel.theorems import Given, Theorem, assume, discharge
from .line_checker import LineChecker
from .markdown import badge, displayed, panel, prose, table, text
from .notation import Notation
from .parser import PASTED, statement
from .proof import Proof, Rechecked
from .sampling import sampling
from .steps import Draft, read_draft
from .typesetting import typeset

Method = Callable[[LineChecker, Draft], methods.Argument]


def _entries(what: str, given: Mapping[str, Any] | None) -> Iterable[tuple[str, Any]]:
    if given and not (isinstance(given, Mapping) and all(isinstance(it, str) for it in given)):
        raise Slip(f'{what} is a dictionary, with names in quotes: {{"a name": "..."}}.')
    return (given or {}).items()


def _read(source: str, notation: Notation) -> Term:
    with naming(f"In {quoted(source)}"):
        return statement(source, notation)


def _read_all(sources: Sequence[str], notation: Notation) -> list[Term]:
    return [
        _read(it, notation) for it in ([sources] if isinstance(sources, str) else sources or ())
    ]


def _heading(draft: Draft) -> str:
    names = ", ".join(f"${typeset(it, draft.notation)}$" for it in draft.variables)
    if draft.condition == TRUE:
        return f"For all real {names}:" if names else ""
    condition = f"${typeset(draft.condition, draft.notation)}$"
    if not names:
        return f"When {condition}:"
    is_plain = set(letters(draft.condition)) == set(draft.variables)
    return f"For all {condition}:" if is_plain else f"For all {names} with {condition}:"


def _as_lemma(proof: Proof, theorem: Theorem | None, heading: Given) -> Theorem:
    """What is not proved can still be named. It is then assumed, and passes on its weak mark."""
    draft = proof.draft
    if theorem and proof.status in methods.HOLDS:
        return discharge(theorem, heading, draft.variables)
    conclusion = TRUE if draft.conclusion.kind == BLANK else draft.conclusion
    mark = "tested" if proof.status == "tested" else "unknown"
    claim = draft.condition.implies(conclusion)
    return assume(Given(claim, proof.name or "", mark, draft.variables))


def _argue(givens: Givens, source: str, name: str | None, method: Method) -> Lemma:
    if name is not None and not (isinstance(name, str) and name == name.strip() != ""):
        raise Slip('Name a proof with text that has no spaces round it, as in name="case 1".')
    if name in givens.facts:
        raise Slip(f"{name!r} is already the name of a given fact.")
    draft = read_draft(source, givens.notation, givens)
    with naming("With this heading"):
        checker = LineChecker(givens, draft, name)
    lines, theorem = method(checker, draft)
    proof = Proof(name, draft, _heading(draft), lines)
    if proof.status == "refuted" and len(lines) > 1 and draft.conclusion.kind != BLANK:
        proof.footer = checker.what_is_left(draft.conclusion)
    lemma = _as_lemma(proof, theorem, checker.heading)
    used = lemma.rests_on.union(*(givens.theorem(it).rests_on for it in proof.cites))
    proof.rests_on = frozenset(it for it, fact in givens.facts.items() if fact in used)
    redo = lambda other: _argue(other, source, name, method)
    return Lemma(proof, lemma, redo, givens, givens.lemmas_among(proof.cites))


class Setting:
    """What a group of proofs may use.

    `numbers`, `integers` and `vectors` list letters; `names` gives LaTeX for a letter, and
    declares it as a number if nothing else does. `flags` maps a yes-or-no letter to the LaTeX for
    yes and for no. Every step may use `assume`; a step must name any of `facts` or `cited` that it
    uses. If the facts describe a quantity only loosely, `examples` says which values really occur,
    and counterexamples are drawn from those alone. `within` continues another setting.
    """

    def __init__(
        self,
        *,
        within: "Setting | None" = None,
        numbers: str = "",
        integers: str = "",
        vectors: str = "",
        names: Mapping[str, str] | None = None,
        flags: Mapping[str, tuple[str, str]] | None = None,
        assume: Sequence[str] = (),
        facts: Mapping[str, str] | None = None,
        cited: Mapping[str, str] | None = None,
        examples: Sequence[str] = (),
    ) -> None:
        if not isinstance(within, Setting | None):
            raise Slip("within= takes a setting itself, without quotes.")
        self.givens: Givens = within.givens.continued() if within else Givens()
        notation = self.givens.notation
        self._declare({NUMBER: numbers, INTEGER: integers, VECTOR: vectors}, flags, names)
        self._own_assumptions = _read_all(assume, notation)
        self._own_facts: list[str] = []
        for mark, entries in (
            ("proved", _entries("facts", facts)),
            ("cited", _entries("cited", cited)),
        ):
            for name, source in entries:
                if name in self.givens:
                    raise Slip(f"{name!r} already has a meaning in this setting.")
                self.givens.facts[name] = Given(_read(source, notation), name, mark)
                self._own_facts.append(name)
        self.givens.assumptions += self._own_assumptions
        self.givens.examples += _read_all(examples, notation)
        LineChecker(self.givens, Draft(notation))  # refuses contradictory givens
        reruns.remember(self.givens)

    def _declare(
        self,
        kinds: Mapping[str, str],
        flags: Mapping[str, tuple[str, str]] | None,
        names: Mapping[str, str] | None,
    ) -> None:
        notation = self.givens.notation
        for kind, words in kinds.items():
            if not isinstance(words, str):
                raise Slip(f'Write the {kind}s as one text, such as {kind}s="x y".')
            for word in words.translate(PASTED).replace(",", " ").split():
                notation.declare(word, kind)
        for word, looks in _entries("flags", flags):
            if not isinstance(looks, tuple | list) or len(looks) != 2:
                raise Slip(f"The flag {word!r} needs a pair: LaTeX for yes, and LaTeX for no.")
            flag = notation.declare(word, STATEMENT)
            notation.show_as(flag, looks[0])
            notation.show_as(~flag, looks[1])
        for word, latex in _entries("names", names):
            notation.show_as(
                notation.find(word) if word in notation else notation.declare(word), latex
            )
        notation.require_distinct()
        outer = self.givens.outer
        if outer and not set(outer.notation.implied()) <= set(notation.implied()):
            raise Slip("A letter that the outer setting shows as a norm or a square must stay one.")

    @property
    def proofs(self) -> dict[str, Proof]:
        return {name: lemma.proof for name, lemma in self.givens.lemmas.items()}

    def _repr_markdown_(self) -> str:
        latex = partial(typeset, notation=self.givens.notation)
        standing = ", ".join(f"${latex(it)}$" for it in self._own_assumptions)
        facts = (self.givens.facts[name] for name in self._own_facts)
        rows = (
            [
                f"<i>{text(it.name)}</i>",
                displayed(latex(it.statement)),
                badge("cited") * (it.mark == "cited"),
            ]
            for it in facts
        )
        heading = "<b>Given.</b>" + (prose(f" Throughout, {standing}.") if standing else "")
        return panel([heading, table({"name": 20, "fact": 70, "mark": 10}, rows)], kind="givens")

    def __repr__(self) -> str:
        return f"Setting with the facts: {', '.join(self.givens.facts) or 'none'}"

    def _argue(self, source: str, name: str | None, method: Method) -> Proof:
        with naming():
            lemma = _argue(self.givens, source, name, method)
        if name:
            self.givens.lemmas[name] = lemma
            reruns.history(self.givens)[name] = lemma.proof.cites
        if warning := reruns.about_the_outer(self.givens):
            lemma.proof.footer = f"{lemma.proof.footer} {warning}".strip()
        return lemma.proof

    def prove(self, source: str, name: str | None = None) -> Proof:
        """Check a chain, one step to a line: `<= formula  # reason, naming [a fact]`.

        A named proof can be cited by later ones. A formula left as `...` is a blank to fill in.
        """
        return self._argue(source, name, methods.line_by_line)

    def by_cases(self, goal: str, cases: Sequence[str], name: str | None = None) -> Proof:
        """Check that each of the named proofs reaches the goal, and that no case is left out."""
        return self._argue(goal, name, partial(methods.cases, names=cases))

    def by_calculus(self, source: str, at: str, slope: str, name: str | None = None) -> Proof:
        """Prove `left <= right` on an interval: it holds at one point, and from there
        right - left, whose derivative is `slope`, only grows in both directions."""
        return self._argue(source, name, partial(methods.calculus, at=at, slope=slope))

    def sample(self, source: str, name: str | None = None, trials: int = 200) -> Proof:
        """Try a claim on random values that its `for` heading allows. This proves nothing."""
        return self._argue(source, name, partial(sampling, trials=trials))

    def what_if(self, changes: Mapping[str, str | None]) -> Rechecked:
        """Check every named proof again, with some facts replaced, or dropped if given as None."""
        givens = self.givens
        other = replace(givens, facts=dict(givens.facts), lemmas=ChainMap())
        said = []
        for name, source in _entries("The change", changes):
            if name not in givens.facts:
                raise unknown_name("fact", name, givens.facts)
            fact = TRUE if source is None else _read(source, givens.notation)
            other.facts[name] = replace(givens.facts[name], statement=fact)
            new = "dropped" if source is None else f"${typeset(fact, givens.notation)}$"
            said.append(f"[{name}] is {new}")
        if not said:
            raise Slip('Nothing is changed. Name a fact, as in what_if({"rate": "eta <= 1"}).')
        lost = reruns.cells_to_run(givens)
        if not givens.lemmas:
            advice = lost or "Run the cells of the proofs that have a name= first."
            raise Slip(
                f"There is nothing to check: no named proof was run after the givens. {advice}"
            )
        with naming("With this change"):
            LineChecker(other, Draft(other.notation))
        for name in givens.in_proving_order():
            with naming(f"With this change, in the proof {name!r}"):
                other.lemmas[name] = givens.lemmas[name].redo(other)
        proofs = {name: lemma.proof for name, lemma in other.lemmas.items()}
        unused = [it for it in changes if all(it not in p.rests_on for p in self.proofs.values())]
        warnings = [f"None of these proofs uses [{name}]." for name in unused]
        warnings += [lost and f"Some proofs are left out. {lost}", reruns.about_the_outer(givens)]
        footer = " ".join(filter(None, warnings))
        return Rechecked(f"Suppose that {' and '.join(said)}.", list(changes), proofs, footer)
