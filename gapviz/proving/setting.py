"""A setting declares letters, assumptions and named facts. Proofs are written inside one."""

import copy
import html
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import sympy as sp

from . import methods
from .exact import Undecided
from .judging import Fact, Judge, World
from .proof import Line, Proof, Rechecked, badge, mathematics, panel, prose, row
from .reading import unknown_name
from .script import Script, naming, read_script

Method = Callable[[Judge, Script], list[Line]]


class Setting:
    """What a group of proofs may use.

    `numbers`, `integers` and `vectors` list letters; `names` gives LaTeX for a letter, and
    declares it as a number if nothing else does. `flags` maps a yes-or-no letter to the LaTeX for
    yes and for no. Every step may use `assume`; a step must name any of `facts` or `cited` that it
    uses. If the facts describe a quantity only loosely, `examples` says which values really occur,
    and counterexamples are drawn from those alone. `within` continues another setting.
    """

    def __init__(
        self,
        *,
        within: "Setting | None" = None,
        numbers: str = "",
        integers: str = "",
        vectors: str = "",
        names: Mapping[str, str] | None = None,
        flags: Mapping[str, tuple[str, str]] | None = None,
        assume: Sequence[str] = (),
        facts: Mapping[str, str] | None = None,
        cited: Mapping[str, str] | None = None,
        examples: Sequence[str] = (),
    ) -> None:
        self.world: World = copy.deepcopy(within.world) if within else World()
        self.proofs: dict[str, Proof] = dict(within.proofs) if within else {}
        self._arguments: dict[str, tuple[str, Method]] = dict(within._arguments) if within else {}
        world = self.world
        new = {name: sp.Symbol(name, real=True) for name in numbers.split()}
        new |= {name: sp.Symbol(name, integer=True) for name in integers.split()}
        new |= {name: sp.Symbol(name, real=True) > 0 for name in flags or {}}
        added = {name: Fact(text) for name, text in (facts or {}).items()}
        added |= {name: Fact(text, "cited") for name, text in (cited or {}).items()}
        if taken := {*new, *vectors.split()} & {*world.scalars, *world.vectors} or {*added} & {
            *world.facts,
            *world.lemmas,
        }:
            raise ValueError(f"{min(taken)!r} already has a meaning in the outer setting.")
        world.vectors += vectors.split()
        world.scalars |= new
        for name in (name for name in names or {} if name not in world.vectors):
            world.scalars.setdefault(name, sp.Symbol(name, real=True))
        world.names |= names or {}
        for name, (yes, no) in (flags or {}).items():
            world.names |= {name: yes, f"not {name}": no}
        self._shown = list(assume), added
        self._read_all([*assume, *examples, *(fact.statement for fact in added.values())])
        world.assumptions += assume
        world.examples += examples
        world.facts |= added
        self._judge = Judge(world, Script([], None, []))

    def _read_all(self, statements: Sequence[str]) -> None:
        bare = World(self.world.scalars, self.world.vectors)
        read = Judge(bare, Script([], None, [])).reader()
        for text in statements:
            with naming(f"In `{text}`"), suppress(Undecided):
                read.statement(text)

    def _repr_html_(self) -> str:
        assume, facts = self._shown
        standing = ", ".join(f"${self._judge.latex(text)}$" for text in assume)
        rows = (
            row(
                (f"<i>{html.escape(name)}</i>", "width: 22%"),
                (mathematics(self._judge.latex(fact.statement)), ""),
                (badge("cited" if fact.mark == "cited" else None), "width: 1%; font-size: 90%"),
            )
            for name, fact in facts.items()
        )
        return panel(f"<b>Given.</b> {prose(f'Throughout, {standing}.') if assume else ''}", rows)

    def __repr__(self) -> str:
        return f"Setting with the facts: {', '.join(self.world.facts) or 'none'}"

    def _argue(self, source: str, name: str | None, method: Method) -> Proof:
        if name in self.world.facts:
            raise ValueError(f"{name!r} is already the name of a given fact.")
        script = read_script(source)
        conclusion, heading = script.conclusion(), ""
        with naming(f"In the heading `{script.condition}`"):
            judge = Judge(self.world, script)
        if script.condition:
            word = "For all" if script.variables else "When"
            heading = f"{word} ${judge.latex(script.condition)}$:"
        proof = Proof(name, script, conclusion, heading, method(judge, script))
        if proof.status == "refuted" and len(proof.lines) > 1 and "..." not in conclusion:
            proof.footer = judge.what_is_left(conclusion)
        if name:
            lemma = Fact(conclusion, proof.status, script.variables, script.condition)
            self.world.lemmas[name], self.proofs[name] = lemma, proof
            self._arguments[name] = source, method
        return proof

    def prove(self, source: str, name: str | None = None) -> Proof:
        """Check a chain, one step to a line: `<= formula  # reason, naming [a fact]`.

        A named proof can be cited by later ones. A formula left as `...` is a blank to fill in.
        """
        return self._argue(source, name, methods.chain)

    def by_cases(self, goal: str, cases: Sequence[str], name: str | None = None) -> Proof:
        """Check that each of the named proofs reaches the goal, and that no case is left out."""
        return self._argue(goal, name, partial(methods.cases, names=cases))

    def by_calculus(self, source: str, at: str, slope: str, name: str | None = None) -> Proof:
        """Prove `left <= right` on an interval: it holds at one point, and from there
        right - left, whose derivative is `slope`, only grows in both directions."""
        return self._argue(source, name, partial(methods.calculus, at=at, slope=slope))

    def sample(self, source: str, name: str | None = None, trials: int = 200) -> Proof:
        """Try a claim on random values from 0 to 1 for its `for` letters. This proves nothing."""
        return self._argue(source, name, partial(methods.sampling, trials=trials))

    def what_if(self, changes: Mapping[str, str | None]) -> Rechecked:
        """Check every named proof again, with some facts replaced, or dropped if given as None."""
        other, said = Setting(within=self), []
        other.world.lemmas = {}
        for name, text in changes.items():
            if name not in self.world.facts:
                raise unknown_name("fact", name, list(self.world.facts))
            self._read_all([text or "0 == 0"])
            other.world.facts[name] = Fact(text or "0 == 0")
            said.append(
                f"[{name}] is ${self._judge.latex(text)}$" if text else f"[{name}] is dropped"
            )
        proofs = {}
        for name, (source, method) in self._arguments.items():
            with naming(f"With this change, in the proof {name!r}"):
                proofs[name] = other._argue(source, name, method)
        return Rechecked(f"Suppose that {' and '.join(said)}.", proofs)
