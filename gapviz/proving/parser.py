"""Read one formula into the kernel's tree. Precedence is Python's."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from .errors import Slip, quoted, unknown_name
from .kernel.terms import BLANK, STATEMENT, VECTOR, Term, WrongKind, make, number
from .notation import KEYWORDS, NO_LAMBDA, SUPERSCRIPTS, WORD, Notation

MOST_SYMBOLS = 1000
MOST_LEVELS = 40
MOST_DIGITS = 300  # in a number as it is typed, and in the zeros that its exponent stands for

PASTED = str.maketrans(
    {chr(0xFF01 + n): chr(0x21 + n) for n in range(94)}  # the wide forms of a Chinese keyboard
    | dict.fromkeys("≤⩽≦", "<=")
    | dict.fromkeys("≥⩾≧", ">=")
    | dict.fromkeys("−–", "-")
    | dict.fromkeys("×·⋅∗", " * ")
    | dict.fromkeys("⇒⟹", "=>")
    | dict.fromkeys("⇔⟺", "<=>")
    | {"≠": "!=", "÷": "/", "…": "...", "\u200b": ""}
)
RAISED = str.maketrans(SUPERSCRIPTS, "0123456789-")
DIGITS = "[0-9]+(?:_[0-9]+)*"
NUMERAL = rf"(?:{DIGITS}(?:\.(?:{DIGITS})?)?|\.{DIGITS})(?:[eE][-+]?{DIGITS})?"
EXPONENT = f"⁻?[{SUPERSCRIPTS[:-1]}]+"
TOKEN = re.compile(rf"#.*|\.\.\.|{NUMERAL}|{WORD}|{EXPONENT}|\*\*|\^\*|<=>|[<>=!]=|=[<>]|<>|\S")
COMPARISONS = ("==", "!=", "<=", "<", ">=", ">")
OPERATORS = {*COMPARISONS, "+", "-", "*", "/", "**", "(", ")", ",", "..."}
FUNCTIONS = {
    "min": "min(a, b), with numbers",
    "max": "max(a, b), with numbers",
    **{name: f"{name}(x), with one number" for name in ("abs", "sqrt", "exp", "ln", "log2")},
    "diff": "diff(f, q), with a number and a letter",
    "dot": "dot(a, b), with two vectors",
    "norm": "norm(v), with one vector",
    "ind": "ind(x > 0), with one statement",
    **{name: f"{name}(x > 0, y > 0), with two statements" for name in ("implies", "iff")},
}
FIXES = {
    "=": "write == for equality here, as in z == 0. In a chain, start a new line at the =.",
    "=<": "write <=, not =<.",
    "=>": "write >= for 'at least', or implies(a, b) for 'if a, then b'.",
    "<>": "write != for 'not equal'.",
    "<=>": "write iff(a, b) on one line, or => for one direction.",
    "^*": "write m_star for m*.",
    "$": "`$` belongs in a reason. If the line above has a backslash, put r before the quotes.",
    **dict.fromkeys(["in", "∈"], "write an interval as 0 <= z <= 1."),
    "^": "write powers with **, not ^.",
    "|": "write abs(z) for |z|, and norm(v) for the length of a vector.",
    "‖": "write norm(v) for ‖v‖.",
    "√": "write sqrt(x) for a square root.",
    "&": "write `and`, not &.",
    "\\": "this is not LaTeX: write eta for \\eta, and a/b for a fraction.",
    "lambda": NO_LAMBDA,
    **dict.fromkeys("⟨⟩@", "write dot(a, b) for an inner product."),
    **dict.fromkeys(
        "[]{}", "use round brackets, and write an index as in w_t. A [fact] goes after a #."
    ),
    ".": "cannot read the dot. Write max(a, b) or dot(a, b), with no np. or other name in front.",
}


def _numeral(token: str) -> Term:
    digits, _, exponent = token.replace("_", "").lower().partition("e")
    if len(token) > MOST_DIGITS or abs(int(exponent or 0)) > MOST_DIGITS:
        raise Slip(f"a number is past the limit of {MOST_DIGITS} digits.")
    return number(Fraction(digits) * Fraction(10) ** int(exponent or 0))


def _too_deep() -> Slip:
    return Slip(f"this is past the limit of {MOST_LEVELS} operations inside one another.")


def combine(op: str, *args: Term) -> Term:
    """`make`, with a slip explained."""
    if max((arg.depth for arg in args), default=0) >= MOST_LEVELS:
        raise _too_deep()
    try:
        return make(op, *args)
    except WrongKind:
        kinds = {arg.kind for arg in args}
    if op in FUNCTIONS and (op in ("dot", "norm") or VECTOR not in kinds):
        raise Slip(f"write {FUNCTIONS[op]}.")
    if op == "if":
        raise Slip("`a if c else b` needs two numbers or two statements. Put it in brackets.")
    if op in KEYWORDS:
        raise Slip(f"`{op}` is for statements, such as a <= b.")
    if STATEMENT in kinds:
        raise Slip("a statement stands where a number is needed. For its 1 or 0, write ind(...).")
    if op == "*" and kinds == {VECTOR}:
        raise Slip("write the inner product of two vectors as dot(a, b).")
    raise Slip("a vector stands where a number is needed. For its length, write norm(v).")


class _Parser:
    def __init__(self, tokens: list[str], notation: Notation) -> None:
        self.tokens = [*tokens, ""]
        self.notation = notation
        self.place = 0
        self.levels = 0

    @property
    def ahead(self) -> str:
        return self.tokens[self.place]

    def take(self, *wanted: str) -> str:
        if (token := self.ahead) not in wanted:
            return ""
        self.place += 1
        return token

    def expect(self, wanted: str) -> None:
        if self.ahead == wanted:
            self.place += 1
        elif self.ahead == ")" and not wanted:
            raise Slip("a bracket is closed that was never opened.")
        elif wanted == "else":
            raise Slip("`a if c` needs its `else b`.")
        elif not self.ahead:
            raise Slip("a bracket is never closed.")
        elif self.ahead == ",":
            raise Slip(
                "a comma is out of place. Write 0.5 for a half, and `and` between statements."
            )
        else:
            last = self.tokens[self.place - 1]
            reason = ", and is there a # before the reason" * (self.ahead not in self.notation)
            raise Slip(
                f"`{self.ahead}` cannot follow `{last}`. Are products written with *{reason}?"
            )

    def inner(self, read: Callable[[], Term]) -> Term:
        self.levels += 1
        if self.levels > MOST_LEVELS:
            raise _too_deep()
        term = read()
        self.levels -= 1
        return term

    def formula(self) -> Term:
        term = self.joined("or")
        if not self.take("if"):
            return term
        condition = self.joined("or")
        self.expect("else")
        return combine("if", condition, term, self.inner(self.formula))

    def joined(self, word: str) -> Term:
        read = self.negation if word == "and" else lambda: self.joined("and")
        terms = [read()]
        while self.take(word):
            terms.append(read())
        return combine(word, *terms) if terms[1:] else terms[0]

    def negation(self) -> Term:
        if self.take("not"):
            return combine("not", self.inner(self.negation))
        left = self.sum()
        links = []
        while relation := self.take(*COMPARISONS):
            right = self.sum()
            links.append(combine(relation, left, right))
            left = right
        if links[1:]:
            return replace(combine("and", *links), written="as a chain")
        return links[0] if links else left

    def sum(self) -> Term:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            terms.append(self.product() if sign == "+" else combine("neg", self.product()))
        return combine("+", *terms) if terms[1:] else terms[0]

    def product(self) -> Term:
        term = self.power()
        while op := self.take("*", "/"):
            term = combine(op, term, self.power())
        return term

    def power(self) -> Term:
        if sign := self.take("-", "+"):
            term = self.inner(self.power)
            return combine("neg", term) if sign == "-" else term
        term = self.atom()
        if re.fullmatch(EXPONENT, self.ahead):
            raised = self.take(self.ahead).translate(RAISED)
            size = _numeral(raised.lstrip("-"))
            term = combine("**", term, -size if "-" in raised else size)
        return combine("**", term, self.inner(self.power)) if self.take("**") else term

    def atom(self) -> Term:
        if not (token := self.take(self.ahead)):
            raise Slip("something is missing at the end.")
        if token == "...":
            return Term("...", "blank", BLANK)
        if token == "(":
            term = self.inner(self.formula)
            self.expect(")")
            return replace(term, written=term.written or "in brackets")
        if re.fullmatch(NUMERAL, token):
            return _numeral(token)
        if token in KEYWORDS or not re.fullmatch(WORD, token):
            raise Slip(f"something is missing before `{token}`.")
        if self.ahead == "(" and (token in FUNCTIONS or token not in self.notation):
            return self.call(token)
        if token in FUNCTIONS and token not in self.notation:
            raise Slip(f"write {FUNCTIONS[token]}.")
        return self.notation.find(token)

    def call(self, name: str) -> Term:
        if name == "log":
            raise Slip("unknown function 'log'. Did you mean 'ln', or 'log2'?")
        if name not in FUNCTIONS:
            raise unknown_name("function", name, FUNCTIONS)
        self.take("(")
        args = [self.inner(self.formula)]
        while self.take(",") and self.ahead != ")":
            args.append(self.inner(self.formula))
        self.expect(")")
        return combine(name, *args)


def parse(text: str, notation: Notation) -> Term:
    if not isinstance(text, str):
        raise Slip('write it as text, in quotes, such as "max(1 - m, 0)" or "x <= 1".')
    tokens = [it for it in TOKEN.findall(text.translate(PASTED)) if not it.startswith("#")]
    if len(tokens) > MOST_SYMBOLS:
        raise Slip(f"this is past the limit of {MOST_SYMBOLS:,} symbols in one formula.")
    for token in sorted(tokens, key=lambda it: it != "$"):  # after a stray $, nothing else is meant
        if token in FIXES:
            raise Slip(FIXES[token])
        if token not in OPERATORS and not re.fullmatch(f"{NUMERAL}|{WORD}|{EXPONENT}", token):
            names = ", ".join(it.name for it in notation.letters.values()) or "letters"
            raise Slip(
                f"cannot read {quoted(token)}. Use + - * / **, functions such as ln, and {names}."
            )
    parser = _Parser(tokens, notation)
    term = parser.formula()
    parser.expect("")
    return term


def statement(text: str, notation: Notation) -> Term:
    """For a given or a heading, which cannot have a blank."""
    term = parse(text, notation)
    if term.kind == BLANK:
        raise Slip("fill in the `...` here.")
    if term.kind != STATEMENT:
        raise Slip("this is an expression, and a statement such as a <= b is needed.")
    return term
