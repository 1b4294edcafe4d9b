"""Check the steps of one proof, and say of each what a reader needs to know."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..counterexamples.small_games import Played
from ..errors import InputError, naming
from ..kernel.definitions import substitute
from ..kernel.domains import summed_indices
from ..kernel.effort import Effort
from ..kernel.substitution import primed
from ..kernel.terms import (
    BLANK,
    INTEGER,
    NUMBER,
    STATEMENT,
    TRUE,
    Term,
    Undecided,
    WrongKind,
    make_variable,
    parts,
    variables_in,
)
from ..kernel.theorems import Given, Theorem, assume, generalise, instance
from ..rendering.explaining import false_at, filled
from ..rendering.game_table import GameTable
from ..rendering.statements import simplified
from ..rendering.typesetting import typeset
from ..search.domain_proofs import MayBeUndefined
from ..search.game_proofs import repeats
from ..search.instances import is_about_an_index, uses
from ..search.proof_search import linked
from ..syntax.notation import spelled
from ..syntax.steps import Citation, Draft, Step
from ..syntax.sympy_bridge import to_sympy
from .context import NOT_FOUND, Context, Counterexample, Decision, is_genuine
from .givens import Givens
from .proof import Line
from .reruns import require_citable

HYPOTHESIS = "induction"  # its name in a reason


class Inference(NamedTuple):
    """A line's claim, with what its reason names and, after =>, the line above."""

    checker: "LineChecker"
    claim: Term
    named: Sequence[Theorem]


