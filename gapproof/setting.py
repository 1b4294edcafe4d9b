"""A setting declares variables, assumptions and named facts. Proofs are written inside one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from .checking import citing, methods, reruns
from .checking.examples import example_for, supply_example
from .checking.givens import Givens, Lemma
from .checking.induction import by_induction
from .checking.line_checker import LineChecker
from .checking.proof import Proof, Rechecked
from .checking.what_if import what_if
from .counterexamples.sampling import sampling
from .errors import InputError, naming, quoted, unknown_name
from .kernel.terms import BLANK, TRUE
from .kernel.theorems import IMPORTED, Given, Theorem, assume, discharge
from .rendering import statements
from .rendering.typesetting import typeset
from .syntax.declarations import (
    about_the_draw,
    about_the_entries,
    declare,
    entries,
    listed,
    read_given,
    state,
)
from .syntax.steps import Draft, read_draft

Method = Callable[[LineChecker, Draft], methods.Argument]
Reading = Callable[[Givens], Draft]
Call = dict[str, Any]  # a method's name, and its arguments


def _as_lemma(proof: Proof) -> Theorem:
    """What is not proved can still be named. It is then assumed, and passes on its weak mark."""
    draft = proof.draft
    if proof.theorem:
        return proof.theorem
    conclusion = TRUE if draft.conclusion.kind == BLANK else draft.conclusion
    mark = "tested" if proof.status == "tested" else "unknown"
    claim = draft.premise.implies(conclusion)
    return assume(Given(claim, proof.name or "", mark, draft.variables, "unproved"))


def _as_result(proof: Proof, title: str, checker: LineChecker) -> None:
    """With what it rests on below, and an entry for the index."""
    proof.title = title
    if proof.theorem and proof.status in ("proved", "cited"):
        used = proof.theorem.rests_on
        imported = (given.name for given in used if given.kind == IMPORTED)
        earlier = [(f"from chapter {citing.results()[name]['chapter']}", name) for name in imported]
        earlier += [("from above", name) for name in proof.above]
        proof.footer = statements.basis(checker.givens, used, earlier, title)
        about = {"name": proof.name, "title": title}
        proof.entry = about | citing.entry(checker.givens, proof.draft, used, proof.above)
        if title != "Lemma":
            proof.example, proof.example_page = example_for(checker, used)


def _argue(givens: Givens, read: Reading, method: Method, title: str, call: Call) -> Lemma:
    name = call["name"]
    if name is not None and not (isinstance(name, str) and name == name.strip() != ""):
        raise InputError('Name a proof with text that has no spaces round it, as in name="case 1".')
    if title and not (name and isinstance(title, str)):
        raise InputError('A proof with a title needs a name too: name="Halving", title="Theorem".')
    if name in givens.facts:
        raise InputError(f"{name!r} is already the name of a given fact.")
    draft = read(givens)
    with naming(f"With the heading {quoted(draft.heading)}" if draft.heading else ""):
        checker = LineChecker(givens, draft, name)
    lines, theorem = method(checker, draft)
    proof = Proof(name, draft, f"{draft.origin} {statements.heading(draft)}".strip(), lines)
    if theorem and all(line.mark in (None, *methods.HOLDS) for line in lines):
        checker.context.require_sound(theorem)
        proof.theorem = discharge(theorem, checker.heading, draft.variables)
    # The first line of an induction, say, could be taken for the claim.
    if lines[1:] and not draft.origin and (title or method is not methods.line_by_line):
        proof.heading = f"{proof.heading} ${typeset(draft.conclusion, draft.notation)}$.".strip()
    is_settled = lines[-1].mark == "refuted" and len(draft.steps) == 1
    is_whole = draft.conclusion.kind != BLANK and not draft.origin
    if proof.status == "refuted" and is_whole and not is_settled:
        left = checker.what_is_left(draft.conclusion)
        proof.footer = left.note
        if left.game and left.game in (it.game for it in lines):
            proof.footer = left.note.replace("the game below", "the same game")
        else:
            proof.game = left.game
    lemma = _as_lemma(proof)
    cited = (it for it in proof.cites if it in givens)
    used = lemma.rests_on.union(*(givens.theorem(it).rests_on for it in cited))
    above = (other.proof.above for other in givens.lemmas_among(proof.cites).values())
    proof.above = frozenset(filter(None, [draft.cites_above])).union(*above)
    named = [*givens.facts.values(), *givens.implied]
    proof.rests_on = proof.above | {
        one.name for one in used if one in named or one.kind == IMPORTED
    }
    if title:
        _as_result(proof, title, checker)
    proof.call = call
    proof.earlier = [givens.lemmas[it].proof for it in givens.in_proving_order() if it != name]
    proof.facts = {it: givens.drafts[fact].source for it, fact in givens.facts.items()}
    redo = lambda other: _argue(other, read, method, title, call)
    return Lemma(proof, lemma, redo, givens, givens.lemmas_among(proof.cites))


class Setting:
    """What a group of proofs may use. docs/proofs.md has the whole of it.

    `numbers`, `integers`, `vectors` and `matrices` list variables, sequences such as w[t] and
    functions such as f[t](w). `names` gives LaTeX for a variable, and declares it as a number if
    nothing else does. Every step may use `assume`; a step must name any of `definitions`, `facts`
    (the conditions) or `cited` (what is assumed) that it uses. `within` continues another setting,
    and `recall` takes over the definitions of an earlier chapter's result.
    """

    def __init__(
        self,
        *,
        within: "Setting | None" = None,
        recall: Sequence[str] = (),
        numbers: str = "",
        integers: str = "",
        vectors: str = "",
        matrices: str = "",
        sets: str = "",
        ranges: Mapping[str, str] | None = None,
        coordinates: str = "",
        norms: Mapping[str, str] | None = None,
        draw: str = "",
        before: str = "",
        after: str = "",
        names: Mapping[str, str] | None = None,
        flags: Mapping[str, tuple[str, str]] | None = None,
        assume: Sequence[str] = (),
        definitions: Mapping[str, str] | None = None,
        facts: Mapping[str, str] | None = None,
        cited: Mapping[str, str] | None = None,
        examples: Sequence[str] = (),
        example: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(within, Setting | None):
            raise InputError("within= takes a setting itself, without quotes.")
        givens = within.givens.continued() if within else Givens()
        self.givens: Givens = givens
        notation = givens.notation
        own = dict(entries("definitions", definitions))
        self._recalled = {
            it: citing.result(name)["chapter"]
            for name in listed(recall)
            for it in citing.recall(givens, name, own)
        }
        declared = {
            "numbers": numbers,
            "integers": integers,
            "vectors": vectors,
            "matrices": matrices,
            "sets": sets,
            "ranges": ranges,
            "coordinates": coordinates,
            "norms": norms,
            "names": names,
            "flags": flags,
            "draw": draw,
            "before": before,
            "after": after,
        }
        declare(givens, declared)
        if givens.outer and not set(givens.outer.notation.implied()) <= set(notation.implied()):
            raise InputError(
                "A variable that the outer setting shows as a norm or a square must stay one."
            )
        stated = {"assume": assume, "definitions": definitions, "facts": facts, "cited": cited}
        built_in = (about(declared, notation) for about in (about_the_draw, about_the_entries))
        self._own = [it for some in (*built_in, stated) for it in state(givens, some)]
        for hint in (read_given(it, notation) for it in listed(examples)):
            if hint.heading:
                raise InputError("One of the examples has a heading. Make it an assumption.")
            givens.examples.append(hint.conclusion)
        if example is not None:
            supply_example(givens, example)
        LineChecker(givens, Draft(notation))  # refuses contradictory givens
        reruns.remember(givens)

    @property
    def proofs(self) -> dict[str, Proof]:
        return {name: lemma.proof for name, lemma in self.givens.lemmas.items()}

    def summary(self, *names: str) -> statements.Summary:
        """A box with what these named proofs show, and without their lines."""
        for name in (it for it in names if it not in self.proofs):
            raise unknown_name("proof", name, self.proofs)
        return statements.Summary({name: self.proofs[name] for name in names})

    def _repr_markdown_(self) -> str:
        return statements.box(self.givens, self._own, self._recalled)

    def __repr__(self) -> str:
        return f"Setting with the facts: {', '.join(self.givens.facts) or 'none'}"

    def _argue(self, text: str | Reading, how: Method, title: str, **call: Any) -> Proof:
        def read(givens: Givens) -> Draft:
            if callable(text):
                return text(givens)
            return read_draft(text, givens.notation, givens)

        with naming():
            lemma = _argue(self.givens, read, how, title, call)
        if name := call["name"]:
            self.givens.lemmas[name] = lemma
            reruns.history(self.givens)[name] = lemma.proof.cites
        if warning := reruns.about_the_outer(self.givens):
            lemma.proof.footer = f"{lemma.proof.footer} {warning}".strip()
        return lemma.proof

    def prove(self, source: str, name: str | None = None, title: str = "") -> Proof:
        """Check a chain, one step to a line: `<= formula  # reason, naming [a fact]`.

        A named proof can be cited by later ones. A formula left as `...` is a blank to fill in.
        With a title such as "Theorem", it shows its statement and what it rests on.
        """
        return self._argue(
            source, methods.line_by_line, title, method="prove", source=source, name=name
        )

    def by_cases(
        self, goal: str, cases: Sequence[str], name: str | None = None, title: str = ""
    ) -> Proof:
        """Check that each of the named proofs reaches the goal, and that no case is left out."""
        how = partial(methods.cases, names=cases)
        return self._argue(goal, how, title, method="by_cases", goal=goal, cases=cases, name=name)

    def by_calculus(
        self, source: str, at: str, slope: str, name: str | None = None, title: str = ""
    ) -> Proof:
        """Prove `left <= right` on an interval: it holds at one point, and from there
        right - left, whose derivative is `slope`, only grows in both directions."""
        how = partial(methods.calculus, at=at, slope=slope)
        return self._argue(
            source, how, title, method="by_calculus", source=source, at=at, slope=slope, name=name
        )

    def by_induction(
        self,
        source: str,
        on: str,
        step: str | None = None,
        name: str | None = None,
        title: str = "",
    ) -> Proof:
        """Prove one statement from the least value of `on` that is allowed.

        `step` may be a chain for the statement at `on` + 1, whose reasons can name [induction].
        """
        how = partial(by_induction, on=on, step=step)
        read = lambda givens: read_draft(source, givens.notation, givens, frozenset([str(on)]))
        return self._argue(
            read, how, title, method="by_induction", source=source, on=on, step=step, name=name
        )

    def cite(
        self,
        result: str | Proof,
        where: str = "",
        by: Mapping[str, Any] | None = None,
        name: str | None = None,
    ) -> Proof:
        """Prove here all that an earlier result rests on. Then it can be named.

        It is the name of a chapter's result, or a proof of your own that has a title.
        `where` has rows such as `w[t] = W[t]`. Any other variable means ours of the same name. Each
        of its givens follows from ours of the same name, or from those that `by` lists for it.
        """
        how = citing.Citing(result, where, by)
        return self._argue(
            how.draft,
            how,
            "",
            method="cite",
            result=how.result.name,
            where=where,
            by=by,
            name=name or how.result.name,
        )

    def sample(self, source: str, name: str | None = None, trials: int = 200) -> Proof:
        """Try a claim on random values that its `for` heading allows. This proves nothing."""
        how = partial(sampling, trials=trials)
        return self._argue(
            source, how, "", method="sample", source=source, trials=trials, name=name
        )

    def what_if(self, changes: Mapping[str, str | None]) -> Rechecked:
        """Check the named proofs again, with some facts replaced, or dropped if given as None."""
        return what_if(self.givens, changes)
