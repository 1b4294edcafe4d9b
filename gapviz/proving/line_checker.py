"""Check the steps of one proof, and say of each what a reader needs to know."""

from collections.abc import Sequence

from .context import NOT_FOUND, Context, Decision, MayBeUndefined
from .errors import Slip, naming
from .example_search import Values
from .explaining import false_at, filled
from .givens import Givens
from .kernel.effort import WORK, Effort
from .kernel.terms import BLANK, INTEGER, NUMBER, STATEMENT, TRUE, Term, Undecided
from .kernel.theorems import Given, Theorem, assume, instance
from .notation import spelled
from .proof import Line
from .proof_search import linked
from .reruns import require_citable
from .steps import Citation, Draft, Step
from .sympy_bridge import to_sympy
from .typesetting import typeset


class LineChecker:
    """`name` is the proof's own, which it may not cite."""

    def __init__(self, givens: Givens, draft: Draft, name: str | None = None) -> None:
        self.givens = givens
        self.notation = draft.notation
        self.name = name
        self.heading = Given(draft.condition, "the heading")
        standing = [*givens.assumptions, *givens.notation.implied()]
        self.context = Context(
            [*map(Given, standing), *[self.heading] * (draft.condition != TRUE)],
            {name: assume(fact) for name, fact in givens.facts.items()},
            givens.examples,
            self.notation,
        )

    def latex(self, term: Term) -> str:
        return typeset(term, self.notation)

    def unchecked(self, step: Step, mark: str | None = None) -> Line:
        latex = typeset(step.term, self.notation, side=step.term.kind != STATEMENT)
        cites = [citation.name for citation in step.citations]
        return Line(step.relation, latex, step.reason, mark, cites=cites)

    def _instance(self, citation: Citation) -> Theorem:
        theorem = self.givens.theorem(citation.name)
        variables = {spelled(it.name): it for it in theorem.variables}
        values = {spelled(word): value for word, value in citation.values.items()}
        numbers = all(value.kind in (NUMBER, INTEGER) for value in values.values())
        if values.keys() != variables.keys() or not numbers:
            wanted = "; ".join(f"{it.name} = ..." for it in theorem.variables)
            how = f": {wanted}], with a number or a formula for the dots" if wanted else "]"
            raise Slip(f"cite this fact as [{citation.name}{how}.")
        if not values:
            return theorem
        return instance(theorem, {variables[word]: value for word, value in values.items()})

    def check(self, step: Step, premise: Given | None = None) -> tuple[Line, Decision]:
        line = self.unchecked(step, "unknown")
        values = [value for it in step.citations for value in it.values.values()]
        with naming(step.place):
            require_citable(self.givens, line.cites, self.name)
            self.givens.refresh(line.cites)
            if step.claim is None or any(it.kind == BLANK for it in (step.claim, *values)):
                return line, Decision("unknown")
            named = [self._instance(citation) for citation in step.citations]
        above = [assume(premise)] if premise else []
        named += above
        effort = Effort()
        try:
            self.context.require_defined(values, named, effort)
            decision = self.context.decide(
                step.claim, named, effort, [it.statement for it in above]
            )
        except Undecided as why:
            decision = Decision("unknown", why=why)
        line.mark = decision.mark
        if decision.values is not None:
            self.refute(line, step.claim, decision.values)
        elif decision.theorem and line.mark == "unknown":
            line.note = f"It rests on {self._weak_link(line.cites)}, which is not proved."
        elif decision.domain and decision.why:
            line.note = "The checker could not derive this from the facts that its reason names"
            line.note += "." if str(decision.why) == NOT_FOUND else f": {decision.why}."
            line.note += self._hint(step.claim, line.cites, [*named, decision.domain], effort)
        elif decision.why:
            line.note = self.undecided(decision.why)
        return line, decision

    def _weak_link(self, cites: list[str]) -> str:
        trust = lambda name: {given.mark for given in self.givens.theorem(name).rests_on}
        return next((f"[{name}]" for name in cites if "unknown" in trust(name)), "the line above")

    def refute(self, line: Line, claim: Term, values: Values) -> None:
        line.mark = "refuted"
        line.note = false_at(claim, values, self.notation)
        everything = filled(values, self.notation).items()
        line.counterexample = {name.name: to_sympy(value) for name, value in everything}

    def undecided(self, why: Undecided) -> str:
        need = f" ${self.latex(why.need)}$" if isinstance(why, MayBeUndefined) else ""
        return f"Undecided: {why}{need}."

    def _hint(self, claim: Term, cites: list[str], named: Sequence[Theorem], effort: Effort) -> str:
        spare = {name: it for name, it in self._usable().items() if name not in cites}
        found = self.context.missing(claim, named, spare, effort.afresh())
        if not found or not found[0]:
            return " It found no counterexample either, so try a smaller step."
        wanted = " and ".join(f"[{name}]" for name in found[0])
        facts = f"facts {wanted}, each in its own" if found[0][1:] else f"fact {wanted}, in"
        return f" It would follow if the reason named the {facts} square brackets."

    def _usable(self) -> dict[str, Theorem]:
        """The facts, and the lemmas that are proved and can be named without values."""
        lemmas = {
            name: lemma.theorem
            for name, lemma in self.givens.lemmas.items()
            if lemma.proof.status == "proved"
            and not lemma.theorem.variables
            and not self.givens.leads_to(name, self.name)
        }
        return lemmas | self.context.facts

    def what_is_left(self, conclusion: Term) -> str:
        """A refuted step breaks the proof. Does the conclusion fall with it?"""
        effort = Effort()
        decision = self.context.decide(conclusion, list(self.context.facts.values()), effort)
        if decision.values is not None:
            also = linked([conclusion], self.context.statements)
            where = false_at(conclusion, decision.values, self.notation, also)
            return f"The conclusion ${self.latex(conclusion)}$ falls too. {where}"
        usable = list(self._usable().values())
        if decision.theorem or (
            decision.domain and self.context.follows(conclusion, usable, effort.afresh(WORK // 3))
        ):
            return "This breaks the proof, but its conclusion still holds by another route."
        return "This breaks the proof. The conclusion itself may still be true."
