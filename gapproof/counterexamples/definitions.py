"""Guesses seldom meet an equation. So a variable that one defines is worked out, and not guessed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..kernel.definitions import core, substitute
from ..kernel.polynomials import expand
from ..kernel.terms import NUMBER, ONE, ZERO, Term, make, variables_in

Values = dict[Term, Term]
Solution = tuple[Term, Term]  # a variable, and what it equals


def lone_sides(relation: Term) -> Iterator[Solution]:
    for variable, other in relation.args, relation.args[::-1]:
        if variable.op == "variable":
            yield variable, other


def lone_summands(equation: Term) -> Iterator[Solution]:
    """The real summands of its left side. Nothing is multiplied out, so it may be of any size."""
    total, value = equation.args
    if total.op != "+" or len(total.args) == 1:
        return
    for summand in reversed(total.args):
        if summand.op == "variable" and summand.kind == NUMBER and total.args.count(summand) == 1:
            others = (other * -1 for other in total.args if other != summand)
            yield summand, make("+", value, *others)


def linear_variables(equation: Term) -> Iterator[Solution]:
    """Those that have a constant coefficient, once it is multiplied out."""
    difference = core(equation.args[0] - equation.args[1])
    polynomial = expand(difference)
    products = [product for _, product in polynomial.summands()]
    for variable in variables_in(difference):
        with_it = [product for product in products if variable in variables_in(product)]
        if with_it == [ONE * variable]:
            coefficient = polynomial.coefficients[((variable, 1),)]
            yield variable, substitute(difference, {variable: ZERO}) / -coefficient


def _reached(start: Iterable[Term], edges: Mapping[Term, Sequence[Term]]) -> set[Term]:
    found = set()
    waiting = list(start)
    while waiting:
        if (variable := waiting.pop()) not in found:
            found.add(variable)
            waiting += edges.get(variable, ())
    return found


class Definitions:
    """The `meanings` of some variables, in terms of others, with no cycle."""

    def __init__(self) -> None:
        self.meanings: Values = {}
        self._sources: dict[Term, Sequence[Term]] = {}
        self._users: dict[Term, list[Term]] = {}

    def take_one(self, solutions: Iterable[Solution]) -> Term | None:
        """The first that defines a new variable and closes no cycle. Returns that variable."""
        for variable, meaning in solutions:
            if variable in self.meanings:
                continue
            sources = variables_in(meaning)
            if _reached([variable], self._users).isdisjoint(sources):
                self.meanings[variable] = meaning
                self._sources[variable] = sources
                for source in sources:
                    self._users.setdefault(source, []).append(variable)
                return variable
        return None

    def ancestors(self, variables: Iterable[Term]) -> set[Term]:
        """The variables, and all that they are worked out from."""
        return _reached(variables, self._sources)

    def closed(self, term: Term) -> Term:
        """In terms of the variables that are not defined."""
        while not self.meanings.keys().isdisjoint(variables_in(term)):
            term = substitute(term, self.meanings)
        return term
