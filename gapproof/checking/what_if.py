"""Change some givens, and check again the proofs that rest on them."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace

from ..errors import InputError, naming, unknown_name
from ..kernel.terms import TRUE
from ..rendering.statements import in_line
from ..syntax.declarations import FACTS, entries, given, read_given
from ..syntax.steps import Draft
from . import reruns
from .consistency import Contradiction
from .givens import Givens
from .line_checker import LineChecker
from .proof import Rechecked


def _change(givens: Givens, name: str, source: str | None) -> str:
    """Make the change, and say it in words."""
    if name not in givens.facts:
        raise unknown_name("fact", name, givens.facts)
    old = givens.facts[name]
    if source is None:
        givens.facts[name] = replace(old, statement=TRUE)
        givens.drafts[givens.facts[name]] = read_given("0 == 0", givens.notation)
        return f"[{name}] is dropped"
    what = next(it for it, (kind, _) in FACTS.items() if kind == old.kind)
    givens.facts[name] = given(givens, source, name, what)
    return f"[{name}] is {in_line(givens.drafts[givens.facts[name]])}"


def what_if(givens: Givens, changes: Mapping[str, str | None]) -> Rechecked:
    other = replace(givens, facts=dict(givens.facts), drafts=dict(givens.drafts), lemmas=ChainMap())
    said = [_change(other, *it) for it in entries("The change", changes)]
    if not said:
        raise InputError('Nothing is changed. Name a fact, as in what_if({"rate": "eta <= 1"}).')
    lost = reruns.cells_to_run(givens)
    if not givens.lemmas:
        advice = lost or "Run the cells of the proofs that have a name= first."
        raise InputError(
            f"There is nothing to check: no named proof was run after the givens. {advice}"
        )
    with naming("With this change"):
        LineChecker(other, Draft(other.notation))
    used = {name for it in givens.lemmas.values() for name in it.proof.rests_on}
    warnings = [f"None of these proofs uses [{name}]." for name in changes if name not in used]
    for name in givens.in_proving_order():
        lemma = givens.lemmas[name]
        is_untouched = lemma.proof.status == "proved" and lemma.proof.rests_on.isdisjoint(changes)
        if is_untouched and other.lemmas_among(lemma.cited) == lemma.cited:
            other.lemmas[name] = lemma
            continue
        try:
            with naming(f"With this change, in the proof {name!r}"):
                other.lemmas[name] = lemma.redo(other)
        except Contradiction:
            if not lemma.proof.title:
                raise
            warnings.append(f"The condition of '{name}' can no longer hold, so it is left out.")
    warnings += [lost and f"Some proofs are left out. {lost}", reruns.about_the_outer(givens)]
    proofs = {name: lemma.proof for name, lemma in other.lemmas.items()}
    untouched = [it for it in proofs if other.lemmas[it] is givens.lemmas[it]]
    heading = f"Suppose that {' and '.join(said)}."
    return Rechecked(heading, list(changes), proofs, " ".join(filter(None, warnings)), untouched)
