"""Evaluate LaTeX as a reader would take it. It knows the conventions of print, and not the checker.

Side by side, digits are one number and a whole number with a fraction is a mixed number. A power
takes the one symbol before it. A logarithm or a Σ takes all the factors that follow it closely.
"""

import math
import re

TOKEN = re.compile(
    r"\\text\{[^}]*\}|\\mathrm\{\w+\}|\\(?:begin|end)\{cases\}|\\left\\?.|\\right\\?.|\\[a-zA-Z]+|\\.|\S"
)
INVISIBLE = r"\\[,! ]|\\vphantom\{\\Big\(\}|\\displaystyle|\\nolimits"
RELATIONS = {
    "=": lambda a, b: a == b,
    r"\ne": lambda a, b: a != b,
    r"\le": lambda a, b: a <= b,
    r"\ge": lambda a, b: a >= b,
    "<": lambda a, b: a < b,
    ">": lambda a, b: a > b,
}
ENDS = {"", "+", "-", "}", "]", ")", ",", "&", r"\\", r"\iff", r"\end{cases}", *RELATIONS}


class Reader:
    def __init__(self, latex, values):
        latex = latex.replace(r"\\", r"\\" + "\n").replace(r"\mathop{\textstyle\sum}", r"\sum")
        self.tokens = [*TOKEN.findall(re.sub(rf"(?<!\\)(?:{INVISIBLE})", " ", latex)), ""]
        self.values = values

    def take(self, *wanted):
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def until(self, closing, read=None):
        value = (read or self.statement)()
        assert self.tokens.pop(0) == closing
        return value

    def group(self):
        return self.until("}") if self.take("{") else self.symbol()

    def statement(self):
        if self.take(r"\text{if }"):
            condition = self.until(r"\text{, then }")
            return self.statement() or not condition
        value = self.negation()
        words = set()
        while word := self.take(r"\text{ and }", r"\text{ or }"):
            words.add(word)
            other = self.negation()
            value = value and other if "and" in word else value or other
        assert len(words) < 2, "and and or, with no brackets"
        return value == self.statement() if self.take(r"\iff") else value

    def negation(self):
        if self.take(r"\text{not }"):
            return not self.negation()
        left = self.sum()
        truths = []
        while relation := self.take(*RELATIONS):
            right = self.sum()
            truths.append(RELATIONS[relation](round(left, 7), round(right, 7)))
            left = right
        return all(truths) if truths else left

    def sum(self):
        value = -self.product() if self.take("-") else self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def ends(self):
        return self.tokens[0] in ENDS or self.tokens[0].startswith((r"\right", r"\text"))

    def product(self, dots=True):
        value = self.power()
        while not self.ends() and (dots or self.tokens[0] not in (r"\cdot", r"\ln", r"\log")):
            self.take(r"\cdot")
            value *= self.power()
        return value

    def power(self):
        value = self.atom()
        return math.pow(value, self.group()) if self.take("^") else value

    def symbol(self):
        token = self.tokens.pop(0)
        return int(token) if token.isdigit() else self.values[token]

    def numeral(self):
        digits = ""
        while self.tokens[0] and self.tokens[0] in "0123456789.":
            digits += self.tokens.pop(0)
        assert self.tokens[0] != r"\mathbf", "a digit runs into the 1 of an indicator"
        return float(digits) + (self.atom() if self.tokens[0] == r"\tfrac" else 0)

    def cases(self):
        rows = []
        while not rows or self.take(r"\\"):
            value = self.until("&")
            is_last = self.take(r"\text{otherwise}")
            rows.append((value, is_last or (self.take(r"\text{if }") and self.statement())))
        assert self.take(r"\end{cases}")
        return next(value for value, holds in rows if holds)

    def arguments(self):
        values = [self.statement()]
        while self.take(","):
            values.append(self.statement())
        return values

    def atom(self):
        if self.tokens[0] in list("0123456789."):
            return self.numeral()
        if self.tokens[0] in self.values:
            return self.symbol()
        match self.tokens.pop(0):
            case r"\left(":
                return self.until(r"\right)")
            case "(":
                return self.until(")")
            case r"\left|":
                return abs(self.until(r"\right|"))
            case r"\frac" | r"\tfrac":
                return self.group() / self.group()
            case r"\sqrt":
                return math.sqrt(self.group())
            case "e":
                return math.e
            case r"\sum":  # of two equal terms
                return 2 * self.product()
            case r"\mathbf" if self.take("1") and self.take("["):
                return int(self.until("]"))
            case r"\begin{cases}":
                return self.cases()
            case r"\max" | r"\min" as name if self.take(r"\left("):
                return (max if name == r"\max" else min)(self.until(r"\right)", self.arguments))
            case r"\ln" | r"\log" | r"\exp" as name:
                base = self.symbol() if self.take("_") else math.e
                inside = self.atom() if self.tokens[0] == r"\left(" else self.product(dots=False)
                return math.exp(inside) if name == r"\exp" else math.log(inside, base)
            case token:
                raise AssertionError(f"cannot read {token!r}")


def read_back(latex, values):
    return Reader(latex, values).until("")
