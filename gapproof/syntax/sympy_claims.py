"""A claim and its assumptions, each written as text or as a SymPy relation."""

from collections.abc import Mapping, Sequence
from typing import Any

import sympy as sp
from sympy.logic.boolalg import Boolean, BooleanAtom

from ..errors import InputError, naming, quoted
from ..kernel.terms import Term, Undecided, WrongKind, is_plain
from .notation import Notation, spelled
from .parser import statement
from .sympy_bridge import FromSymPy, to_sympy


def _require_statement(formula: Any) -> None:
    if isinstance(formula, bool):
        raise InputError(
            f"This is the Python value {formula}, not a statement. In SymPy, == and != compare "
            "the form of two expressions at once: write Eq(a, b) or Ne(a, b)."
        )
    if not isinstance(formula, str | Boolean) or isinstance(formula, sp.Symbol):
        raise InputError(f'{formula!r} is not a SymPy relation or text, such as "x <= 1".')


class Question:
    """The `claim`, what is `assumed`, and each assumption as it was `typed`."""

    def __init__(self, claim: Any, given: Any) -> None:
        formulas = [claim, *([given] if isinstance(given, str | Boolean | bool) else given or ())]
        for formula in formulas:
            _require_statement(formula)
        # A given that SymPy finds true, such as p > 0 for a positive p, only repeats its symbols.
        if isinstance(claim, BooleanAtom) or any(formula is sp.false for formula in formulas):
            raise InputError(
                "SymPy has already turned a relation here into True or False, and it is not always "
                'right. Write it as text, such as "x > 0", so that it can be checked.'
            )
        self._translate = FromSymPy()
        self.notation = Notation(free=True)
        try:
            self.claim, *assumed = self._read(formulas)
        except WrongKind:
            raise InputError("A part of this is not a SymPy relation, such as x <= 1.") from None
        of_symbols = self._translate.assumptions
        self.assumed = [*assumed, *of_symbols]
        self.typed = [*map(str, formulas[1:]), *map(str, map(to_sympy, of_symbols))]

    def _read(self, formulas: Sequence[Any]) -> list[Term]:
        """A word in text means the symbol of that name, if one of the other formulas has it."""
        notation = self.notation
        terms = {
            place: self._translate(formula)
            for place, formula in enumerate(formulas)
            if not isinstance(formula, str)
        }
        of_symbols = self._translate.variables.values()
        notation.variables |= {spelled(variable.name): variable for variable in of_symbols}
        for place, text in enumerate(formulas):
            if isinstance(text, str):
                with naming(f"In {quoted(text)}"):
                    terms[place] = statement(text, notation)
                    if not is_plain(terms[place]):
                        raise InputError("a claim with a sum is proved in a Setting.")
        for variable in set(notation.variables.values()) - set(of_symbols):
            if (
                len(variable.name) == 2
            ):  # beside x and y, xy is a product. A longer word may be a name.
                notation.refuse_product(variable.name)
        return [terms[place] for place in range(len(formulas))]

    def under_their_keys(self, counterexample: Mapping[str, Any]) -> dict[Any, Any]:
        """A symbol is its own key. Its value must meet all that the symbol says of itself."""
        symbols = self._translate.variables
        keys: dict[str, Any] = {term.name: term.name for term in self.notation.variables.values()}
        keys |= {term.name: symbol for symbol, term in symbols.items()}
        values = {key: counterexample.get(name, sp.S.One) for name, key in keys.items()}
        for symbol in symbols:
            for word, holds in symbol.assumptions0.items():
                if getattr(values[symbol], f"is_{word}") != holds:
                    wanted = f"{symbol} is {'' if holds else 'not '}{word}"
                    raise Undecided(f"no counterexample was found where {wanted}")
        return values
