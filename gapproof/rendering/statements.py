"""Put statements into words for the page: headings, boxes of givens, and what a theorem rests on."""

import itertools
from collections.abc import Mapping, Sequence

from ..checking.givens import Givens, with_its_lemmas
from ..checking.proof import Proof
from ..kernel.definitions import core
from ..kernel.polynomials import expand
from ..kernel.terms import (
    AS_A_CHAIN,
    INTEGER,
    NUMBER,
    TRUE,
    VECTOR,
    ZERO,
    Term,
    as_written,
    make,
    number,
    variables_in,
)
from ..kernel.theorems import Given
from ..search.instances import uses
from ..syntax.notation import Notation
from ..syntax.steps import Draft
from .markdown import badge, coloured, displayed, in_words, panel, prose, table, text
from .typesetting import typeset

COLUMNS = {"name": 18, "statement": 56, "for": 14, "kind": 12}


def simplified(term: Term) -> Term:
    """After a substitution: with t + 2 for (t + 1) + 1, and with no condition that always holds."""
    if not term.args:
        return term
    args = [simplified(arg) for arg in term.args]
    if term.op == "and":
        args = [it for it in args if it != TRUE]
    if (term.op == "implies" and args[0] == TRUE) or (term.op == "and" and len(args) == 1):
        return args[-1]
    if term.op == "not" and args[0].op == "not":
        return args[0].args[0]
    if term.op == "*" and args[0] == ZERO and term.kind != VECTOR:
        return ZERO
    if term.op == "+" and ZERO in args and (args := [it for it in args if it != ZERO])[1:] == []:
        return (*args, ZERO)[0]
    if term.op == "+" and term.kind == INTEGER and len(variables_in(term)) <= 1:
        shift = int(expand(core(term)).coefficients.get((), 0))
        start = (*variables_in(term), number(0))[0]
        if start.kind == INTEGER and not expand(core(term - start - shift)).coefficients:
            moved = start + shift if shift > 0 else start - abs(shift)
            return (moved if shift else start) if variables_in(term) else number(shift)
    return as_written(make(term.op, *args), term.written)


def _conditions(condition: Term) -> list[Term]:
    """0 < q <= 1 stays one."""
    if condition.op != "and" or condition.written == AS_A_CHAIN:
        return [condition]
    return [it for arg in condition.args for it in _conditions(arg)]


def _values(variable: Term, draft: Draft) -> str:
    """Those that an index takes, unless the sequence that it stands on tells them."""
    last = draft.notation.limits.get(variable)
    for use in (use for step in draft.steps for use in uses(step.term)):
        for place, arg in enumerate(use.args):
            is_told = last is None or use.role == "outer" or use.last_value(place) == last
            if arg and variable in variables_in(arg) and is_told:
                return ""
    if variable.kind != INTEGER:
        return ""
    return rf"=1,\dots,{typeset(last, draft.notation)}" if last else r"=1,2,\dots"


def heading(draft: Draft) -> str:
    latex = lambda *terms: f"${typeset(simplified(make('and', *terms)), draft.notation)}$"
    if not draft.variables:
        return f"When {latex(draft.condition)}:" if draft.condition != TRUE else ""
    conditions = _conditions(draft.condition)
    sets = {
        it.args[1]: it for it in conditions if it.op == "apply" and it.args[1] in draft.variables
    }
    rest = [it for it in conditions if it not in sets.values()]
    about = [it for it in rest if not set(variables_in(it)).isdisjoint(draft.variables)]
    others = [it for it in rest if it not in about]
    start = f"If {latex(*others)}, then for all" if others else "For all"
    names = in_words(
        [
            f"${typeset(sets.get(it, it), draft.notation)}{_values(it, draft)}$"
            for it in draft.variables
        ]
    )
    if any(it.kind != NUMBER for it in draft.variables):
        return f"{start} {names}" + f" with {latex(*about)}" * bool(about) + ":"
    if not about:
        return f"{start} real {names}:"
    is_short = set(variables_in(*about)) == set(draft.variables)
    return f"{start} {latex(*about)}:" if is_short else f"{start} {names} with {latex(*about)}:"


def _for_all(draft: Draft) -> str:
    words = heading(draft).removesuffix(":")
    return words[:1].lower() + words[1:]


def in_line(draft: Draft) -> str:
    return f"${typeset(draft.conclusion, draft.notation)}$ {_for_all(draft)}".strip()


def _row(name: str, draft: Draft, label: str) -> list[str]:
    latex = typeset(draft.conclusion, draft.notation)
    return [f"<i>{text(name)}</i>", displayed(latex), prose(_for_all(draft)), label]


