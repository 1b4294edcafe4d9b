"""A setting declares letters, assumptions and named facts. Proofs are written inside one."""

import ast
import copy
import html
import itertools
import random
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import sympy as sp

from .exact import Undecided, evaluate
from .judging import Fact, Judge, World
from .proof import Line, Proof, Rechecked, badge, mathematics, panel, prose, row, weakest
from .reading import parse, unknown_name
from .script import Script, Step, naming, read_script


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
        self._replays: dict[str, Callable[[Setting], Proof]] = (
            dict(within._replays) if within else {}
        )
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
                if isinstance(read(text), sp.Expr | sp.MatrixBase):
                    raise ValueError("a statement such as a <= b is needed.")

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

    def _finish(
        self,
        name: str | None,
        judge: Judge,
        script: Script,
        lines: list[Line],
        replay: Callable[["Setting"], Proof],
    ) -> Proof:
        heading = ""
        if script.condition:
            heading = (
                f"{'For all' if script.variables else 'When'} ${judge.latex(script.condition)}$:"
            )
        proof = Proof(name, script, script.conclusion(), heading, lines)
        if proof.status == "refuted" and len(lines) > 1:
            proof.footer = judge.what_is_left(proof.conclusion)
        if name:
            if name in self.world.facts:
                raise ValueError(f"{name!r} is already the name of a given fact.")
            self.world.lemmas[name] = Fact(
                proof.conclusion, proof.status, script.variables, script.condition
            )
            self.proofs[name], self._replays[name] = proof, replay
        return proof

    def _open(self, source: str) -> tuple[Script, Judge]:
        script = read_script(source)
        with naming(f"In the heading `{script.condition}`"):
            return script, Judge(self.world, script)

    def prove(self, source: str, name: str | None = None) -> Proof:
        """Check a chain, one step to a line: `<= formula  # reason, naming [a fact]`.

        A named proof can be cited by later ones. A formula left as `...` is a blank to fill in.
        """
        script, judge = self._open(source)
        is_chain = any(step.relation not in ("", "=>") for step in script.steps)
        script.conclusion()
        lines = []
        for last, step in itertools.pairwise([script.steps[0], *script.steps]):
            with naming(f"Step {step.number}, `{step.text}`"):
                if "..." in step.text + last.text:
                    mark = "unknown" if step.relation or not is_chain else None
                    lines.append(Line(step.relation, judge.latex(step.text), step.reason, mark))
                elif not is_chain:
                    lines.append(judge.line(step, step.text, [last.text] * bool(step.relation)))
                elif step.relation:
                    parse(step.text)
                    lines.append(judge.line(step, f"({last.text}) {step.relation} ({step.text})"))
                else:
                    with suppress(Undecided):
                        judge.reader()(step.text)
                    lines.append(Line("", judge.latex(step.text), step.reason))
        return self._finish(name, judge, script, lines, lambda other: other.prove(source, name))

    def by_cases(self, goal: str, cases: Sequence[str], name: str | None = None) -> Proof:
        """Check that each of the named proofs reaches the goal, and that no case is left out."""
        script, judge = self._open(goal)
        lines, conditions = [], []
        for number, case in enumerate(cases):
            conditions.append(f"({judge.fact(case).condition or '0 == 0'})")
            step = Step(
                number, "", f"implies({conditions[-1]}, {script.conclusion()})", f"[{case}]"
            )
            lines.append(judge.line(step, step.text))
        cover = Step(len(cases), "", " or ".join(conditions), "the cases cover everything")
        lines.append(judge.line(cover, cover.text))
        stacked = r"\\ \text{or }&".join(map(judge.latex, conditions))
        lines[-1].latex = rf"\begin{{aligned}}&{stacked}\end{{aligned}}"
        lines.append(self._therefore(judge, script, lines, "in every case"))
        return self._finish(name, judge, script, lines, lambda it: it.by_cases(goal, cases, name))

    def by_calculus(self, source: str, at: str, slope: str, name: str | None = None) -> Proof:
        """Prove `left <= right` on an interval: it holds at one point, and from there
        right - left, whose derivative is `slope`, only grows in both directions."""
        script, judge = self._open(source)
        claim, interval = parse(script.conclusion()), parse(script.condition or "0")
        ends = [interval.left, *interval.comparators] if isinstance(interval, ast.Compare) else []
        q = "".join(script.variables)
        uses = [ast.unparse(end) for end in ends if re.search(rf"\b{q}\b", ast.unparse(end))]
        match claim:
            case ast.Compare(left, [ast.LtE()], [right]) if uses == [q] and "!=" not in ast.unparse(
                interval
            ):
                difference = f"({ast.unparse(right)}) - ({ast.unparse(left)})"
            case _:
                raise ValueError(
                    "by_calculus needs a heading like `for q: 0 < q <= 1`, then `a <= b`."
                )
        if re.search(rf"\b{q}\b", at):
            raise ValueError(f"The point `at` must not depend on {q}.")
        there = lambda text: re.sub(rf"\b{q}\b", at if at.isdigit() else f"({at})", text)
        start, where = there(script.conclusion()), f"${judge.latex(q)}={judge.latex(at)}$"
        away = f"({q} - ({at}))" if at != "0" else q
        checks = [
            (start, f"({start}) and ({there(script.condition)})", f"it holds at {where}"),
            (f"diff({difference}, {q}) == {slope}", None, "the slope of their difference"),
            (
                f"{away} * ({slope}) >= 0",
                None,
                f"it grows as we leave {where} {script.steps[0].reason}",
            ),
        ]
        lines = []
        for number, (text, full, reason) in enumerate(checks):
            with naming(f"Step {number}, `{text}`"):
                lines.append(judge.line(Step(number, "", text, reason), full or text))
        lines.append(self._therefore(judge, script, lines, "so it holds throughout"))
        return self._finish(
            name, judge, script, lines, lambda it: it.by_calculus(source, at, slope, name)
        )

    @staticmethod
    def _therefore(judge: Judge, script: Script, lines: list[Line], reason: str) -> Line:
        mark = weakest(line.mark for line in lines if line.mark)
        return Line(
            "=>", judge.latex(script.conclusion()), reason, "unknown" if mark == "refuted" else mark
        )

    def sample(self, source: str, name: str | None = None, trials: int = 200) -> Proof:
        """Try a claim on random values between 0 and 1 for its `for` letters. This proves nothing."""
        script, judge = self._open(source)
        read, draw = judge.reader(), random.Random(0)
        with naming(f"In `{script.conclusion()}`"):
            claim, condition = read(script.conclusion()), read(script.condition or "0 == 0")
        letters = [judge.scalars[variable] for variable in script.variables]
        if not sp.Tuple(claim, condition).free_symbols <= set(letters):
            raise ValueError("sample needs every letter in its heading, as in `for q: 0 < q < 1`.")
        line, passed = Line("", judge.latex(script.conclusion()), mark="unknown"), 0
        for _ in range(trials):
            values = {letter: sp.Rational(draw.randint(1, 9999), 10_000) for letter in letters}
            with suppress(Undecided):
                if evaluate(condition, values):
                    if not evaluate(claim, values):
                        line.mark, line.reason = "refuted", "at a random value"
                        line.note, line.counterexample = judge.describe(script.conclusion(), values)
                        break
                    passed += 1
                    line.mark, line.reason = "tested", f"true at {passed} random values"
        return self._finish(name, judge, script, [line], lambda it: it.sample(source, name, trials))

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
        proofs = {name: replay(other) for name, replay in self._replays.items()}
        return Rechecked(f"Suppose that {' and '.join(said)}.", proofs)
