"""`check`: is a claim true for all the values that its assumptions allow?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy as sp
from sympy.logic.boolalg import Boolean

from .exact import Undecided, Values, domain
from .search import connected, find, impossible
from .translation import Translation

# Time limits in seconds. With their overruns they keep one check under ten.
FOR_ASSUMPTIONS, FOR_DOMAIN, FOR_CLAIM = 1.0, 1.0, 5.0


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "proved", "refuted" (see `counterexample`) or "unknown" (see `reason`)."""

    status: str
    counterexample: Values | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.status == "proved"

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {v}" for name, v in (self.counterexample or {}).items())
        return ": ".join(filter(None, (self.status, values, self.reason)))


def require_consistent(given: Sequence[Any]) -> None:
    with suppress(Undecided):
        if find(given, FOR_ASSUMPTIONS, tidy=False) is None:
            raise ValueError("The assumptions are contradictory, so they would prove anything.")


def require_defined(needs: Iterable[Any], given: Sequence[Any]) -> None:
    """Raise Undecided unless the assumptions guarantee each of the conditions."""
    if not (open_needs := [need for need in dict.fromkeys(needs) if need is not sp.true]):
        return
    if impossible(connected([~sp.And(*open_needs), *given]), FOR_DOMAIN / 3):
        return
    with suppress(Undecided):
        values = find([*given, ~sp.And(*open_needs)], FOR_DOMAIN, tidy=False)
        if values is None:
            return
        open_needs = [need for need in open_needs if need.subs(values) is sp.false] or open_needs
    wanted = " and ".join(str(need) for need in open_needs)
    raise Undecided(
        "a denominator may be zero, or a root or logarithm may leave its domain: "
        f"nothing here ensures {wanted}"
    )


def _statement(formula: Any) -> Any:
    if isinstance(formula, bool):
        raise TypeError(
            f"This is the Python value {formula}, not a statement. In SymPy, == and != compare "
            "the form of two expressions at once: write Eq(a, b) or Ne(a, b)."
        )
    if not isinstance(formula, Boolean) or any(
        part.is_Symbol
        for part in (
            formula,
            *(a for f in formula.atoms(sp.And, sp.Or, sp.Not, sp.Implies) for a in f.args),
        )
    ):
        raise TypeError(f"{formula!r} is not a SymPy relation such as x <= 1 or Eq(x, 1).")
    return formula


def _as_decimals(formula: Any) -> Any:
    """Read 0.1 as one tenth. A float that is no short decimal has been rounded from something."""
    exact = {}
    for number in formula.atoms(sp.Float):
        text = f"{float(number):.15g}"
        if sp.Float(float(text)) != number:
            raise Undecided(f"{float(number)!r} is a rounded number: write it with sympy.Rational")
        exact[number] = sp.Rational(text)
    return formula.xreplace(exact)


def check(claim: Any, given: Iterable[Any] = ()) -> Verdict:
    """Decide a SymPy relation for all real values that `given` and the symbols themselves allow."""
    stated = [
        _statement(f) for f in (claim, *([given] if isinstance(given, Boolean | bool) else given))
    ]
    try:
        claim, *assumed = formulas = [_as_decimals(formula) for formula in stated]
        for formula in formulas:
            Translation()(formula)  # name an unsupported function before anything else
        require_consistent(assumed)
        require_defined((need for formula in formulas for need in domain(formula)), assumed)
        values = find([*assumed, ~claim], FOR_CLAIM)
    except Undecided as why:
        return Verdict("unknown", reason=str(why))
    return Verdict("proved") if values is None else Verdict("refuted", values)