class LineChecker:
    """`name` is the proof's own, which it may not cite."""

    def __init__(
        self, givens: Givens, draft: Draft, name: str | None = None, in_induction: bool = False
    ) -> None:
        self.givens = givens
        self.notation = draft.notation
        self.draft = draft
        self.name = name
        self.heading = Given(draft.premise, "the heading")
        for variable in draft.variables:
            if any(variable in it.free_variables and it.kind for it in givens.everything):
                raise InputError(
                    f"'for {variable.name}' needs a variable that the givens do not use."
                )
        standing = [*givens.standing, *[self.heading] * (draft.premise != TRUE)]
        self.facts = {name: assume(fact) for name, fact in givens.facts.items()}
        self.context = Context(
            standing,
            self.facts,
            givens.examples,
            self.notation,
            self._lemmas(),
            givens.proved_conditions,
            draft.ranges,
            may_be_false=in_induction,
            supplied=givens.supplied,
        )

    def latex(self, term: Term) -> str:
        return typeset(term, self.notation)

    def unchecked(self, step: Step, mark: str | None = None) -> Line:
        latex = typeset(step.term, self.notation, side=step.term.kind != STATEMENT)
        cites = [citation.name for citation in step.citations]
        return Line(step.relation, latex, step.reason, mark, cites=cites)

    def instance(self, citation: Citation, claim: Term) -> Theorem:
        """A variable that indexes a sequence, or enters a function, may be left to the search."""
        theorem = self.givens.theorem(citation.name)
        # A cited result's variable has a prime if we use its variable too. It is named without.
        variables = {spelled(it.name.rstrip("'")): it for it in theorem.variables}
        values = {spelled(word): value for word, value in citation.values.items()}
        found = variables_in(*(arg for use in uses(theorem.statement) for arg in use.args if arg))
        unfound = set(variables_in(theorem.statement)) - set(found)
        needed = {word for word, it in variables.items() if it.kind == NUMBER and it in unfound}
        # A real number that is not named is the line's own variable of that name, if it runs.
        running = (part.args[1] for part in parts(claim) if part.op == "sum")
        own = {spelled(name.name): name for name in (*self.draft.variables, *running)}
        values = {word: own[word] for word in variables if word in needed and word in own} | values
        wanted = "; ".join(f"{word} = ..." for word in variables)
        how = f": {wanted}], with a number or a formula for the dots" if wanted else "]"
        if not needed <= values.keys() <= variables.keys():
            raise InputError(f"cite this fact as [{citation.name}{how}.")
        if not values:
            return theorem
        taken = {*variables_in(theorem.statement, *values.values()), *self.draft.variables}
        rest = {it: primed(it, taken) for word, it in variables.items() if word not in values}
        try:
            theorem = instance(theorem, {variables[word]: it for word, it in values.items()} | rest)
        except WrongKind:
            raise InputError(
                f"cite this fact as [{citation.name}{how}, of the same kind."
            ) from None
        except Undecided as why:
            raise InputError(f"{why}.") from None
        # An index in a reason that the heading does not fix belongs to a sum of the line.
        return generalise(theorem, [*rest.values(), *self.draft.loose_indices(*values.values())])

    def check(self, step: Step, premise: Given | None = None) -> tuple[Line, Decision]:
        line = self.unchecked(step, "unknown")
        values = [value for it in step.citations for value in it.values.values()]
        with naming(step.place):
            require_citable(self.givens, line.cites, self.name)
            self.givens.refresh(line.cites)
            if step.claim is None or any(it.kind == BLANK for it in (step.claim, *values)):
                return line, Decision("unknown")
            named = [self.instance(citation, step.claim) for citation in step.citations]
        above = [assume(premise)] if premise else []
        named += above
        line.inference = Inference(self, step.claim, named)
        effort = Effort()
        try:
            self.context.require_defined(
                [it for it in values if not self.draft.loose_indices(it)], named, effort
            )
            decision = self.context.decide(
                step.claim, named, effort, [it.statement for it in above]
            )
        except Undecided as why:
            decision = Decision("unknown", why=why)
        line.mark = decision.mark
        if line.mark in ("proved", "cited"):
            facts = (it for name, it in zip(line.cites, named, strict=False) if name in self.facts)
            line.repeats = repeats(step.claim, [*facts, *self.context.standing])
        if decision.values is not None and line.mark == "refuted":
            self.refute(line, step.claim, decision.values)
        elif decision.theorem and line.mark == "unknown":
            line.inherits = True
            line.note = f"It rests on {self._weak_link(line.cites)}, which is not proved."
        elif decision.domain and decision.why:
            line.note = "The checker could not derive this from the facts that its reason names"
            line.note += "." if str(decision.why) == NOT_FOUND else f": {decision.why}."
            line.note += self._hint(step.claim, line, [*named, decision.domain], decision.values)
        elif decision.why:
            line.note = self.undecided(decision.why)
        return line, decision

    def _weak_link(self, cites: list[str]) -> str:
        trust = lambda name: {given.mark for given in self.givens.theorem(name).rests_on}
        return next((f"[{name}]" for name in cites if "unknown" in trust(name)), "the line above")

    def refute(
        self, line: Line, claim: Term, values: Counterexample, also: Iterable[Term] = ()
    ) -> None:
        line.mark = "refuted"
        if isinstance(values, Played):
            game = GameTable(values, claim, self.notation)
            line.note = game.sentence()
            line.game = list(game.tables())
            line.counterexample = game.counterexample()
        else:
            line.note = false_at(claim, values, self.notation, also)
            everything = filled(values, self.notation).items()
            line.counterexample = {name.name: to_sympy(value) for name, value in everything}

    def undecided(self, why: Undecided) -> str:
        if not isinstance(why, MayBeUndefined):
            return f"Undecided: {why}."
        spare = (make_variable(it, INTEGER) for it in "nmlrabc" if it not in self.notation)
        running = summed_indices(why.need)
        renamed = dict(zip(running, spare, strict=False))
        need = simplified(substitute(why.need, renamed))
        shown = f"${self.latex(need)}$"
        for index in (it for it in renamed.values() if it in variables_in(need)):
            shown += f", where ${self.latex(index)}$ stands for the index of a sum"
        if is_about_an_index(need):
            cause = "an index runs from 1, and not past its last value. Nothing here ensures"
            return f"Undecided: {cause} {shown}."
        return f"Undecided: {why} {shown}."

    def _hint(
        self, claim: Term, line: Line, named: Sequence[Theorem], game: Counterexample | None
    ) -> str:
        spare = {name: it for name, it in self._usable().items() if name not in line.cites}
        found = self.context.missing(claim, named, spare)
        if not found and isinstance(game, Played):
            table = GameTable(game, claim, self.notation)
            line.game = list(table.tables())
            return (
                f" {table.sentence(opening='It fails')} But the givens are about every round, "
                "and the checker could not show that this game can go on."
            )
        if not found:
            stronger = ", or an induction on a stronger statement" * (HYPOTHESIS in line.cites)
            doubt = "It found no counterexample either, but the line may be false."
            if self.context.without_an_example:
                doubt = (
                    "It found no example in which all the givens hold, so it can refute nothing."
                )
            return f" {doubt} If you trust it, try a smaller step{stronger}."
        wanted = " and ".join(f"[{name}]" for name in found)
        facts = f"facts {wanted}, each in its own" if found[1:] else f"fact {wanted}, in"
        return f" It would follow if the reason named the {facts} square brackets."

    def _lemmas(self) -> dict[str, Theorem]:
        return {
            name: lemma.theorem
            for name, lemma in self.givens.lemmas.items()
            if lemma.proof.status == "proved"
            and all(it.kind != NUMBER for it in lemma.theorem.variables)
            and not self.givens.leads_to(name, self.name)
        }

    def _usable(self) -> dict[str, Theorem]:
        """The facts, and the lemmas that are proved and can be named without values."""
        return self._lemmas() | self.facts

    def counterexample(self, claim: Term) -> Counterexample | None:
        return next(filter(is_genuine, self.context.counterexamples([~claim])), None)

    def broken(self, conclusion: Term) -> Line | None:
        """A line that shows where the conclusion itself is false, if that was found."""
        if (values := self.counterexample(conclusion)) is None:
            return None
        line = Line("=>", self.latex(conclusion))
        self.refute(line, conclusion, values, linked([conclusion], self.context.statements))
        return line

    def what_is_left(self, conclusion: Term) -> Line:
        """A refuted step breaks the proof. Does the conclusion fall with it?"""
        if self.context.still_follows(conclusion, list(self._usable().values())):
            note = "This breaks the proof, but its conclusion still holds by another route."
        elif line := self.broken(conclusion):
            line.note = f"The conclusion ${line.latex}$ is false too. {line.note}"
            return line
        else:
            note = "This breaks the proof. The conclusion itself may still be true."
        return Line("=>", "", note=note)
