"""The rules of inference. Nothing else makes a Theorem, or confirms a counterexample."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass

from .definitions import substitute
from .domains import defined
from .effort import Candidate, Effort
from .evaluation import Evaluation
from .laws import Law, stated
from .terms import INTEGER, NUMBER, STATEMENT, VECTOR, ZERO, Term, conjuncts, letters, make

MARKS = ("refuted", "unknown", "tested", "cited", "proved")  # from the weakest to the strongest
_KEY = object()


@dataclass(frozen=True)
class Given:
    """Taken on trust, for all values of `variables`. What rests on it gets at best its mark."""

    statement: Term
    name: str = ""
    mark: str = "proved"
    variables: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Theorem:
    """Wherever all that it `rests_on` is true, the statement is, for all values of `variables`.

    It is built from theorems that exist already, and never changes. So none can rest on itself.
    """

    statement: Term
    variables: tuple[Term, ...]
    rests_on: frozenset[Given]
    key: InitVar[object]

    def __post_init__(self, key: object) -> None:
        _require(key is _KEY, "only the kernel makes a theorem")


class RuleMisused(Exception):
    """A fault in the code that called the kernel, and never the reader's."""


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise RuleMisused(rule)


def _from(statement: Term, used: Iterable[Theorem]) -> Theorem:
    return Theorem(statement, (), frozenset().union(*(it.rests_on for it in used)), _KEY)


def weakest(marks: Iterable[str]) -> str:
    return min(marks, key=MARKS.index, default="proved")


def mark(theorem: Theorem, domain: Theorem) -> str:
    """A statement earns a mark only together with a proof that it is well defined."""
    _require(domain.statement == defined(theorem.statement), "that is not its domain")
    return weakest(given.mark for given in theorem.rests_on | domain.rests_on)


def assume(given: Given) -> Theorem:
    _require(given.statement.kind == STATEMENT, "only a statement can be assumed")
    return Theorem(given.statement, given.variables, frozenset([given]), _KEY)


def deduce(
    claim: Term, using: Sequence[Theorem], laws: Iterable[Law], effort: Effort
) -> Theorem | Candidate:
    """The claim, if the theorems and laws leave no other way. Otherwise, a way that they leave."""
    statements = [~claim, *(it.statement for it in using), *map(stated, laws)]
    candidate = effort.solve(statements)
    return _from(claim, using) if candidate is None else candidate


def instance(theorem: Theorem, values: Mapping[Term, Term]) -> Theorem:
    _require(set(values) == set(theorem.variables), "each variable needs one value")
    return _from(substitute(theorem.statement, values), [theorem])


def discharge(theorem: Theorem, condition: Given, variables: Sequence[Term] = ()) -> Theorem:
    """From a proof under a condition: for all the variables, the condition implies it."""
    rest = theorem.rests_on - {condition}
    constrained = (set(letters(it.statement)) - set(it.variables) for it in rest)
    _require(all(it.isdisjoint(variables) for it in constrained), "a variable is not free")
    _require(not condition.variables, "a condition has no variables of its own")
    return Theorem(condition.statement.implies(theorem.statement), tuple(variables), rest, _KEY)


def supply(theorem: Theorem, premise: Given, proof: Theorem) -> Theorem:
    """What rested on a premise now rests on what the premise's proof does."""
    _require(proof.statement == premise.statement and not premise.variables, "not its proof")
    return Theorem(theorem.statement, (), theorem.rests_on - {premise} | proof.rests_on, _KEY)


def overall(relations: Iterable[str]) -> str | None:
    """The relation between the ends of a chain, or None if it does not run one way."""
    found = set(relations)
    for way in (("<", "<=", "=="), (">", ">=", "==")):
        if found <= set(way):
            return min(found, key=way.index)
    return None


def chain(steps: Sequence[Theorem]) -> Theorem:
    links = [step.statement for step in steps]
    relation = overall(link.op for link in links)
    joined = all(a.args[1] == b.args[0] for a, b in zip(links, links[1:], strict=False))
    _require(relation and joined, "the steps are no chain")
    return _from(make(str(relation), links[0].args[0], links[-1].args[1]), steps)


def is_interval(condition: Term, q: Term) -> bool:
    """Whether each part of the condition bounds q itself, or does not mention it."""
    return q.kind == NUMBER and all(
        part.op in ("<", "<=", ">", ">=") and [a for a in part.args if q in letters(a)] == [q]
        for part in conjuncts(condition)
        if q in letters(part)
    )


def calculus_premises(goal: Term, q: Term, interval: Term, at: Term, slope: Term) -> list[Term]:
    """The goal holds at a point of the interval; the slope of its slack; that slope's sign."""
    _require(goal.op in ("<", "<=", ">", ">="), "the goal is no inequality")
    _require(is_interval(interval, q) and q not in letters(at), "no fixed point of an interval")
    small, large = goal.args if "<" in goal.op else goal.args[::-1]
    return [
        substitute(goal & interval, {q: at}),
        make("diff", large - small, q).equals(slope),
        (q if at == ZERO else q - at) * slope >= 0,
    ]


def calculus(
    goal: Term, q: Term, interval: Given, at: Term, slope: Term, proofs: Sequence[Theorem]
) -> Theorem:
    """The mean value theorem. `proofs` has the premises, then that the derivative exists."""
    premises = calculus_premises(goal, q, interval.statement, at, slope)
    _require([it.statement for it in proofs] == [*premises, defined(premises[1])], "premises")
    for proof in proofs:
        discharge(proof, interval, [q])  # each must hold all along the interval
    return _from(goal, [*proofs, assume(interval)])


def confirms(
    values: Mapping[Term, Term],
    statements: Iterable[Term],
    prove: Callable[[Term], Theorem | None] = lambda _: None,
) -> bool:
    """Whether the statements are defined and true at these values. `prove` is asked about ties."""

    def is_zero(number: Term) -> bool:
        tie = number.equals(0)
        theorem = prove(tie)
        return theorem is not None and theorem.statement == tie and not theorem.rests_on

    evaluation = Evaluation(values, is_zero)
    vectors = {name: value for name, value in values.items() if name.kind == VECTOR}
    whole = (value.kind == INTEGER for name, value in values.items() if name.kind == INTEGER)
    claim = make("and", *statements)
    claim = substitute(defined(claim) & claim, vectors) if vectors else defined(claim) & claim
    return all(whole) and not letters(*values.values()) and evaluation.holds(claim)
