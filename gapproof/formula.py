"""A formula in a few real variables, for code that makes its own claims about a reader's text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from .checking.context import Context
from .claims import Verdict, decide
from .counterexamples.definitions import Values
from .counterexamples.floats import as_function
from .errors import InputError, naming, quoted
from .kernel.definitions import core, substitute
from .kernel.derivatives import derivative
from .kernel.effort import Effort
from .kernel.evaluation import Evaluation
from .kernel.polynomials import rational
from .kernel.terms import (
    INTEGER,
    NUMBER,
    STATEMENT,
    Term,
    Undecided,
    is_plain,
    make,
    make_variable,
    number,
    parts,
    variables_in,
)
from .kernel.theorems import Given
from .rendering.wording import plain_reason
from .syntax.declarations import words
from .syntax.notation import Notation
from .syntax.parser import parse

Number = int | Fraction


def _term(value: Formula | Number) -> Term:
    if not isinstance(value, Formula | Number):
        raise InputError(f"{value!r} is no Formula, whole number or Fraction.")
    return value.term if isinstance(value, Formula) else number(value)


def _statements(formulas: Iterable[Formula]) -> list[Term]:
    terms = [_term(formula) for formula in formulas]
    if any(term.kind != STATEMENT for term in terms):
        raise InputError("A statement is needed here, such as formula >= 0.")
    return terms


def _values(values: Mapping[str, Formula | Number]) -> Values:
    return {make_variable(name): _term(value) for name, value in values.items()}


@dataclass(frozen=True)
class Formula:
    """A number or a statement. Arithmetic and inequalities make new ones, and & stands for "and"."""

    term: Term

    def __post_init__(self) -> None:
        if not isinstance(self.term, Term):
            raise InputError('Make a formula from text with Formula.read("x**2", variables="x").')

    @classmethod
    def variable(cls, name: str) -> Formula:
        return cls(make_variable(name))

    @classmethod
    def read(
        cls, text: str, variables: str, given: Iterable[Formula] = (), name: str = "formula"
    ) -> Formula:
        """A number that is well defined wherever the `given` statements hold. Errors use its `name`."""
        notation = Notation({word: make_variable(word) for word in words(variables)})
        with naming(f"In the {name} {quoted(text)}"):
            term = parse(text, notation)
            if not is_plain(term):
                raise InputError("write it without a sum.")
            if term.kind not in (NUMBER, INTEGER):
                raise InputError("a number is needed here, with no blank, and not a statement.")
            try:
                Context(list(map(Given, _statements(given)))).require_defined([term], [], Effort())
            except Undecided as why:
                raise InputError(f"{plain_reason(why)}.") from None
            return cls(core(term))

    def __add__(self, other: Formula | Number) -> Formula:
        return Formula(self.term + _term(other))

    def __sub__(self, other: Formula | Number) -> Formula:
        return Formula(self.term - _term(other))

    def __mul__(self, other: Formula | Number) -> Formula:
        return Formula(self.term * _term(other))

    def __truediv__(self, other: Formula | Number) -> Formula:
        return Formula(self.term / _term(other))

    def __pow__(self, other: Formula | Number) -> Formula:
        return Formula(self.term ** _term(other))

    def __rsub__(self, other: Number) -> Formula:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Formula:
        return Formula(-self.term)

    def __le__(self, other: Formula | Number) -> Formula:
        return Formula(self.term <= _term(other))

    def __ge__(self, other: Formula | Number) -> Formula:
        return Formula(self.term >= _term(other))

    def __lt__(self, other: Formula | Number) -> Formula:
        return Formula(self.term < _term(other))

    def __gt__(self, other: Formula | Number) -> Formula:
        return Formula(self.term > _term(other))

    def __bool__(self) -> bool:
        raise InputError("A formula is neither true nor false until you call its check().")

    def __and__(self, other: Formula) -> Formula:
        return Formula(self.term & other.term)

    @property
    def variables(self) -> list[str]:
        return [variable.name for variable in variables_in(self.term)]

    @property
    def is_algebraic(self) -> bool:
        """Whether it has no logarithm or exponential, so that the solver can decide claims about it."""
        return not any(
            part.op in ("exp", "ln") or (part.op == "**" and rational(part.args[1]) is None)
            for part in parts(core(self.term))
        )

    def at(self, **values: Formula | Number) -> Formula:
        return Formula(substitute(self.term, _values(values)))

    def only_where(self, condition: Formula) -> Formula:
        """It is 0 elsewhere."""
        return Formula(make("if", condition.term, self.term, 0))

    def derivative(self, variable: str) -> Formula:
        """At a corner of a maximum, from the right."""
        return Formula(derivative(core(self.term), make_variable(variable)))

    @cached_property
    def _in_floats(self) -> Callable[[Mapping[Term, Any]], Any]:
        return as_function(self.term)

    def __call__(self, **values: Any) -> Any:
        """Its value in floats, on NumPy's numbers or arrays. It is NaN outside its domain."""
        try:
            return self._in_floats({make_variable(name): value for name, value in values.items()})
        except KeyError:
            raise InputError(f"Give a value to each of: {', '.join(self.variables)}.") from None

    def _constant(self) -> Term:
        if self.variables:
            raise InputError(f"Give {self.variables[0]} a value first, with at(...).")
        return self.term

    def sign(self) -> int:
        """For certain. It may raise Undecided."""
        return Evaluation({}).sign(self._constant())

    def bounds(self, bits: int) -> tuple[Fraction, Fraction]:
        """For certain. It may raise Undecided."""
        return Evaluation({}).bounds(self._constant(), bits)

    def check(self, given: Iterable[Formula] = ()) -> Verdict:
        claim, *assumed = _statements([self, *given])
        return decide(claim, assumed)
