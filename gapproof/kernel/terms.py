"""The typed tree that is typeset, proved and evaluated."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Any
from weakref import WeakValueDictionary

NUMBER = "number"
INTEGER = "integer"
VECTOR = "vector"
STATEMENT = "statement"
FUNCTION = "function"  # a sequence is one too
BLANK = "blank"
IN_BRACKETS = "in brackets"
AS_A_CHAIN = "as a chain"  # 0 < q <= 1
DEEPEST = 100  # keeps every walk of a tree within Python's limit on recursion
LONGEST = 60_000  # characters of `text`
MOST_DIGITS = 1000
TOO_EXTREME = f"a number is too extreme: the limit is {MOST_DIGITS} digits"
_LARGEST = 10**MOST_DIGITS

# For each operation: the kinds that it takes, by their first variables, and the kind that it gives.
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


class Role(Enum):
    """What a variable is for. Nobody can type one of ours, so none can clash with an author's."""

    AUTHORS = ""
    AUXILIARY = "%"  # a helper in one of our own arguments
    BOUND = "#"  # the index of a sum in the core language
    SUMMED = "&"  # in a side condition: every value that the index of a sum takes
    UNIVERSAL = "∀"  # in a game that is written out: every value at all


@dataclass(frozen=True, eq=False)
class Term:
    """Two terms are equal if their `text` is. The functions below make them."""

    text: str
    op: str
    kind: str
    args: tuple["Term", ...] = ()
    name: str = ""
    value: Fraction = Fraction(0)
    depth: int = 0
    shape: Shape = Shape((), (), "")
    role: Role = Role.AUTHORS
    axis: int | None = None  # of a variable that is one coordinate of the vector `name`
    written: str = ""  # see AsWritten

    @property
    def bare(self) -> "Term":
        return self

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


class Bare(Term):
    """There is one for each text, so it is compared and hashed as fast as can be: by identity."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is the term itself."""
        return _unique, tuple(vars(self).values())


# No subclass of Bare: Python would then read `bare < written` as `written > bare`.
@dataclass(frozen=True, eq=False, repr=False)
class AsWritten(Term):
    """A term that remembers how its author grouped it, or a part of it. It equals the bare one."""

    bare_term: Term = field(kw_only=True)

    @property
    def bare(self) -> Term:
        return self.bare_term

    def __reduce__(self) -> tuple[Any, ...]:
        return as_written, (self.bare, self.written, self.args)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.bare_term is other.bare

    def __hash__(self) -> int:
        return hash(self.bare_term)


Operand = Term | Fraction | int
_terms: WeakValueDictionary[str, Term] = WeakValueDictionary()
_making = threading.Lock()


def _unique(text: str, *values: Any, **named: Any) -> Term:
    with _making:
        return _terms.setdefault(text, Bare(text, *values, **named))


def as_written(term: Term, how: str, args: tuple[Term, ...] | None = None) -> Term:
    grouping: dict[str, Any] = {"written": how, "args": args or term.args}
    return AsWritten(**vars(term.bare) | grouping, bare_term=term.bare)


def within_limits(value: Fraction) -> Fraction:
    numerator, denominator = value.as_integer_ratio()
    if abs(numerator) > _LARGEST or denominator > _LARGEST:
        raise PastLimit(TOO_EXTREME)
    return value


@lru_cache(maxsize=2**12)
def number(value: Fraction | int) -> Term:
    exact = within_limits(Fraction(value))
    return _unique(str(exact), "number", INTEGER if exact.denominator == 1 else NUMBER, value=exact)


@lru_cache(maxsize=2**14)
def make_variable(
    name: str, kind: str = NUMBER, role: Role = Role.AUTHORS, axis: int | None = None
) -> Term:
    text = f"{kind[0]}{role.value}{name!r}" + ("" if axis is None else f".{axis}")
    return _unique(text, "variable", kind, name=name, role=role, axis=axis)


def symbol(name: str, shape: Shape) -> Term:
    """It is a variable, which "apply" gives its indices and then its arguments."""
    kinds = "".join(kind[0] for kind in (*shape.takes, shape.gives))
    text = f"f{name!r}" + f"{list(shape.limits)}{kinds}{shape.lag}".replace("None", "-")
    return _unique(text, "variable", FUNCTION, name=name, shape=shape)


