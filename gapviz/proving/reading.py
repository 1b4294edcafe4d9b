"""Give the text of a step its meaning in SymPy, and note what must hold for it to be defined."""

import ast
import difflib
import itertools
import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import sympy as sp

from .exact import Undecided, power_condition

COMPARISONS = {
    ast.Eq: sp.Eq,
    ast.NotEq: sp.Ne,
    ast.LtE: sp.Le,
    ast.Lt: sp.Lt,
    ast.GtE: sp.Ge,
    ast.Gt: sp.Gt,
}
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
PLAIN_FUNCTIONS = {"min": sp.Min, "max": sp.Max, "abs": sp.Abs, "exp": sp.exp}
FUNCTIONS = [*PLAIN_FUNCTIONS, "ln", "log2", "sqrt", "ind", "iff", "implies", "dot", "norm", "diff"]


@lru_cache(maxsize=4096)  # SymPy tries to decide each relation that it builds, which is slow
def _relation(comparison: Any, left: Any, right: Any) -> Any:
    return comparison(left, right)


def _kind(value: Any) -> str:
    return (
        "vector"
        if isinstance(value, sp.MatrixBase)
        else "number"
        if isinstance(value, sp.Expr)
        else "statement"
    )


def _numbers(*values: Any) -> None:
    if any(_kind(value) != "number" for value in values):
        raise ValueError("a number is needed here. For the length of a vector, write norm(v).")


def parse(text: str) -> ast.expr:
    try:
        return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        raise ValueError(
            f"{error.msg}. Are the brackets closed, and products written with *?"
        ) from None


