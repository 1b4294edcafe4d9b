"""Random proofs, whose marks are compared with evaluation in mpmath.

    python tools/fuzz.py [CASES OF EACH KIND] [SEED]

It uses public names alone, so that PYTHONPATH can point it at another checkout.
"""

import ast
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import sympy as sp
from mpmath import mp

import gapviz as gv

NUMBERS = ("x", "y", "n")
VECTORS = ("a", "b", "c")  # n is an integer
GRID = ["0", "1", "-1", "1/2", "-1/2", "2", "-2", "3", "1/100", "-7/3", "11"]
RELATIONS = ["<=", "<", ">=", ">", "==", "!="]
DIGITS_TO_SEARCH = 150
DIGITS_TO_CONFIRM = 2500


class Undefined(Exception):
    pass


def _real(value):
    if isinstance(value, mp.mpc) or not mp.isfinite(value):
        raise Undefined
    return value


def _compare(relation, left, right):
    """Numbers that share all but the last fifth of the working digits are equal."""
    if isinstance(left, np.ndarray):
        return all(_compare("Eq", *pair) for pair in zip(left, right, strict=True)) == (
            relation == "Eq"
        )
    tie = abs(left - right) <= mp.mpf(10) ** (-0.8 * mp.dps) * max(1, abs(left), abs(right))
    sign = 0 if tie else mp.sign(left - right)
    allowed = {"Lt": [-1], "LtE": [-1, 0], "Eq": [0], "NotEq": [-1, 1], "GtE": [0, 1], "Gt": [1]}
    return sign in allowed[relation]


def _snapped(value):
    return mp.nint(value) if _compare("Eq", value, mp.nint(value)) else value


def _power(base, exponent):
    if abs(exponent) > 10**5:
        raise Undefined
    return _real(_snapped(base) ** _snapped(exponent))


FUNCTIONS = {
    "min": min,
    "max": max,
    "abs": abs,
    "exp": lambda x: _power(mp.e, x),
    "sqrt": lambda x: _power(x, mp.mpf(0.5)),
    "ln": lambda x: _real(mp.log(_snapped(x))),
    "log2": lambda x: _real(mp.log(_snapped(x), 2)),
    "ind": int,
    "dot": np.dot,
    "norm": lambda v: mp.sqrt(np.dot(v, v)),
}
OPERATORS = {
    "Add": lambda a, b: a + b,
    "Sub": lambda a, b: a - b,
    "Mult": lambda a, b: b * a if isinstance(b, np.ndarray) else a * b,
    "Div": lambda a, b: a * _power(b, -1),
    "Pow": _power,
}


@cache
def _tree(text):
    return ast.parse(text, mode="eval").body


def evaluate(text, values):
    """With Python's parser and mpmath's arithmetic: it shares nothing with the checker."""

    def value(node, at=values):
        match node:
            case ast.Constant():
                return mp.mpf(text[node.col_offset : node.end_col_offset])
            case ast.Name(name):
                return at[name]
            case ast.UnaryOp(op, inner):
                return not value(inner, at) if isinstance(op, ast.Not) else -value(inner, at)
            case ast.BinOp(left, op, right):
                return OPERATORS[type(op).__name__](value(left, at), value(right, at))
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(value(part, at) for part in parts)
            case ast.Compare(left, [op], [right]):
                return _compare(type(op).__name__, value(left, at), value(right, at))
            case ast.IfExp(test, yes, no):
                return value(yes if value(test, at) else no, at)
            case ast.Call(ast.Name("diff"), [f, ast.Name(name)]):
                return mp.diff(lambda moved: value(f, {**at, name: moved}), at[name])
            case ast.Call(ast.Name(name), arguments):
                return FUNCTIONS[name](*(value(argument, at) for argument in arguments))

    try:
        return value(_tree(text))
    except ZeroDivisionError:
        raise Undefined from None


@dataclass
class Case:
    """The claim is checked after the lemma, if there is one, and cites it at `value`."""

    claim: str
    assume: list[str] = field(default_factory=list)
    lemma: str = ""
    value: str = ""