@lru_cache(maxsize=2**10)
def _signature(op: str, kinds: str) -> str:
    for pattern, kind in SIGNATURES[op].items():
        if re.fullmatch(pattern, kinds.replace("i", "n")):
            return kind
    raise WrongKind(op)


def _kind(op: str, args: tuple[Term, ...]) -> str:
    kinds = "".join([arg.kind[0] for arg in args])
    if "b" in kinds:
        return BLANK
    if op == "apply":
        shape = args[0].shape
        wanted = "f" + "n" * len(shape.limits) + "".join(kind[0] for kind in shape.takes)
        if kinds.replace("i", "n") != wanted:
            raise WrongKind(op)
        return shape.gives
    if op in BINDERS and (set(kinds[1:]) != {"i"} or args[1].op != "variable"):
        raise WrongKind(op)
    if op == "E" and (kinds[1:] != "i" or is_random(args[1])):
        raise WrongKind(op)
    if op in ("==", "!=") and kinds == "vi" and args[1] == ZERO:
        return STATEMENT
    if op == "diff" and args and args[-1].op != "variable":
        raise WrongKind(op)
    kind = _signature(op, kinds)
    is_whole = (op in KEEP_INTEGERS and set(kinds) == {"i"}) or (op, kinds) == ("if", "sii")
    return INTEGER if is_whole else kind


@lru_cache(maxsize=2**17)
def _compound(op: str, args: tuple[Term, ...]) -> Term:
    text = f"({op} {' '.join([arg.text for arg in args])})"
    depth = 1 + max([arg.depth for arg in args], default=0)
    if depth > DEEPEST or len(text) > LONGEST:
        raise PastLimit("written out in full, the formula is past the limit on size")
    return _unique(text, op, _kind(op, args), args, depth=depth)


def make(op: str, *operands: Operand) -> Term:
    for operand in operands:
        if type(operand) is not Bare:
            break
    else:
        return _compound(op, operands)
    args = tuple([arg if isinstance(arg, Term) else number(arg) for arg in operands])
    term = _compound(op, tuple([arg.bare for arg in args]))
    return as_written(term, "", args) if AsWritten in map(type, args) else term


@lru_cache(maxsize=2**15)
def _parts(term: Term) -> tuple[Term, ...]:
    seen: dict[Term, None] = {}
    waiting = [term]
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen[term] = None
            skipped = 2 if term.op in BINDERS else 1 if term.op == "E" else 0
            waiting += reversed(term.args[skipped:])
    return tuple(seen)


def parts(*terms: Term) -> Sequence[Term]:
    """Each different part once, from the outside in. What stands under an operator is left out."""
    if len(terms) == 1:
        return _parts(terms[0])
    return tuple(dict.fromkeys(chain.from_iterable(map(_parts, terms))))


@lru_cache(maxsize=2**17)
def _free(term: Term) -> tuple[Term, ...]:
    if term.op in BINDERS:
        body, index, *limits = term.args
        inside = [variable for variable in _free(body) if variable != index]
        return tuple(dict.fromkeys([*inside, *variables_in(*limits)]))
    return (term.bare,) if term.op == "variable" else variables_in(*term.args)


def variables_in(*terms: Term) -> tuple[Term, ...]:
    """The free ones: a sum's own index is not among them."""
    if len(terms) == 1:
        return _free(terms[0])
    return tuple(dict.fromkeys(chain.from_iterable(map(_free, terms))))


@lru_cache(maxsize=2**14)
def is_random(term: Term) -> bool:
    return any(name.shape.lag is not None for name in _free(term))


@lru_cache(maxsize=2**14)
def is_plain(*terms: Term) -> bool:
    """Whether there is no sequence, function, sum or the like."""
    return {"apply", "outer", *OPERATORS}.isdisjoint(part.op for part in parts(*terms))


@lru_cache(maxsize=2**16)
def contains(term: Term, part: Term) -> bool:
    return term == part or any(contains(arg, part) for arg in term.args)


def conjuncts(*statements: Term) -> Iterator[Term]:
    for statement in statements:
        yield from conjuncts(*statement.args) if statement.op == "and" else [statement]


def stripped(statement: Term) -> Term:
    """Without the conditions in front of it."""
    return stripped(statement.args[1]) if statement.op == "implies" else statement


GAP = _unique("...", "blank", BLANK)  # for the reader to fill in
ZERO = number(0)
ONE = number(1)
TRUE = make("and")
FALSE = make("or")
