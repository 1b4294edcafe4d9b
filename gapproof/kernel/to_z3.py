"""Write statements in Z3's language, as conditions on polynomials in unknown real numbers.

Z3 knows of an atom only what the statements say. So its "no solution" is final, and a solution
is only a candidate.
"""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from .definitions import core
from .evaluation import SIGNS, Evaluation
from .polynomials import difference
from .terms import Term, Undecided, variables_in

BITS = 56  # of the bounds on a constant such as ln 2


def _fraction(value: Fraction) -> str:
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"


@lru_cache(maxsize=2**12)
def _bounds(atom: Term) -> tuple[Fraction, Fraction] | None:
    with suppress(Undecided):
        return None if variables_in(atom) else Evaluation({}).bounds(atom, BITS)
    return None


@lru_cache(maxsize=2**14)
def _evident(comparison: Term) -> bool | None:
    """Its truth, if both sides multiply out alike, or are numbers that can be told apart."""
    polynomial = difference(comparison)
    if not polynomial.coefficients and not polynomial.divisors:
        return 0 in SIGNS[comparison.op]
    with suppress(Undecided):
        # Not at a tie: a law about ln 2 must reach the solver, although it is true.
        left, right = comparison.args
        if not variables_in(comparison) and (sign := Evaluation({}).sign(left - right)):
            return sign in SIGNS[comparison.op]
    return None


@lru_cache(maxsize=2**14)
def _compared_with_zero(comparison: Term) -> tuple[str, list[Term]]:
    """Multiply through by the denominator, and turn the relation round where it is negative.

    The text has a numbered place for each of the atoms.
    """
    polynomial = difference(comparison)
    relation = "=" if comparison.op == "==" else comparison.op
    places: dict[Term, str] = {}

    def place(atom: Term) -> str:
        return places.setdefault(atom, f"{{{len(places)}}}")

    denominator = {atom: -power for atom, power in polynomial.common_factor() if power < 0}
    summands = []
    for monomial, coefficient in polynomial.coefficients.items():
        powers = denominator | {atom: denominator.get(atom, 0) + n for atom, n in monomial}
        factors = [place(atom) for atom, power in powers.items() for _ in range(power)]
        summands.append(f"(* 1.0 {_fraction(coefficient)} {' '.join(factors)})")
    total = f"(+ 0.0 0.0 {' '.join(summands)})"
    signs = [f"(< {place(atom)} 0.0)" for atom, power in denominator.items() if power % 2]
    template = f"({relation} {total} 0.0)"
    if signs and relation != "=":
        template = f"(ite (xor false {' '.join(signs)}) ({relation} 0.0 {total}) {template})"
    return template, list(places)


class Problem:
    """`text` asserts the statements, unless one `is_plainly_false`."""

    def __init__(self, statements: Iterable[Term]) -> None:
        self.unknowns: dict[Term, str] = {}
        self._statements: dict[Term, str] = {}
        self._lines: list[str] = []
        asserted = [self._statement(core(statement)) for statement in statements]
        self.is_plainly_false = "false" in asserted
        self.text = "\n".join([*self._lines, *(f"(assert {name})" for name in asserted)])

    def _unknown(self, term: Term, sort: str = "Real") -> str:
        if term not in self.unknowns:
            name = self.unknowns[term] = f"x{len(self.unknowns)}"
            self._lines.append(f"(declare-const {name} {sort})")
            if sort == "Real" and (bounds := _bounds(term)):
                low, high = map(_fraction, bounds)
                self._lines.append(f"(assert (<= {low} {name} {high}))")
        return self.unknowns[term]

    def _statement(self, term: Term) -> str:
        if term not in self._statements:
            meaning = self._meaning(term)
            if meaning not in ("true", "false", self.unknowns.get(term)):
                name = f"p{len(self._statements)}"
                self._lines.append(f"(define-fun {name} () Bool {meaning})")
                meaning = name
            self._statements[term] = meaning
        return self._statements[term]

    def _meaning(self, term: Term) -> str:
        match term.op:
            case "variable" | "apply":
                return self._unknown(term, "Bool")
            case "not":
                inner = self._statement(term.args[0])
                return {"true": "false", "false": "true"}.get(inner, f"(not {inner})")
            case "and" | "or":
                neutral = "true" if term.op == "and" else "false"
                rest = [part for part in map(self._statement, term.args) if part != neutral]
                return f"({term.op} {neutral} {' '.join(rest)})" if rest else neutral
        if (truth := _evident(term)) is not None:
            return str(truth).lower()
        polynomial = difference(term)
        template, atoms = _compared_with_zero(term)
        comparison = template.format(*map(self._unknown, atoms))
        if not polynomial.divisors:
            return comparison
        divisors = map(self._unknown, sorted(polynomial.divisors, key=repr))
        safe = " ".join(f"(not (= {divisor} 0.0))" for divisor in divisors)
        # Where a divisor is zero, the comparison may go either way.
        return f"(ite (and true {safe}) {comparison} {self._unknown(term, 'Bool')})"
