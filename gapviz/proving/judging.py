"""Judge the lines of one proof: what follows from what, and which values break what."""

import ast
import itertools
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import sympy as sp

from .claims import require_consistent, require_defined
from .exact import Undecided, Values, evaluate
from .proof import Line, weakest
from .reading import Reader, any_dimension, in_the_plane, parse, unknown_name
from .script import Script, Step
from .search import connected, find, impossible
from .typesetting import typeset

# Time limits in seconds, for one line.
TO_PROVE, TO_REFUTE, FOR_A_HINT = 2.0, 2.5, 0.5

Citation = tuple[str, dict[str, str]]


@dataclass(frozen=True)
class Fact:
    """For all values of `variables` that meet `condition`, the statement holds."""

    statement: str
    mark: str = "proved"
    variables: Sequence[str] = ()
    condition: str | None = None


@dataclass
class World:
    """Everything that a setting declares. Lemmas are proved in it; facts are given."""

    scalars: dict[str, Any] = field(default_factory=dict)
    vectors: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    assumptions: list[str] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    facts: dict[str, Fact] = field(default_factory=dict)
    lemmas: dict[str, Fact] = field(default_factory=dict)


def _figure(value: Any) -> str:
    if value.is_Rational and value.q <= 100 and abs(value.p) < 10**6:
        return str(value)
    digits, _, exponent = f"{float(value):.4g}".partition("e")
    return rf"{digits}\times10^{{{int(exponent)}}}" if exponent else digits