class Cases(random.Random):
    """Each method whose name is in KINDS makes a case. Half of the identities are near misses."""

    def constant(self):
        return self.choice(["0", "1", "1", "2", "3", "0.5", "(1/3)", "(-1)", "(-2)"])

    def formula(self, depth=2, wild=False):
        if not depth or self.random() < 0.2:
            return self.choice(["x", "x", "y", "y", "n", self.constant()])
        f, g, h = (self.formula(depth - 1, wild) for _ in range(3))
        forms = [f"({f} + {g})", f"({f} - {g})", f"({f}*{g})", f"({f})**2", f"abs({f})"]
        forms += [f"max({f}, {g})", f"min({f}, {g})", f"({f}/(1 + ({g})**2))"]
        forms += [f"({f} if {h} > 0 else {g})", f"ind({f} <= {g})"]
        if wild:
            forms += [f"({f}/{g})", f"sqrt({f})", f"ln({f})", f"exp({f})", f"ln(1 + ({f})**2)"]
        return self.choice(forms)

    def bounds(self):
        some = ["x > 0", "x >= 0", "y > 0", "y <= 1", "x <= y", "n >= 1", "x < 1", "x + y == 1"]
        return self.sample(some, self.randint(0, 3))

    def compared(self, left, right):
        return f"{left} {self.choice(RELATIONS[:5] + ['<=', '>='])} {right}"

    def algebra(self):
        f = self.formula()
        g = self.formula(1)
        right = self.choice([g, f"{f} + ({g})**2", f"max({f}, {g})", f"{f} - abs({g})"])
        return Case(self.compared(f, right), self.bounds())

    def guards(self):
        f = self.formula(1)
        g = self.formula(1, wild=True)
        guard, partial = self.choice(
            [
                (f"{f} > 0", f"ln({f})"),
                (f"{f} >= 0", f"sqrt({f})"),
                (f"{f} != 0", f"{f}/{f}"),
                (f"{f} != 0", f"{g}/{f}"),
                (f"{f} > 0", f"exp(ln({f}))"),
                (f"{f} >= 0", f"sqrt({f})**2"),
                (f"{f} >= 0", f"norm(sqrt({f})*a)**2"),
            ]
        )
        guarded = f"({partial} if {guard} else {self.constant()})"
        return Case(self.compared(guarded, self.choice([f, "0", "1", f"abs({f})"])), self.bounds())

    def powers(self):
        p, q = (self.choice(["y", "(1 - y)", "n", "(2*y)", "(-y)", "(y + 1)", "0.5"]) for _ in "pq")
        left, right = self.choice(
            [
                (f"x**{p}", self.choice(["0", "1", "x"])),
                (f"x**{p}", "0"),
                (f"x**{p}*x**{q}", f"x**({p} {self.choice('+-')} {q})"),
                (f"(x**{p})**{q}", f"x**({p} {self.choice('*+')} {q})"),
                (f"ln(x**{p})", f"{p}*ln(x)"),
                (f"2**{p}", f"2**{q}"),
            ]
        )
        otherwise = self.choice(["0", "0", "1", "x"])
        claim = self.compared(f"({left} if x > 0 else {otherwise})", f"({right} if x > 0 else 0)")
        return Case(
            self.compared(f"({left} if x > 0 else {otherwise})", "0") if right == "0" else claim,
            self.bounds(),
        )

    def near_one(self):
        tiny = f"{self.randint(1, 9)}e-{self.choice([3, 8, 10, 10, 11, 12, 17, 25, 40])}"
        sign = self.choice("+-")
        left = self.choice(
            [f"ln(1 {sign} {tiny})", f"log2(1 {sign} {tiny})", f"(exp({sign}{tiny}) - 1)"]
        )
        right = self.choice(["0", "0", f"({sign}{tiny})", f"({sign}{tiny} - {tiny}**2)"])
        factor = self.choice(["", "", "*x"])
        claim = self.compared(left + factor, right + factor)
        return Case(claim.replace("(+", "("), ["x > 0"] * bool(factor))

    def tails(self):
        small = self.choice(["exp(-x)", "exp(-2*x)", "1/(1 + x)"])
        left = self.choice([f"ln(1 + {small})", f"log2(1 + {small})", f"(exp({small}) - 1)"])
        right = self.choice(["0", small, small, f"{small}/2", f"2*{small}"])
        return Case(f"{left} {self.choice(RELATIONS[:4])} {right}", ["x >= 0"])

    def logarithms(self):
        f, g = (self.choice(["x", "y", "(x*y)", "(x + 1)", "(x/2)", "2", "x**2"]) for _ in "fg")
        left, right = self.choice(
            [
                (f"ln({f}*{g})", f"ln({f}) {self.choice('++-')} ln({g})"),
                (f"ln({f})", f"{f} - {self.constant()}"),
                (f"exp({f})", f"{f} + {self.constant()}"),
                (f"exp({f} + {g})", f"exp({f}) {self.choice('**+')} exp({g})"),
                (f"ln({f})", f"ln({g})"),
                (self.formula(2, wild=True), self.formula(1, wild=True)),
            ]
        )
        return Case(
            self.compared(left, right), self.choice([["x > 0", "y > 0"]] * 3 + [self.bounds()])
        )

    def vector(self):
        u, v, w = self.sample(VECTORS, 3)
        return self.choice(
            [u, u, f"({u} + {v})", f"({u} - x*{v})", f"({u} + {v} - {w})", f"(2*{u})"]
        )

    def vectors(self):
        u = self.vector()
        v = self.vector()
        k = self.choice(["1", "2", "3", "0.9"])
        left, right = self.choice(
            [
                (f"dot({u}, {v})", f"{k}*norm({u})*norm({v})"),
                (f"norm({u} + {v})", f"norm({u}) + {k}*norm({v})"),
                (f"norm({u} + {v})**2", f"{k}*(norm({u})**2 + norm({v})**2)"),
                (f"norm({u} - {v})**2", f"norm({u})**2 - {k}*dot({u}, {v}) + norm({v})**2"),
                (f"norm(x*{u})", f"{self.choice(['x', 'abs(x)'])}*norm({u})"),
            ]
        )
        some = ["norm(a) <= 1", "dot(a, b) == 0", "c == a - b", "x >= 0", "dot(b, c) >= 1"]
        return Case(self.compared(left, right), self.sample(some, self.randint(0, 2)))

    def contradictions(self):
        k = self.choice(["0.5", "1.5", "2", "2.5", "4"])
        extra = self.choice([f"dot(a, b) >= {k}", f"norm(a + b) >= {k}", f"dot(a, b - c) >= {k}"])
        limits = ["norm(a) <= 1", "norm(b) <= 1", "norm(c) <= 1", extra]
        return Case("1 < 0", self.choice([limits, limits, ["x > 0", f"ln(x) >= x - {k}/2"]]))

    def lemmas(self):
        condition, left, right = self.choice(
            [
                ("k >= 0", "norm(sqrt(k)*a)**2", "k*norm(a)**2"),
                ("k >= 0", "sqrt(k)**2", "k"),
                ("k > 0", "exp(ln(k))", "k"),
                ("k > 0", "k**y*k**(1 - y)", "k"),
                ("k != 0", "k*x/k", "x"),
                ("k >= x", "abs(k - x)", "k - x"),
                ("k > 0", "diff (k*x, x)", "k"),
                ("diff(k*x, x) == k", "0*k", "0"),
            ]
        )
        value = self.choice(["x", "x", "y", "(-x)", "x**2", "(x - y)", self.formula(1)])
        ends = [right, right, f"abs({right})", "0"] + [left] * ("diff" in left)
        claim = self.compared(
            self.choice(ends).replace("k", value), self.choice(["0", right.replace("k", value)])
        )
        lemma = f"for k: {condition}\n{left}\n= {right}"
        return Case(claim, self.sample(["y > 0", "n >= 1", "x != 0"], 1), lemma, value)

    def derivatives(self):
        f, slope = self.choice(
            [
                ("x*y", "y"),
                ("y", "0"),
                ("x**3 - y*x", "3*x**2 - y"),
                ("exp(x*y)", "y*exp(x*y)"),
                ("ln(1 + x**2)", "2*x/(1 + x**2)"),
                ("norm(a - x*b)**2", "2*x*norm(b)**2 - 2*dot(a, b)"),
            ]
        )
        tied = self.choice([[], [], ["y > 0"], ["x + y == 1"], ["y - 2*x == 0"]])
        return Case(self.compared(f"diff({f}, x)", self.choice([slope, slope, "0"])), tied)

    def points(self) -> Iterator[dict]:
        for _ in range(120):
            point = {name: evaluate(self.choice(GRID), {}) for name in NUMBERS}
            point["n"] = mp.nint(point["n"])
            size = self.randint(1, 3)
            for name in VECTORS:
                point[name] = np.array([evaluate(self.choice(GRID[:6]), {}) for _ in range(size)])
            yield point
            yield point | {"y": 1 - point["x"], "c": point["a"] - point["b"]}
            yield point | {"y": 2 * point["x"], "b": point["a"]}


