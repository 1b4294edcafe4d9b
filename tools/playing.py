"""Evaluate a statement on a game that was played out in full, with Python's parser and floats.

It shares nothing with the checker, so the two can be compared.
"""

import ast
import itertools
import math
import operator
import re
from dataclasses import dataclass, field
from functools import cache

import numpy as np

TOLERANCE = 1e-9
OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
FUNCTIONS = {
    "min": min,
    "max": max,
    "abs": abs,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "sqrt": math.sqrt,
    "ind": int,
    "dot": lambda a, b: float(np.sum(a * b)),
    "norm": lambda a: float(np.linalg.norm(a)),
    "iff": operator.eq,
}


class NotPlayed(Exception):
    """The game has no such entry."""


@cache
def _tree(text):
    return ast.parse(text.strip(), mode="eval").body


def _compare(relation, left, right):
    """Numbers that differ by a rounding error are equal."""
    is_tie = bool(np.all(np.abs(left - right) <= TOLERANCE * (1 + np.abs(right))))
    if isinstance(relation, ast.Eq | ast.NotEq):
        return is_tie == isinstance(relation, ast.Eq)
    if is_tie:
        return isinstance(relation, ast.LtE | ast.GtE)
    return bool(left < right) == isinstance(relation, ast.Lt | ast.LtE)


def split(statement):
    """Its variables, its conditions, and what it then says."""
    heading = re.fullmatch(r"\s*(?:for ([^:]*):|case)(?:([^\n]*)\n)?(.*)", statement, re.S)
    if not heading:
        return [], [], statement
    variables = [piece.strip() for piece in (heading[1] or "").split(",") if piece]
    conditions = [piece for piece in (*variables, heading[2] or "") if " " in piece.strip()]
    return [variable.split()[0] for variable in variables], conditions, heading[3]


@dataclass
class Outcome:
    """One way that the draws fell. A sequence is a list, whose first entry has the index 1."""

    values: dict
    draws: tuple = ()
    chance: float = 1


@dataclass
class Played:
    """`ranges` has the values at which to try each variable.

    A variable that has no value is worked out from one of `definitions`.
    """

    outcomes: list[Outcome]
    ranges: dict
    definitions: list[str] = field(default_factory=list)
    _known: dict = field(default_factory=dict)

    def _once(self, work, what, draws, numbers):
        key = (what, draws, *(np.asarray(word).tobytes() for word in numbers))
        if key not in self._known:
            self._known[key] = work()
        return self._known[key]

    def _defined(self, name, args, outcome):
        for variables, _, body in map(split, self.definitions):
            for equation in getattr(_tree(body), "values", [_tree(body)]):
                left = getattr(equation, "left", None)
                if left and re.findall(r"\w+", ast.unparse(left)) == [name, *variables]:
                    scope = dict(zip(variables, args, strict=True))
                    return self._value(equation.comparators[0], outcome, scope)
        raise KeyError(name)

    def _lookup(self, name, indices, args, outcome):
        if name not in outcome.values:
            numbers = [*indices, *args]
            work = lambda: self._defined(name, numbers, outcome)
            return self._once(work, name, outcome.draws, numbers)
        found = outcome.values[name]
        for index in indices:
            if not 1 <= index <= len(found):
                raise NotPlayed
            found = found[round(index) - 1]
        return found(*args) if args else found

    def _running(self, name, body, index, limits, outcome, scope):
        value = lambda node: self._value(node, outcome, scope)
        left_out = [value(comparator) for comparator in getattr(index, "comparators", [])]
        variable = getattr(index, "left", index).id
        ends = [round(value(limit)) for limit in limits]
        options = range(ends[0], ends[1] + 1) if ends else self.ranges[variable]
        terms = {
            n: self._value(body, outcome, scope | {variable: n})
            for n in options
            if n not in left_out
        }
        if name == "sum":
            return sum(terms.values())
        best = next(n for n in terms if _compare(ast.Eq(), terms[n], max(terms.values())))
        return best if name == "argmax" else terms[best]

    def _mean(self, body, time, outcome, scope):
        past = outcome.draws[: time - 1]
        alike = [path for path in self.outcomes if path.draws[: time - 1] == past]
        total = lambda: sum(path.chance * self._value(body, path, scope) for path in alike)
        return self._once(total, body, past, scope.values()) / sum(path.chance for path in alike)

    def _value(self, node, outcome, scope):
        value = lambda child: self._value(child, outcome, scope)
        indices = lambda part: [value(one) for one in getattr(part, "elts", [part])]
        match node:
            case ast.Constant(number):
                return number
            case ast.Name(name):
                return scope[name] if name in scope else self._lookup(name, [], [], outcome)
            case ast.Subscript(ast.Name(name), where) if name not in scope:
                return self._lookup(name, indices(where), [], outcome)
            case ast.Subscript(vector, where):
                return value(vector)[value(where) - 1]
            case ast.UnaryOp(op, inner):
                return not value(inner) if isinstance(op, ast.Not) else -value(inner)
            case ast.BinOp(left, op, right):
                return OPERATIONS[type(op)](value(left), value(right))
            case ast.BoolOp(op, parts):
                return (all if isinstance(op, ast.And) else any)(map(value, parts))
            case ast.Compare(point, [ast.In()], [ast.Name(name)]):
                return outcome.values[name](value(point))
            case ast.Compare(left, relations, others):
                sides = itertools.pairwise(map(value, [left, *others]))
                return all(
                    _compare(relation, *pair)
                    for relation, pair in zip(relations, sides, strict=True)
                )
            case ast.IfExp(condition, yes, no):
                return value(yes if value(condition) else no)
            case ast.Call(ast.Name("implies"), [condition, then]):
                return not value(condition) or value(then)
            case ast.Call(ast.Name("outer"), [k, x]):
                return np.outer(np.equal(self.ranges["k"], value(k)), value(x))
            case ast.Call(ast.Name("sum" | "argmax" | "largest" as name), [body, index, *limits]):
                return self._running(name, body, index, limits, outcome, scope)
            case ast.Call(ast.Name("E"), [body]):
                return self._mean(body, 1, outcome, scope)
            case ast.Call(ast.Subscript(ast.Name("E"), time), [body]):
                return self._mean(body, round(value(time)), outcome, scope)
            case ast.Call(ast.Subscript(ast.Name(name), where), args):
                return self._lookup(name, indices(where), [*map(value, args)], outcome)
            case ast.Call(ast.Name(name), args) if name in FUNCTIONS:
                return FUNCTIONS[name](*map(value, args))
            case ast.Call(ast.Name(name), args):
                return self._lookup(name, [], [*map(value, args)], outcome)
        raise SyntaxError(ast.unparse(node))

    def truths(self, statement):
        """In each outcome, at each value of its variables that the game and its conditions allow."""
        variables, conditions, body = split(statement)
        options = itertools.product(*(self.ranges[variable] for variable in variables))
        found = []
        for values, outcome in itertools.product(options, self.outcomes):
            scope = dict(zip(variables, values, strict=True))
            try:
                if all(self._value(_tree(condition), outcome, scope) for condition in conditions):
                    found.append(bool(self._value(_tree(body), outcome, scope)))
            except NotPlayed:
                continue
        return found