def _timing(notation: Notation, outer: Notation) -> str:
    words = ""
    for lag, when in enumerate(("before the round's draw", "by the round's draw and the past")):
        new = (
            it for it in notation.parameters if it not in outer.parameters and it.shape.lag == lag
        )
        entries = (make("apply", it, *notation.parameters[it]) for it in new)
        if shown := [f"${typeset(it, notation)}$" for it in entries]:
            verb = "Also determined" if outer.draw else "Determined"
            words += f" {verb} {when}: {in_words(shown)}."
    return words + " All else is fixed in advance." * bool(words and not outer.draw)


def box(givens: Givens, own: Sequence[Given], recalled: Mapping[Given, int]) -> str:
    """Of a setting's `own` givens: not those of the setting that it continues."""
    notation = givens.notation
    outer = givens.outer.notation if givens.outer else Notation()
    standing = [in_line(givens.drafts[it]) for it in (*recalled, *own) if not it.name]
    words = f" Throughout, {', '.join(standing)}." * bool(standing)
    if implied := [
        f"${typeset(it, notation)}$" for it in notation.implied() if it not in outer.implied()
    ]:
        words += f" The notation says that {in_words(implied)}."
    for limit in dict.fromkeys(notation.limits.values()):
        new = (
            it for it, last in notation.limits.items() if last == limit and it not in outer.limits
        )
        if indices := [f"${typeset(it, notation)}$" for it in new]:
            subject = "The indices {} run" if indices[1:] else "The index {} runs"
            words += f" {subject.format(in_words(indices))} from 1 to ${typeset(limit, notation)}$."
    words += _timing(notation, outer)
    for chapter in dict.fromkeys(recalled.values()):
        names = [f"[{it.name}]" for it, home in recalled.items() if it.name and home == chapter]
        words += f" As in chapter {chapter}: {in_words(names)}." if names else ""
    label = lambda it: coloured(it.kind, "cited" if it.kind == "assumed" else None)
    rows = (_row(it.name, givens.drafts[it], label(it)) for it in own if it.name)
    return panel(
        ["<b>Given.</b>" + prose(words, givens.facts), table(COLUMNS, rows)], kind="givens"
    )


class Summary:
    """Some lemmas, without their proofs. One that fails is shown whole."""

    def __init__(self, proofs: Mapping[str, Proof]) -> None:
        self.proofs = proofs

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.proofs.values()))

    def _repr_markdown_(self) -> str:
        origins = [it.draft.origin.partition(".")[0] for it in self.proofs.values()]
        title = "Earlier results." if all(origins) else "Routine lemmas."
        # A refuted step does not refute the statement, which is all that a row shows.
        fails = coloured("✗ a step fails", "refuted")
        mark = lambda proof: fails if proof.status == "refuted" else badge(proof.status)
        rows = [_row(name, it.draft, mark(it)) for name, it in self.proofs.items()]
        for row, origin in zip(rows, origins, strict=True):
            row[0] += f" ({'&nbsp;'.join(origin.split()[1:])})" * bool(origin)
        box = panel([f"<b>{title}</b>", table(COLUMNS, rows)], kind="givens")
        used = {it.name: it for proof in self.proofs.values() for it in with_its_lemmas(proof)}
        broken = (it.markdown() for it in used.values() if it.broken_lines())
        return "\n\n".join([box, *broken])


def basis(
    givens: Givens, used: frozenset[Given], earlier: list[tuple[str, str]], title: str
) -> str:
    """One line on what a theorem rests on. `earlier` has the home and the name of each result."""
    named = lambda kind: [
        f"[{name}]" for name, it in givens.facts.items() if it in used and it.kind == kind
    ]
    earlier = sorted(
        earlier, key=lambda it: (it[0] == "from above", len(it[0]), it)
    )  # chapter 9 before 10
    groups = {
        ("the definition", "the definitions"): named("definition"),
        ("the condition", "the conditions"): named("condition"),
    }
    clauses = [f"{words[len(it) > 1]} {in_words(it)}" for words, it in groups.items() if it]
    if implied := [given.statement for given in givens.implied if given in used]:
        said = in_words([f"${typeset(statement, givens.notation)}$" for statement in implied])
        clauses.append(f"the notation, which says that {said}")
    for home, results in itertools.groupby(earlier, key=lambda it: it[0]):
        clauses.append(f"{in_words([f'[{name}]' for _, name in results])} {home}")
    rests = f"Rests on {'; on '.join(clauses)}. " * bool(clauses)
    assumed = named("assumed") or ["nothing"] * (title == "Theorem")
    return f"{rests}Assumed: {in_words(assumed)}." if assumed else rests.strip()