KINDS = "algebra guards powers near_one tails logarithms vectors contradictions lemmas derivatives".split()  # noqa: SIM905


def _holds(statements, point):
    """None where one of them is not defined."""
    try:
        return all(evaluate(statement, point) for statement in statements)
    except Undefined:
        return None


def _along_the_givens(case):
    """A reader takes y for a function of x where an equation ties them."""
    ties = {"x + y == 1": "(1 - x)", "y - 2*x == 0": "(2*x)"}
    meaning = next((ties[assumption] for assumption in case.assume if assumption in ties), "y")
    return case.claim.replace("y", meaning) if case.claim.startswith("diff(") else case.claim


def _exact(value):
    if isinstance(value, tuple):
        return np.array([_exact(entry) for entry in value])
    return mp.mpf(sp.N(value, mp.dps + 100, maxn=3 * mp.dps)._to_mpmath(mp.prec))


def verdict(case: Case, points: Iterator[dict]) -> tuple[str, str]:
    """The checker's mark, and what is wrong with it, if anything."""
    allowed = (point for point in points if _holds(case.assume, point))
    try:
        setting = gv.Setting(numbers="x y", integers="n", vectors="a b c", assume=case.assume)
        if case.lemma:
            setting.prove(case.lemma, name="L")
        (line,) = setting.prove(case.claim + f"  # [L: k = {case.value}]" * bool(case.lemma)).lines
    except ValueError as error:
        if "contradictory" not in str(error):
            return "refused", ""
        return "contradictory", next((f"but they hold at {point}" for point in allowed), "")
    claim = _along_the_givens(case)
    if line.mark == "proved":
        false = (f"but it fails at {point}" for point in allowed if not _holds([claim], point))
        return "proved", "but it is false" if claim == "1 < 0" else next(false, "")
    if line.mark == "refuted":
        with mp.workdps(DIGITS_TO_CONFIRM):
            point = {name: _exact(value) for name, value in line.counterexample.items()}
            is_real = mp.isint(point["n"]) and _holds([*case.assume, f"not ({claim})"], point)
        return "refuted", "" if is_real else f"but not by {line.counterexample}"
    return line.mark, ""


def fuzz(kind: str, count: int, seed: int) -> Counter:
    """How often each mark was given, and how many were "wrong"."""
    cases = Cases(f"{kind} {seed}")
    marks = Counter()
    with mp.workdps(DIGITS_TO_SEARCH):
        for case in [getattr(cases, kind)() for _ in range(count)]:
            mark, fault = verdict(case, cases.points())
            marks.update([mark, *["wrong"] * bool(fault)])
            if fault:
                print(f"{case} is {mark}, {fault}"[:400])
    return marks


def main(kinds: Sequence[str], fuzz: Callable[[str, int, int], Counter], usual_count: int) -> None:
    """The command line of each of the fuzzers."""
    defaults = (usual_count, random.randrange(10**9))
    count, seed = [*map(int, sys.argv[1:]), *defaults[len(sys.argv) - 1 :]]
    print(f"{count} cases of each kind, with the seed {seed}")
    results = {kind: fuzz(kind, count, seed) for kind in kinds}
    for kind, marks in results.items():
        print(f"{kind}: {dict(sorted(marks.items()))}")
    sys.exit(any(marks["wrong"] for marks in results.values()))


if __name__ == "__main__":
    main(KINDS, fuzz, usual_count=100)
