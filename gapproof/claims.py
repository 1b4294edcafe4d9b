"""`check`: is a claim true for all the values that its assumptions allow?"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sympy as sp
from sympy.logic.boolalg import Boolean, BooleanAtom

from .checking.context import Context
from .errors import InputError, naming, quoted
from .kernel.effort import Effort
from .kernel.terms import Term, Undecided, WrongKind, is_plain, variables_in
from .kernel.theorems import Given
from .search.domain_proofs import MayBeUndefined
from .syntax.notation import Notation, spelled
from .syntax.parser import statement
from .syntax.sympy_bridge import FromSymPy, to_sympy


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "proved", "refuted" (see `counterexample`) or "unknown" (see `reason`)."""

    status: str
    counterexample: dict[Any, Any] | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {v}" for name, v in (self.counterexample or {}).items())
        return ": ".join(filter(None, (self.status, values, self.reason)))


def in_words(why: Undecided | None) -> str:
    if not isinstance(why, MayBeUndefined):
        return str(why or "")
    need = to_sympy(why.need)
    text = partial(sp.sstr, order="none")  # to sort its terms, SymPy would evaluate them
    if isinstance(need, sp.Ne):
        return f"{why} {text(need.lhs)} != {text(need.rhs)}"
    return f"{why} {text(need)}"


def decide(
    claim: Term, given: Sequence[Term], notation: Notation | None = None, typed: Sequence[str] = ()
) -> Verdict:
    """For trees, which may have been `typed`. The counterexample's keys are the variables' names."""
    sources = itertools.chain(typed, itertools.repeat(""))
    givens = [
        Given(one, kind="condition", source=text) for one, text in zip(given, sources, strict=False)
    ]
    decision = Context(givens, notation=notation).decide(claim, [], Effort())
    if not isinstance(values := decision.values, dict):
        return Verdict(decision.mark, reason=in_words(decision.why))
    names = sorted(variables_in(claim, *given), key=lambda it: it.name)
    return Verdict("refuted", {it.name: to_sympy(values[it]) for it in names if it in values})


def _require_statement(formula: Any) -> None:
    if isinstance(formula, bool):
        raise InputError(
            f"This is the Python value {formula}, not a statement. In SymPy, == and != compare "
            "the form of two expressions at once: write Eq(a, b) or Ne(a, b)."
        )
    if not isinstance(formula, str | Boolean) or isinstance(formula, sp.Symbol):
        raise InputError(f'{formula!r} is not a SymPy relation or text, such as "x <= 1".')


def _read(formulas: Sequence[Any], translate: FromSymPy, notation: Notation) -> list[Term]:
    """A word in text means the symbol of that name, if one of the other formulas has it."""
    terms = {n: translate(it) for n, it in enumerate(formulas) if not isinstance(it, str)}
    for term in translate.variables.values():
        notation.variables[spelled(term.name)] = term
    for n, text in enumerate(formulas):
        if isinstance(text, str):
            with naming(f"In {quoted(text)}"):
                terms[n] = statement(text, notation)
                if not is_plain(terms[n]):
                    raise InputError("a claim with a sum is proved in a Setting.")
    for term in set(notation.variables.values()) - set(translate.variables.values()):
        if len(term.name) == 2:  # beside x and y, xy is a slip. A longer word may be a name.
            notation.refuse_product(term.name)
    return [terms[n] for n in range(len(formulas))]


def check(claim: Any, given: Iterable[Any] = ()) -> Verdict:
    """Decide a claim for all the real values that `given` and SymPy's symbols themselves allow.

    Each is text, which is read exactly, or a SymPy relation.
    """
    formulas = [claim, *([given] if isinstance(given, str | Boolean | bool) else given or ())]
    for formula in formulas:
        _require_statement(formula)
    # A given that SymPy finds true, such as p > 0 for a positive p, only repeats its symbols.
    if isinstance(claim, BooleanAtom) or any(formula is sp.false for formula in formulas):
        raise InputError(
            "SymPy has already turned a relation here into True or False, and it is not always "
            'right. Write it as text, such as "x > 0", so that it can be checked.'
        )
    translate = FromSymPy()
    notation = Notation(free=True)
    try:
        goal, *assumed = _read(formulas, translate, notation)
    except WrongKind:
        raise InputError("A part of this is not a SymPy relation, such as x <= 1.") from None
    except Undecided as why:
        return Verdict("unknown", reason=str(why))
    typed = [*map(str, formulas[1:]), *(str(to_sympy(one)) for one in translate.assumptions)]
    verdict = decide(goal, [*assumed, *translate.assumptions], notation, typed)
    if verdict.counterexample is None:
        return verdict
    keys: dict[str, Any] = {it.name: it.name for it in notation.variables.values()}
    keys |= {term.name: symbol for symbol, term in translate.variables.items()}
    values = {key: verdict.counterexample.get(name, sp.S.One) for name, key in keys.items()}
    for symbol in translate.variables:
        for word, holds in symbol.assumptions0.items():
            if getattr(values[symbol], f"is_{word}") != holds:
                wanted = f"{symbol} is {'' if holds else 'not '}{word}"
                return Verdict("unknown", reason=f"no counterexample was found where {wanted}")
    return Verdict("refuted", values)