class Judge:
    def __init__(self, world: World, script: Script) -> None:
        if clash := set(script.variables) & {*world.scalars, *world.vectors}:
            raise ValueError(f"'for {min(clash)}' needs a letter that the setting does not use.")
        self.world = world
        self.scalars = world.scalars | {
            name: sp.Symbol(name, real=True) for name in script.variables
        }
        self.standing = [*world.assumptions, *filter(None, [script.condition])]
        self.everything = [*self.standing, *(fact.statement for fact in world.facts.values())]
        self.given: list[Any] = []
        self.doubt: Undecided | None = None  # why the setting itself may not be well defined
        try:
            read = self.reader()
            self.given = [*map(read.statement, self.everything), *read.squares]
            require_consistent(self.given)
            require_defined(read.needs, self.given)
        except Undecided as why:
            self.doubt = why

    def reader(self, space: Callable[..., Any] = any_dimension) -> Reader:
        vectors, metric = space(self.world.vectors)
        return Reader(self.scalars | vectors, metric, [*sp.Tuple(*self.given).atoms(sp.Eq)])

    def latex(self, text: str) -> str:
        return typeset(text, self.world.names)

    def fact(self, name: str) -> Fact:
        known = self.world.facts | self.world.lemmas
        if name not in known:
            raise unknown_name("fact", name, list(known))
        return known[name]

    def _instance(self, read: Reader, name: str, values: dict[str, str]) -> Any:
        fact = self.fact(name)
        if set(values) != set(fact.variables):
            wanted = "; ".join(f"{variable} = ..." for variable in fact.variables)
            raise ValueError(f"cite this fact as [{name}{': ' * bool(wanted)}{wanted}].")
        if values and "diff(" in fact.statement:
            raise ValueError(f"[{name}] is about a derivative, and cannot be used at other values.")
        bound = {variable: read(text) for variable, text in values.items()}
        text = f"implies({fact.condition}, {fact.statement})" if fact.condition else fact.statement
        return read(text, **bound)

    def follows(
        self, claim: str, premises: Sequence[str], cited: Sequence[Citation], seconds: float
    ) -> bool:
        """From the standing assumptions, the premises and the cited facts, and nothing else."""
        read = self.reader()
        problem = [~read(claim), *map(read, [*self.standing, *premises])]
        problem += [self._instance(read, *citation) for citation in cited]
        # An assumption about other letters cannot help, and would slow the solver down.
        problem = connected([*problem, *read.squares])
        deadline = time.monotonic() + seconds
        for extra in itertools.chain([sp.true], read.cauchy_schwarz()):
            if (left := deadline - time.monotonic()) <= 0:
                break
            if impossible([*problem, extra], left):
                return True
        return False

    def counterexample(self, claim: str, premises: Sequence[str] = ()) -> Values | None:
        """Values that break the claim and honour all that the setting says, named or not."""
        read = self.reader(in_the_plane)
        texts = [*self.everything, *self.world.examples, *premises]
        return find([*map(read, texts), ~read(claim)], TO_REFUTE)

    def describe(
        self, claim: str, values: Values, in_full: bool = False
    ) -> tuple[str, dict[str, Any]]:
        """The values of the claim's letters, and what its two sides then come to."""
        read, tree = self.reader(in_the_plane), parse(claim)
        mentioned = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        constrained = set(values)
        # A letter that cancels out of the claim may be anything.
        values = {s: sp.S.One for it in read.names.values() for s in it.free_symbols} | values
        found: dict[str, Any] = {}
        words = []
        for name, meaning in read.names.items():
            if isinstance(meaning, sp.MatrixBase):
                found[name] = tuple(values[entry] for entry in meaning)
                shown = f"{self.latex(name)}=({', '.join(map(_figure, found[name]))})"
            elif meaning.is_Symbol:
                found[name] = values[meaning]
                shown = f"{self.latex(name)}={_figure(found[name])}"
            else:
                found[name] = bool(evaluate(meaning, values))
                shown = self.latex(name if found[name] else f"not {name}")
            words += [f"${shown}$"] * (
                name in mentioned or in_full and not constrained.isdisjoint(meaning.free_symbols)
            )
        sentence = f"False at {', '.join(words)}" if words else "False"
        if isinstance(tree, ast.Compare) and len(tree.ops) == 1:
            sides = [read(ast.unparse(side)) for side in (tree.left, *tree.comparators)]
            with suppress(Undecided):
                if not isinstance(sides[0], sp.MatrixBase):
                    left, right = (_figure(evaluate(side, values)) for side in sides)
                    sentence += f": it compares ${left}$ with ${right}$"
        return f"{sentence}.", found

    def line(self, step: Step, claim: str, premises: Sequence[str] = ()) -> Line:
        line = Line(step.relation, "", step.reason, "unknown")
        try:
            self._decide(line, claim, premises, step.citations())
        except Undecided as why:
            line.note = f"Undecided: {why}."
        line.latex = self.latex(step.text)
        return line

    def _decide(
        self, line: Line, claim: str, premises: Sequence[str], cited: list[Citation]
    ) -> None:
        read = self.reader()
        read.statement(claim)
        for citation in cited:  # the values that a lemma is used at must be defined too
            self._instance(read, *citation)
        if self.doubt:
            raise self.doubt
        require_defined(read.needs, [*self.given, *read.squares])

        marks = {name: self.fact(name).mark for name, _ in cited}
        if self.follows(claim, premises, cited, TO_PROVE):
            if broken := [name for name, mark in marks.items() if mark in ("refuted", "unknown")]:
                line.note = f"It rests on [{broken[0]}], which is not proved."
            else:
                line.mark = weakest(marks.values())
            return
        with suppress(Undecided):
            if (values := self.counterexample(claim, premises)) is not None:
                line.mark = "refuted"
                line.note, line.counterexample = self.describe(claim, values)
        if not line.note:
            line.note = "The checker could not derive this from the facts that its reason names."
            others = [name for name in self.world.facts if name not in marks]
            for name in others:
                if self.follows(claim, premises, [*cited, (name, {})], FOR_A_HINT / len(others)):
                    line.note += f" It would follow if the reason named the fact [{name}]."
                    break

    def what_is_left(self, conclusion: str) -> str:
        """A refuted step breaks the proof. Does the conclusion fall with it?"""
        with suppress(Undecided):
            if (values := self.counterexample(conclusion)) is not None:
                where, _ = self.describe(conclusion, values, in_full=True)
                return f"The conclusion ${self.latex(conclusion)}$ falls too. {where}"
            sound: list[Citation] = [
                (name, {})
                for name, it in self.world.lemmas.items()
                if it.mark == "proved" and not it.variables
            ]
            if self.follows(conclusion, self.everything, sound, FOR_A_HINT):
                return "This breaks the proof, but its conclusion still holds by another route."
        return "This breaks the proof. The conclusion itself may still be true."
