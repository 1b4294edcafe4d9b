"""Change some givens, and check again the proofs that rest on them."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace

from ..errors import InputError, naming, unknown_name
from ..findings import Finding, ImpossibleCondition, Remark, UnusedFact
from ..kernel.terms import TRUE
from ..proof import Rechecked
from ..rendering.wording import cells_to_run
from ..syntax.declarations import FACTS, entries, read_given
from ..syntax.steps import Draft
from . import reruns
from .consistency import Contradiction
from .givens import Givens
from .line_checker import LineChecker


def _change(givens: Givens, name: str, source: str | None) -> Draft | None:
    """Returns what the fact then says, unless it is dropped."""
    if name not in givens.facts:
        raise unknown_name("fact", name, givens.facts)
    old = givens.facts[name]
    if source is None:
        givens.facts[name] = replace(old, statement=TRUE)
        givens.drafts[givens.facts[name]] = read_given("0 == 0", givens.notation)
        return None
    what = next(what for what, (kind, _) in FACTS.items() if kind == old.kind)
    givens.facts[name] = givens.read(source, name, what)
    return givens.drafts[givens.facts[name]]


def what_if(givens: Givens, changes: Mapping[str, str | None]) -> Rechecked:
    other = replace(givens, facts=dict(givens.facts), drafts=dict(givens.drafts), lemmas=ChainMap())
    changed = {
        name: _change(other, name, source) for name, source in entries("The change", changes)
    }
    if not changed:
        raise InputError('Nothing is changed. Name a fact, as in what_if({"rate": "eta <= 1"}).')
    lost = reruns.lost_lemmas(givens)
    if not givens.lemmas:
        advice = (
            cells_to_run(lost) if lost else "Run the cells of the proofs that have a name= first."
        )
        raise InputError(
            f"There is nothing to check: no named proof was run after the givens. {advice}"
        )
    with naming("With this change"):
        LineChecker(other, Draft(other.notation))
    used = {name for lemma in givens.lemmas.values() for name in lemma.proof.rests_on}
    findings: list[Finding] = [UnusedFact(name) for name in changes if name not in used]
    untouched = []
    for name, lemma in givens.behind(givens.lemmas).items():
        is_unaffected = lemma.proof.status == "proved" and lemma.proof.rests_on.isdisjoint(changes)
        if is_unaffected and other.lemmas_among(lemma.cited) == lemma.cited:
            other.lemmas[name] = lemma
            untouched.append(name)
            continue
        try:
            with naming(f"With this change, in the proof {name!r}"):
                other.lemmas[name] = lemma.redo(other)
        except Contradiction:
            if not lemma.proof.title:
                raise
            findings.append(ImpossibleCondition(name))
    if lost:
        findings += [Remark.PROOFS_ARE_LEFT_OUT, lost]
    if reruns.outer_was_replaced(givens):
        findings.append(Remark.OUTER_WAS_REPLACED)
    proofs = {name: lemma.proof for name, lemma in other.lemmas.items()}
    return Rechecked(changed, proofs, findings, untouched)
