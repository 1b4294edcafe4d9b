"""Follow a failure through the names that it leaves undefined, so that a reason names the first cause."""

from typing import NamedTuple

from ..cells.dependencies import names_in
from .remote import Outcome


class Failure(NamedTuple):
    cell: int
    sentence: str


class Causes:
    """For one run of a notebook."""

    def __init__(self) -> None:
        self._spoilt: dict[str, Failure] = {}  # names whose values rest on a failure
        self._touched: dict[str, Failure] = {}  # such as a setting that now lacks a lemma

    def first(self, cell: int, statement: str, outcome: Outcome) -> str:
        """The failure that this statement rests on, or else its own. Its names inherit that."""
        names = names_in(statement)
        read = sorted(names.read)
        inherited = [self._spoilt[name] for name in read if name in self._spoilt]
        # A failure in another cell is to blame only if it has left a name undefined.
        causes = [cause for cause in inherited if cause.cell == cell or outcome.missed_a_name]
        if outcome.error:
            nearby = (self._touched[name] for name in read if name in self._touched)
            causes += (cause for cause in nearby if cause.cell == cell)
            causes.append(Failure(cell, outcome.error))
            self._touched |= dict.fromkeys(names.touched, causes[0])
        for name in names.assigned:
            self._spoilt.pop(name, None)
            if causes or inherited:
                self._spoilt[name] = (causes or inherited)[0]
        return causes[0].sentence if causes else ""
