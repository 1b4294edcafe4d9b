"""Each law of the kernel's table alone, at random values inside and outside its domain."""

import itertools
import random

import pytest
from mpmath import mp

from gapproof.kernel.laws import LAWS
from gapproof.kernel.terms import FUNCTION, INTEGER, NUMBER, STATEMENT, VECTOR

OUTCOMES = list(itertools.product((0, 1), repeat=3))


def close(a, b):
    return mp.norm(a - b) < 1e-30 * max(1, mp.norm(a))


class World(random.Random):
    """Where a function is outside its domain, or is a variable, its value is chosen at random."""

    def __init__(self, seed):
        super().__init__(seed)
        self.chosen = {}

    def some(self, kind):
        if kind == VECTOR:
            return mp.matrix([self.some(NUMBER) for _ in range(3)]) * self.choice([0, 1, 1, 1])
        if kind == STATEMENT:
            return self.random() < 0.5
        if kind == INTEGER:
            return mp.mpf(self.randint(-3, 4))
        return mp.mpf(self.choice([0, 1, -1, 2, self.uniform(-3, 3), self.uniform(0, 9)]))

    def anything(self, kind, *key):
        return self.chosen.setdefault(mp.nstr(key, 20), self.some(kind))

    def running(self, term, values, outcome):
        body, index, *limits = term.args
        first, last, *left_out = (int(self.value(limit, values, outcome)) for limit in limits)
        indices = [n for n in range(first, last + 1) if n not in left_out]
        terms = {n: self.value(body, values | {index: mp.mpf(n)}, outcome) for n in indices}
        if term.op == "sum":
            return sum(terms.values(), self.some(body.kind) * 0)
        return mp.mpf(max(terms, key=terms.get)) if terms else self.anything(INTEGER, "argmax")

    def mean(self, body, time, values, outcome):
        known = max(0, int(self.value(time, values, outcome)) - 1)
        alike = [path for path in OUTCOMES if path[:known] == outcome[:known]]
        chances = [1 + abs(self.anything(NUMBER, "chance", path)) for path in alike]
        return mp.fdot(chances, [self.value(body, values, path) for path in alike]) / sum(chances)

    def value(self, term, values, outcome=OUTCOMES[0]):
        match term.op:
            case "variable":
                return values[term]
            case "number":
                return mp.mpf(term.value.numerator) / term.value.denominator
            case "sum" | "argmax":
                return self.running(term, values, outcome)
            case "E":
                return self.mean(*term.args, values, outcome)
        args = [self.value(arg, values, outcome) for arg in term.args]
        anything = lambda: self.anything(INTEGER, term.op, *args)
        match term.op, args:
            case "apply", [name, *rest]:
                return self.anything(term.kind, name.name, *rest, name.shape.lag and outcome)
            case "ln", [a]:
                return mp.log(a) if a > 0 else anything()
            case "/", [a, b]:
                return a / b if b else anything()
            case "**", [a, b]:
                is_defined = a > 0 or (a == 0 and b >= 0) or (a < 0 and mp.isint(b))
                return a**b if is_defined else anything()
            case (("<" | "<=" | ">" | ">="), [a, b]):
                return "=" in term.op if close(a, b) else term.op[0] == ("<" if a < b else ">")
        return {
            "==": close,
            "!=": lambda a, b: not close(a, b),
            "+": lambda first, *rest: sum(rest, first),
            "*": lambda a, b: a * b,
            "neg": lambda a: -a,
            "exp": mp.exp,
            "max": max,
            "abs": abs,
            "ind": int,
            "norm": mp.norm,
            "dot": lambda u, v: (u.T * v)[0],
            "bracket": lambda a: a,
            "if": lambda condition, a, b: a if condition else b,
            "and": lambda *truths: all(truths),
            "or": lambda *truths: any(truths),
            "implies": lambda p, q: q or not p,
            "iff": lambda p, q: p == q,
        }[term.op](*args)


def is_ever_false(variables, statement):
    with mp.workdps(50):
        for world in map(World, range(600)):
            values = {
                variable: variable if variable.kind == FUNCTION else world.some(variable.kind)
                for variable in variables
            }
            if not world.value(statement, values):
                return True
    return False


@pytest.mark.parametrize("name", LAWS)
def test_a_law_holds_inside_and_outside_its_domain(name):
    assert not is_ever_false(*LAWS[name])


@pytest.mark.parametrize("name", [law for law in LAWS if LAWS[law][1].op == "implies"])
def test_a_law_fails_without_its_guard(name):
    variables, statement = LAWS[name]
    assert is_ever_false(variables, statement.args[1])