def unknown_name(kind: str, name: str, known: Sequence[str]) -> ValueError:
    close = difflib.get_close_matches("ln" if name == "log" else name, known, 1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Known here: {', '.join(known)}."
    return ValueError(f"unknown {kind} {name!r}. {hint}")


def any_dimension(names: Sequence[str]) -> tuple[dict[str, Any], Any]:
    """Vectors as formal combinations. With unknown inner products, no dimension is fixed."""
    products = [[sp.Symbol("·".join(sorted((a, b))), real=True) for b in names] for a in names]
    basis = sp.ImmutableMatrix.eye(len(names))
    return {name: basis[:, i] for i, name in enumerate(names)}, sp.ImmutableMatrix(products)


def in_the_plane(names: Sequence[str]) -> tuple[dict[str, Any], Any]:
    """Vectors with two coordinates: where counterexamples are looked for."""
    columns = {n: sp.ImmutableMatrix(sp.symbols(f"{n}.1 {n}.2", real=True)) for n in names}
    return columns, sp.ImmutableMatrix.eye(2)


class Reader:
    """Reads formulas. SymPy cancels x/x on sight, so `needs` is collected from the text itself."""

    def __init__(
        self, names: Mapping[str, Any], metric: Any, definitions: Sequence[Any] = ()
    ) -> None:
        self.names, self.metric, self.definitions = dict(names), metric, definitions
        self._text = ""
        self.needs: list[Any] = []
        self._normed: list[Any] = []
        self._paired: list[tuple[Any, Any]] = []
        self._guard = sp.true

    def __call__(self, text: str, **bound: Any) -> Any:
        outer, self.names = self.names, {**self.names, **bound}
        self._text = text
        try:
            return self._read(parse(text))
        except (TypeError, AttributeError, sp.ShapeError):
            raise ValueError(
                "the pieces do not fit. Are numbers, vectors and statements mixed up, "
                "or does a function have the wrong number of arguments?"
            ) from None
        finally:
            self.names = outer

    def statement(self, text: str) -> Any:
        if _kind(value := self(text)) != "statement":
            raise ValueError("this is an expression, and a statement such as a <= b is needed.")
        return value

    @property
    def squares(self) -> list[Any]:
        """‖v‖² ≥ 0, for each norm that was read."""
        return [self._dot(v, v) >= 0 for v in dict.fromkeys(self._normed)]

    def cauchy_schwarz(self) -> Iterator[Any]:
        """The inequality for each inner product that was read, then for each two norms."""
        pairs = itertools.combinations(dict.fromkeys(self._normed), 2)
        for a, b in dict.fromkeys([*self._paired, *pairs]):
            aa, bb = self._dot(a, a), self._dot(b, b)
            yield (self._dot(a, b) ** 2 <= aa * bb) & (aa >= 0) & (bb >= 0)

    @contextmanager
    def _when(self, condition: Any) -> Iterator[None]:
        outer, self._guard = self._guard, self._guard & condition
        yield
        self._guard = outer

    def _need(self, condition: Any) -> None:
        if condition is sp.false:
            raise Undecided("it divides by zero, or takes a root or logarithm outside its domain")
        self.needs.append(sp.Implies(self._guard, condition))

    def _power(self, base: Any, exponent: Any) -> Any:
        _numbers(base, exponent)
        if exponent.is_number and abs(exponent) > 64:
            raise Undecided(f"the exponent {exponent} is too large")
        self._need(power_condition(base, exponent))
        return base**exponent

    def _read(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=int() | float()):
                return sp.Rational(ast.get_source_segment(self._text, node))
            case ast.Name(id=name):
                if name not in self.names:
                    raise unknown_name("name", name, list(self.names))
                return self.names[name]
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return -self._read(inner)
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return ~self._statement(inner)
            case ast.BinOp(left, ast.Div(), right):
                return self._read(left) * self._power(self._read(right), sp.S.NegativeOne)
            case ast.BinOp(left, ast.Pow(), right):
                base, exponent = self._read(left), self._read(right)
                return self._power(base, exponent)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                a, b = self._read(left), self._read(right)
                if isinstance(op, ast.Mult) and _kind(a) == _kind(b) == "vector":
                    raise ValueError("write the inner product of two vectors as dot(a, b).")
                return ARITHMETIC[type(op)](a, b)
            case ast.BinOp(op=ast.BitXor()):
                raise ValueError("write powers with **, not ^.")
            case ast.BoolOp(op, values):
                return (sp.And if isinstance(op, ast.And) else sp.Or)(*map(self._statement, values))
            case ast.Compare(left, ops, rest) if all(type(op) in COMPARISONS for op in ops):
                sides = itertools.pairwise(map(self._read, [left, *rest]))
                return sp.And(
                    *(self._compare(op, *pair) for op, pair in zip(ops, sides, strict=True))
                )
            case ast.IfExp(test, body, orelse):
                condition = self._condition(test)
                with self._when(condition):
                    yes = self._read(body)
                with self._when(~condition):
                    no = self._read(orelse)
                if _kind(yes) != _kind(no) or _kind(yes) == "vector":
                    raise ValueError(
                        "the two branches differ in kind. Put (a if c else b) in brackets."
                    )
                if _kind(yes) == "number":
                    return sp.Piecewise((yes, condition), (no, True))
                return sp.Implies(condition, yes) & sp.Implies(~condition, no)
            case ast.Call(ast.Name(id=name), arguments, []):
                return self._call(name, arguments)
        raise ValueError(
            f"cannot read {ast.unparse(node)!r}. Use + - * / ** and {', '.join(FUNCTIONS)}, with no np."
        )

    def _statement(self, node: ast.expr) -> Any:
        if _kind(value := self._read(node)) != "statement":
            raise TypeError
        return value

    def _condition(self, node: ast.expr) -> Any:
        if any(
            isinstance(part, ast.IfExp) or getattr(part, "id", "") == "ind"
            for part in ast.walk(node)
        ):
            raise Undecided("cases inside the condition of other cases are not supported")
        return self._statement(node)

    def _derivative(self, f: Any, x: Any) -> Any:
        """Every other letter is held fixed, so none of them may be defined in terms of x."""
        _numbers(f)
        if f.has(sp.Abs, sp.Max, sp.Min, sp.Piecewise):
            raise Undecided("a formula with corners cannot be differentiated: split it into cases")
        moving = {x}
        for equation in len(self.definitions) * [*self.definitions]:
            for name, meaning in (equation.args, equation.args[::-1]):
                if name.is_Symbol and meaning.free_symbols & moving:
                    moving.add(name)
        if hidden := sorted(map(str, f.free_symbols & moving - {x})):
            raise Undecided(f"{hidden[0]} depends on {x}: write it out before differentiating")
        for root in (p for p in f.atoms(sp.Pow) if p.has(x) and not p.exp.is_Integer):
            self._need(root.base > 0)
        return sp.diff(f, x)

    def _compare(self, op: ast.cmpop, left: Any, right: Any) -> Any:
        if isinstance(op, ast.Eq) and all(isinstance(v, sp.MatrixBase) for v in (left, right)):
            return sp.And(*map(sp.Eq, self.metric * left, self.metric * right))
        _numbers(left, right)
        return _relation(COMPARISONS[type(op)], left, right)

    def _dot(self, a: Any, b: Any) -> Any:
        return sp.expand_mul((a.T * self.metric * b)[0, 0])

    def _call(self, name: str, arguments: list[ast.expr]) -> Any:
        if name not in FUNCTIONS:
            raise unknown_name("function", name, FUNCTIONS)
        if name == "implies" and len(arguments) == 2:
            with self._when(condition := self._statement(arguments[0])):
                return sp.Implies(condition, self._statement(arguments[1]))
        read = {"ind": self._condition, "iff": self._statement}.get(name, self._read)
        match name, [read(argument) for argument in arguments]:
            case "ln" | "log2", [x]:
                _numbers(x)
                self._need(_relation(sp.Gt, x, sp.S.Zero))
                return sp.log(x) if name == "ln" else sp.log(x) / sp.log(2)
            case "sqrt", [x]:
                return self._power(x, sp.S.Half)
            case "ind", [condition]:
                return sp.Piecewise((1, condition), (0, True))
            case "norm", [v]:
                self._normed.append(v)
                return sp.sqrt(self._dot(v, v))
            case "dot", [a, b]:
                self._paired.append((a, b))
                return self._dot(a, b)
            case "diff", [f, sp.Symbol() as x]:
                return self._derivative(f, x)
            case "iff", [a, b]:
                return sp.Equivalent(a, b)
            case _, [first, *rest] if name in PLAIN_FUNCTIONS:
                _numbers(first, *rest)
                return PLAIN_FUNCTIONS[name](first, *rest)
        raise TypeError
