"""Which givens only say how to work out a variable or a sequence. Those can go on for ever."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from .definitions import core
from .linearity import is_known
from .polynomials import rational
from .substitution import at, fresh, replaced
from .terms import BINDERS, INTEGER, ONE, STATEMENT, Term, make, variables_in
from .theorems import Given


def _parts(statement: Term, conditions: tuple[Term, ...] = ()) -> Iterator[Term]:
    if statement.op == "implies":
        yield from _parts(statement.args[1], (*conditions, statement.args[0]))
    elif statement.op == "and":
        yield from (part for arg in statement.args for part in _parts(arg, conditions))
    else:
        yield make("and", *conditions).implies(statement) if conditions else statement


def clauses(givens: Iterable[Given]) -> Iterator[Given]:
    """Each part of each given, with its own copy of the condition."""
    for given in givens:
        yield from (replace(given, statement=part) for part in _parts(given.statement))


def latest_indices(term: Term) -> Iterator[tuple[Term, Term | None]]:
    """Each name that is used, with a bound on its first index there, if there is one."""
    if term.op == "variable":
        yield term, None
    elif term.op == "apply":
        yield term.args[0], term.args[1] if term.args[0].shape.limits else None
    elif term.op in BINDERS:
        index = fresh(term)
        for name, latest in latest_indices(at(term, index)):
            if latest is not None and index in variables_in(latest):
                rises = rational(core(latest - index)) is not None
                latest = replaced(latest, {index: term.args[3]}) if rises else None
            yield name, latest
    own = {"apply": 1, **dict.fromkeys(BINDERS, 2)}.get(term.op, 0)
    for arg in term.args[own:]:
        yield from latest_indices(arg)


@dataclass(frozen=True)
class Recursion:
    """The clause gives `entry` its value, from the `sources`: a formula, and any condition."""

    clause: Given
    entry: Term
    sources: tuple[Term, ...]
    shifts: dict[Term, int]  # each index of the entry is a variable, plus this

    @property
    def name(self) -> Term:
        return self.entry.args[0] if self.entry.args else self.entry

    @cached_property
    def leads(self) -> dict[Term, float]:
        """For each name that it uses, how far ahead of the entry it may look."""
        found: dict[Term, float] = {}
        for name, latest in (use for source in self.sources for use in latest_indices(source)):
            lead = None
            if latest is not None and self.entry.args:
                lead = rational(core(latest - self.entry.args[1]))
            size = float("inf") if lead is None else float(lead)
            found[name] = max(size, found.get(name, size))
        return found


def _shifts(entry: Term, variables: tuple[Term, ...]) -> dict[Term, int] | None:
    shifts = {}
    for index in entry.args[1:]:
        (variable, *others) = variables_in(index) or [ONE]
        if index.kind != INTEGER or others or (shift := rational(core(index - variable))) is None:
            return None
        shifts[variable] = int(shift)
    is_one_each = len(shifts) == len(entry.args[1:]) and set(shifts) == set(variables)
    return shifts if is_one_each else None


@lru_cache(maxsize=2**10)
def _readings(clause: Given) -> list[Recursion]:
    """The ways in which an equation might define one of its sides."""
    is_guarded = clause.statement.op == "implies"
    *conditions, equation = clause.statement.args if is_guarded else [clause.statement]
    if equation.op != "==":
        return []
    found = []
    for entry, formula in equation.args, equation.args[::-1]:
        if entry.op not in ("variable", "apply") or entry.kind == STATEMENT:
            continue
        shape = entry.args[0].shape if entry.args else entry.shape
        shifts = None if shape.takes else _shifts(entry, clause.variables)
        time = ONE if shape.lag is None else entry.args[1] + shape.lag
        is_timely = all(is_known(source, time, core) for source in (formula, *conditions))
        is_whole = entry.kind != INTEGER or formula.kind == INTEGER
        if shifts is not None and is_timely and is_whole:
            found.append(Recursion(clause, entry, (formula, *conditions), shifts))
    return found


def upstream(
    names: Iterable[Term], known: Mapping[Term, Recursion], least_lead: float = -float("inf")
) -> set[Term]:
    """The names, and all that they are worked out from by uses that look at least so far ahead."""
    found = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            leads = known[name].leads if name in known else {}
            waiting += (other for other, lead in leads.items() if lead >= least_lead)
    return found


def _is_well_founded(known: Mapping[Term, Recursion]) -> bool:
    """A cycle of definitions must never look ahead, and must look back somewhere."""
    for name, recursion in known.items():
        for other, lead in recursion.leads.items():
            if lead > 0 and name in upstream([other], known):
                return False
            if lead == 0 and name in upstream([other], known, least_lead=0):
                return False
    return True


def recursions(parts: Iterable[Given], left_out: Container[Term]) -> dict[Term, Recursion]:
    """At most one for each name, such that every entry is worked out in finitely many steps."""
    known: dict[Term, Recursion] = {}
    for clause in parts:
        for reading in _readings(clause):
            if reading.name not in known and reading.name not in left_out:
                more = known | {reading.name: reading}
                # A name that is not its own source closes no cycle.
                if reading.name not in upstream(reading.leads, known) or _is_well_founded(more):
                    known = more
                    break
    return known
