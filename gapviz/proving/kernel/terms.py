"""The typed tree that is typeset, proved and evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

NUMBER = "number"
INTEGER = "integer"
VECTOR = "vector"
STATEMENT = "statement"
BLANK = "blank"
DEEPEST = 100  # keeps every walk of a tree within Python's limit on recursion
LONGEST = 60_000  # characters of `text`
MOST_DIGITS = 1000
TOO_EXTREME = f"a number is too extreme: the limit is {MOST_DIGITS} digits"
_LARGEST = 10**MOST_DIGITS

# For each operation: the kinds that it takes, by their first letters, and the kind that it gives.
SIGNATURES = {
    **dict.fromkeys(["+", "neg"], {"n+": NUMBER, "v+": VECTOR}),
    **dict.fromkeys(["min", "max"], {"n+": NUMBER}),
    **dict.fromkeys(["abs", "sqrt", "exp", "ln", "log2", "bracket"], {"n": NUMBER}),
    **dict.fromkeys(["**", "diff"], {"nn": NUMBER}),
    **dict.fromkeys(["<", "<=", ">", ">="], {"nn": STATEMENT}),
    **dict.fromkeys(["==", "!="], {"nn|vv": STATEMENT}),
    **dict.fromkeys(["and", "or"], {"s*": STATEMENT}),
    **dict.fromkeys(["implies", "iff"], {"ss": STATEMENT}),
    "*": {"nn": NUMBER, "nv|vn": VECTOR},
    "/": {"nn": NUMBER, "vn": VECTOR},
    "pi": {"": NUMBER},
    "not": {"s": STATEMENT},
    "ind": {"s": INTEGER},
    "if": {"snn": NUMBER, "sss": STATEMENT},
    "coordinates": {"n+": VECTOR},
    "dot": {"vv": NUMBER},
    "norm": {"v": NUMBER},
}
KEEP_INTEGERS = {"+", "neg", "*", "min", "max", "abs"}


class Undecided(Exception):
    """The checker cannot tell. The message says why."""


class PastLimit(Undecided):
    """A number or a formula is larger than the checker takes."""


class WrongKind(TypeError):
    """An operation was given a vector where it takes a number, or the like."""


@dataclass(frozen=True)
class Term:
    """Two terms are equal if their `text` is. `written` only tells how the author grouped it."""

    text: str
    op: str = field(compare=False)
    kind: str = field(compare=False)
    args: tuple["Term", ...] = field(default=(), compare=False)
    name: str = field(default="", compare=False)
    value: Fraction = field(default=Fraction(0), compare=False)
    depth: int = field(default=0, compare=False)
    written: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.text

    def __add__(self, other: "Operand") -> "Term":
        return make("+", self, other)

    def __sub__(self, other: "Operand") -> "Term":
        return make("+", self, make("neg", other))

    def __neg__(self) -> "Term":
        return make("neg", self)

    def __mul__(self, other: "Operand") -> "Term":
        return make("*", self, other)

    def __truediv__(self, other: "Operand") -> "Term":
        return make("/", self, other)

    def __pow__(self, other: "Operand") -> "Term":
        return make("**", self, other)

    def __lt__(self, other: "Operand") -> "Term":
        return make("<", self, other)

    def __le__(self, other: "Operand") -> "Term":
        return make("<=", self, other)

    def __gt__(self, other: "Operand") -> "Term":
        return make(">", self, other)

    def __ge__(self, other: "Operand") -> "Term":
        return make(">=", self, other)

    def __and__(self, other: "Term") -> "Term":
        return make("and", self, other)

    def __or__(self, other: "Term") -> "Term":
        return make("or", self, other)

    def __invert__(self) -> "Term":
        return make("not", self)

    def equals(self, other: "Operand") -> "Term":
        return make("==", self, other)

    def implies(self, other: "Term") -> "Term":
        return make("implies", self, other)


Operand = Term | Fraction | int


def within_limits(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise PastLimit(TOO_EXTREME)
    return value


def number(value: Fraction | int) -> Term:
    exact = within_limits(Fraction(value))
    return Term(str(exact), "number", INTEGER if exact.denominator == 1 else NUMBER, value=exact)


def letter(name: str, kind: str = NUMBER) -> Term:
    return Term(f"{kind[0]}{name!r}", "letter", kind, name=name)


@lru_cache(maxsize=2**10)
def _signature(op: str, kinds: str) -> str:
    for pattern, kind in SIGNATURES[op].items():
        if re.fullmatch(pattern, kinds.replace("i", "n")):
            return kind
    raise WrongKind(op)


def _kind(op: str, args: tuple[Term, ...]) -> str:
    kinds = "".join(arg.kind[0] for arg in args)
    if "b" in kinds:
        return BLANK
    if op in KEEP_INTEGERS and set(kinds) == {"i"}:
        return INTEGER
    if op in ("==", "!=") and kinds == "vi" and args[1] == ZERO:
        return STATEMENT
    if op == "diff" and args and args[-1].op != "letter":
        raise WrongKind(op)
    return _signature(op, kinds)


def make(op: str, *operands: Operand) -> Term:
    args = tuple(it if isinstance(it, Term) else number(it) for it in operands)
    text = f"({op} {' '.join(arg.text for arg in args)})"
    depth = 1 + max((arg.depth for arg in args), default=0)
    if depth > DEEPEST or len(text) > LONGEST:
        raise PastLimit("written out in full, the formula is past the limit on size")
    return Term(text, op, _kind(op, args), args, depth=depth)


def parts(*terms: Term) -> Iterator[Term]:
    """Each different part of the terms once, from the outside in and from left to right."""
    seen = set()
    waiting = list(reversed(terms))
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            yield term
            waiting += reversed(term.args)


def letters(*terms: Term) -> list[Term]:
    return [part for part in parts(*terms) if part.op == "letter"]


@lru_cache(maxsize=2**14)
def contains(term: Term, part: Term) -> bool:
    return term == part or any(contains(arg, part) for arg in term.args)


def conjuncts(*statements: Term) -> Iterator[Term]:
    for statement in statements:
        yield from conjuncts(*statement.args) if statement.op == "and" else [statement]


ZERO = number(0)
ONE = number(1)
TRUE = make("and")
FALSE = make("or")
