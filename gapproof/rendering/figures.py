"""The numbers of an example, in LaTeX. What is shown with = is exact."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Context
from fractions import Fraction

from ..counterexamples.definitions import Values
from ..counterexamples.example_search import prove_tie
from ..kernel.evaluation import PRECISIONS, Evaluation
from ..kernel.terms import STATEMENT, TRUE, VECTOR, Term, Undecided, variables_in
from ..kernel.theorems import confirms
from ..search.refinement import rounded
from ..syntax.notation import Notation
from .typesetting import decimal, exact, typeset

MOST_DIGITS_SHOWN = 12
LONGEST_IN_A_TABLE = 7  # characters of an exact number


def _fraction(value: Fraction) -> str:
    latex = exact(value).latex
    is_short = value.denominator in (2, 4) or (1000 % value.denominator and value.denominator < 200)
    return str(value) if "frac" in latex or is_short else latex


def _figure(
    term: Term, values: Values, digits: int = 4, longest: int = 2 * MOST_DIGITS_SHOWN
) -> tuple[str, bool]:
    """The number in LaTeX, and whether that is exact."""
    for bits in PRECISIONS:
        with suppress(Undecided):
            low, high = Evaluation(values).bounds(term, bits)
            if low == high and len(latex := _fraction(low)) <= longest:
                return latex, True
            whole = len(str(abs(int(low))))  # zeros in the place of these would look exact
            context = Context(prec=max(digits, whole if whole < digits + 6 else 0))
            ends = {context.divide(*end.as_integer_ratio()) for end in (low, high)}
            if len(ends) == 1:
                return decimal(ends.pop()).latex, False
    return "0", False  # it cannot be told from 0


def _value(term: Term) -> tuple[str, bool]:
    with suppress(Undecided):
        near = Evaluation({}).bounds(term, PRECISIONS[0])[0]
        near = near if term.op == "number" else near.limit_denominator(100)
        if confirms({}, [term.equals(near)], prove_tie):
            return _fraction(near), True
    if term.op == "neg":
        latex, is_exact = _value(term.args[0])
        return f"-{latex}", is_exact
    if term.op == "**" and all(arg.op == "number" for arg in term.args):
        base, exponent = (arg.value for arg in term.args)
        degree = "" if exponent.denominator == 2 else f"[{exponent.denominator}]"
        if exponent.numerator == 1:
            return rf"\sqrt{degree}{{{_fraction(base)}}}", True
    return _figure(term, {})


def value_of(name: Term, values: Values) -> tuple[str, bool]:
    """In LaTeX, and whether that is exact. It may be given in terms of other variables."""
    latex, is_exact = ("", False) if variables_in(values[name]) else _value(values[name])
    is_short = latex and (len(latex) <= LONGEST_IN_A_TABLE or "sqrt" in latex)
    return (latex, is_exact) if is_short else _figure(name, values, 3, LONGEST_IN_A_TABLE)


def _assignment(name: Term, value: Term, notation: Notation) -> str:
    if name.kind == STATEMENT:
        return typeset(name if value == TRUE else ~name, notation)
    shown = [_value(coordinate) for coordinate in (value.args if name.kind == VECTOR else [value])]
    relation = "=" if all(is_exact for _, is_exact in shown) else r"\approx "
    figures = ", ".join(latex for latex, _ in shown)
    return typeset(name, notation) + relation + (f"({figures})" if shown[1:] else figures)


def assignments(names: Iterable[Term], values: Values, notation: Notation) -> str:
    return ", ".join(f"${_assignment(name, values[name], notation)}$" for name in names)


def comparison(left: Term, right: Term, values: Values) -> str:
    with suppress(Undecided):
        if confirms(values, [left.equals(right)], prove_tie):
            return f"both sides are ${_figure(left, values)[0]}$"
    near = [Evaluation(values).bounds(side, PRECISIONS[1])[0] for side in (left, right)]
    for digits in range(4, MOST_DIGITS_SHOWN + 1):
        if rounded(near[0], digits) != rounded(near[1], digits):
            sides = (_figure(side, values, digits)[0] for side in (left, right))
            return "it compares ${}$ with ${}$".format(*sides)
    larger = "larger" if Evaluation(values).sign(left - right) > 0 else "smaller"
    return f"the left side is {larger} by ${_figure(left - right, values)[0].lstrip('-')}$"
