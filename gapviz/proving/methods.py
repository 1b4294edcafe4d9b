"""Four ways to argue. Each turns a script into judged lines."""

import ast
import itertools
import random
import re
from collections.abc import Sequence
from contextlib import suppress

import sympy as sp

from .exact import Undecided, evaluate
from .judging import Judge
from .proof import Line, weakest
from .reading import parse
from .script import Script, Step, naming


def chain(judge: Judge, script: Script) -> list[Line]:
    compares = any(step.relation not in ("", "=>") for step in script.steps)
    lines = []
    for last, step in itertools.pairwise([script.steps[0], *script.steps]):
        with naming(f"Step {step.number}, `{step.text}`"):
            parse(step.text)
            if "..." in step.text + last.text:
                mark = "unknown" if step.relation or not compares else None
                lines.append(Line(step.relation, judge.latex(step.text), step.reason, mark))
            elif not compares:
                lines.append(judge.line(step, step.text, [last.text] * bool(step.relation)))
            elif step.relation:
                lines.append(judge.line(step, f"({last.text}) {step.relation} ({step.text})"))
            else:
                with suppress(Undecided):
                    judge.reader()(step.text)
                lines.append(Line("", judge.latex(step.text), step.reason))
    return lines


def _only_statement(script: Script) -> str:
    if len(script.steps) > 1:
        raise ValueError("This method takes one statement, on one line.")
    return script.steps[0].text


def _therefore(judge: Judge, goal: str, lines: list[Line], reason: str) -> Line:
    mark = weakest(line.mark for line in lines if line.mark)
    # A false line above does not make the goal false.
    return Line("=>", judge.latex(goal), reason, "unknown" if mark == "refuted" else mark)


def cases(judge: Judge, script: Script, names: Sequence[str]) -> list[Line]:
    goal, lines = _only_statement(script), []
    conditions = [f"({judge.fact(name).condition or '0 == 0'})" for name in names]
    for number, (name, condition) in enumerate(zip(names, conditions, strict=True)):
        step = Step(number, "", f"implies({condition}, {goal})", f"[{name}]")
        lines.append(judge.line(step, step.text))
    cover = Step(len(names), "", " or ".join(conditions), "the cases cover everything")
    lines.append(judge.line(cover, cover.text))
    stacked = r"\\ \text{or }&".join(map(judge.latex, conditions))
    lines[-1].latex = rf"\begin{{aligned}}&{stacked}\end{{aligned}}"
    return [*lines, _therefore(judge, goal, lines, "in every case")]


def calculus(judge: Judge, script: Script, at: str, slope: str) -> list[Line]:
    goal, q, condition = _only_statement(script), "".join(script.variables), script.condition or "0"
    mentions_q, interval = re.compile(rf"\b{q}\b"), parse(condition)
    ends = [interval.left, *interval.comparators] if isinstance(interval, ast.Compare) else []
    is_interval = [text for text in map(ast.unparse, ends) if mentions_q.search(text)] == [q]
    match parse(goal):
        case ast.Compare(left, [ast.LtE()], [right]) if is_interval and "!=" not in condition:
            difference = " - ".join(f"({ast.get_source_segment(goal, s)})" for s in (right, left))
        case _:
            raise ValueError("by_calculus needs a heading like `for q: 0 < q <= 1`, then `a <= b`.")
    if mentions_q.search(at):
        raise ValueError(f"The point `at` must not depend on {q}.")
    there = lambda text: mentions_q.sub(at if at.isalnum() else f"({at})", text)
    here, away = f"${judge.latex(q)}={judge.latex(at)}$", q if at == "0" else f"({q} - ({at}))"
    checks = [
        (there(goal), f"it holds at {here}"),
        (f"diff({difference}, {q}) == ({slope})", "the slope of right minus left"),
        (
            f"{away} * ({slope}) >= 0",
            f"downhill before {here}, uphill after {script.steps[0].reason}",
        ),
    ]
    lines = []
    for number, (text, reason) in enumerate(checks):
        with naming(f"Step {number}, `{text}`"):
            claim = text if number else f"({text}) and ({there(condition)})"
            lines.append(judge.line(Step(number, "", text, reason), claim))
    return [*lines, _therefore(judge, goal, lines, f"the difference is least at {here}")]


def sampling(judge: Judge, script: Script, trials: int) -> list[Line]:
    goal, read, draw = _only_statement(script), judge.reader(), random.Random(0)
    letters = [judge.scalars[variable] for variable in script.variables]
    line, passed = Line("", "", mark="unknown"), 0
    try:
        with naming(f"In `{goal}`"):
            condition, claim = read.statement(script.condition or "0 == 0"), read.statement(goal)
        if not sp.Tuple(claim, condition, *read.needs).free_symbols <= set(letters):
            raise ValueError("sample needs every letter in its heading, as in `for q: 0 < q < 1`.")
        for _ in range(trials):
            values = {letter: sp.Rational(draw.randint(1, 9999), 10_000) for letter in letters}
            if not evaluate(condition, values):
                continue
            if not all(evaluate(need, values) for need in read.needs):
                raise Undecided("it is not defined at some of the values")
            if not evaluate(claim, values):
                line.mark, line.reason = "refuted", "at a random value"
                line.note, line.counterexample = judge.describe(goal, values)
                break
            passed += 1
            line.mark, line.reason = "tested", f"true at {passed} random values"
    except Undecided as why:
        line = Line("", "", "", "unknown", f"Undecided: {why}.")
    line.latex = judge.latex(goal)
    return [line]
