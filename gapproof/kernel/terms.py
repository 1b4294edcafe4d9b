"""The typed tree that is typeset, proved and evaluated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

NUMBER = "number"
INTEGER = "integer"
VECTOR = "vector"
STATEMENT = "statement"
FUNCTION = "function"  # a sequence is one too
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
    "outer": {"nvn": VECTOR},  # row k is x, and the others are 0; then the number of rows
    "sum": {"nnnn": NUMBER, "vnnn": VECTOR},
    "argmax": {"nnnnn": INTEGER},  # the first index that attains it
    "largest": {"nnnnn": NUMBER},
    "E": {"nn": NUMBER},  # of a formula, given all the draws before a round
    "coordinates": {"n+": VECTOR},
    "dot": {"vv": NUMBER},
    "norm": {"v": NUMBER},
}
KEEP_INTEGERS = {"+", "neg", "*", "min", "max", "abs", "sum", "largest"}
# Each takes a formula, its index, the first value and the last. Then may come one to leave out.
BINDERS = ("sum", "argmax", "largest")
OPERATORS = (*BINDERS, "E")


class Undecided(Exception):
    """The checker cannot tell. The message says why."""


class PastLimit(Undecided):
    """A number or a formula is larger than the checker takes."""


class WrongKind(TypeError):
    """An operation was given a vector where it takes a number, or the like."""


@dataclass(frozen=True)
class Shape:
    """Of a sequence or a function: f[t](w) has one index, and takes one vector."""

    limits: tuple["Term | None", ...]  # the last value of each index, if it has one
    takes: tuple[str, ...]
    gives: str
    lag: int | None = None  # known before its round's draw (0) or after it (1), or else fixed


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    """Two terms are equal if their `text` is. `written` only tells how the author grouped it."""

    text: str
    op: str
    kind: str
    args: tuple["Term", ...] = ()
    name: str = ""
    value: Fraction = Fraction(0)
    depth: int = 0
    written: str = ""
    shape: Shape = Shape((), (), "")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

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


def symbol(name: str, shape: Shape) -> Term:
    """It is a letter, which "apply" gives its indices and then its arguments."""
    kinds = "".join(kind[0] for kind in (*shape.takes, shape.gives))
    text = f"f{name!r}" + f"{list(shape.limits)}{kinds}{shape.lag}".replace("None", "-")
    return Term(text, "letter", FUNCTION, name=name, shape=shape)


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
    if op == "apply":
        shape = args[0].shape
        wanted = "f" + "n" * len(shape.limits) + "".join(kind[0] for kind in shape.takes)
        if kinds.replace("i", "n") != wanted:
            raise WrongKind(op)
        return shape.gives
    if op in BINDERS and (set(kinds[1:]) != {"i"} or args[1].op != "letter"):
        raise WrongKind(op)
    if op == "E" and (kinds[1:] != "i" or is_random(args[1])):
        raise WrongKind(op)
    if op in ("==", "!=") and kinds == "vi" and args[1] == ZERO:
        return STATEMENT
    if op == "diff" and args and args[-1].op != "letter":
        raise WrongKind(op)
    kind = _signature(op, kinds)
    is_whole = (op in KEEP_INTEGERS and set(kinds) == {"i"}) or (op, kinds) == ("if", "sii")
    return INTEGER if is_whole else kind


def make(op: str, *operands: Operand) -> Term:
    args = tuple(it if isinstance(it, Term) else number(it) for it in operands)
    text = f"({op} {' '.join(arg.text for arg in args)})"
    depth = 1 + max((arg.depth for arg in args), default=0)
    if depth > DEEPEST or len(text) > LONGEST:
        raise PastLimit("written out in full, the formula is past the limit on size")
    return Term(text, op, _kind(op, args), args, depth=depth)


def parts(*terms: Term) -> Iterator[Term]:
    """Each different part once, from the outside in. What stands under an operator is left out."""
    seen = set()
    waiting = list(reversed(terms))
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            yield term
            waiting += reversed(term.args[(term.op in OPERATORS) + (term.op in BINDERS) :])


@lru_cache(maxsize=2**16)
def _free(term: Term) -> tuple[Term, ...]:
    if term.op in BINDERS:
        body, index, *limits = term.args
        return (*(it for it in _free(body) if it != index), *letters(*limits))
    return (term,) if term.op == "letter" else tuple(letters(*term.args))


def letters(*terms: Term) -> list[Term]:
    """The free ones: a sum's own index is not among them."""
    return list(dict.fromkeys(name for term in terms for name in _free(term)))


def is_random(term: Term) -> bool:
    return any(name.shape.lag is not None for name in _free(term))


def is_plain(*terms: Term) -> bool:
    """Whether there is no sequence, function, sum or the like."""
    return all(part.op not in ("apply", "outer", *OPERATORS) for part in parts(*terms))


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
