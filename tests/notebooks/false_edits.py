"""Break each line of the core by program, and count how many of the false edits are refuted.

python -m tests.notebooks.false_edits [EDITS OF EACH LINE] [SEED] [CHAPTER ...]

An edit counts as false if a game of the real learner breaks it. `tools.playing` judges that,
and shares nothing with the checker.
"""

import ast
import copy
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import gapviz as gv
from gapviz.proving.steps import RELATION, rows_of
from tools.notebooks import CHAPTERS, run_proof_cells

from .real_games import GAMES
from .test_theorems import real_game, sources_of

CORE = ("01", "02", "03", "04", "05", "07", "08", "09", "10")
GAMES_TRIED = 2
FACTORS = ("1/2*(#)", "2/3*(#)", "0.9*(#)", "1.1*(#)", "2*(#)", "-(#)")
ORDERS = ("sqrt(#)", "ln(#)", "(#)**2", "(# - 1)", "(# + 1)", "1")
FLIPPED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}


def _pieces(node, is_term=True):
    """Each part of a formula that may be edited, with the forms that it may take."""
    match node:
        case ast.Compare(left, _, others):
            for side in (left, *others):
                yield from _pieces(side)
            return
        case ast.BoolOp(_, parts):
            for part in parts:
                yield from _pieces(part)
            return
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            yield from _pieces(left)
            yield from _pieces(right)
            return
        case ast.BinOp(left, _, right):
            yield from _pieces(left, is_term=False)
            yield from _pieces(right, is_term=False)
        case ast.UnaryOp(_, inner) | ast.Call(ast.Name("sqrt" | "ln" | "log2"), [inner]):
            yield from _pieces(inner, is_term=False)
        case ast.Call(ast.Name("sum"), [body, *_]):
            yield from _pieces(body)
        case ast.Constant():
            yield node, ("(# + 1)", "(# - 1)")
        case ast.Name("T" | "K" | "N" | "t"):
            yield node, ORDERS
    if is_term:
        yield node, FACTORS


def edits(formula):
    """A wrong constant, a wrong order of growth, or a flipped sign."""
    tree = ast.parse(formula, mode="eval")
    for node, forms in _pieces(tree.body):
        for form in forms:
            new = ast.parse(form.replace("#", ast.unparse(node)), mode="eval").body
            yield ast.unparse(copy.deepcopy(tree, {id(node): new}))


@dataclass
class Edit:
    """`statement` is what the edited line says, and `mark` asks the checker about it."""

    statement: str
    mark: Callable[[], str]


def _edited_rows(rows, number):
    """The relation and the formula of one row, after each edit."""
    relation, formula = RELATION.findall(rows[number][0])[0]
    relation = "==" if relation == "=" else relation
    yield from ((relation, edited) for edited in edits(formula))
    if relation in FLIPPED:
        yield FLIPPED[relation], formula


def _statement(rows, number, relation, formula):
    if relation in ("", "=>"):
        return formula
    return f"({RELATION.findall(rows[number - 1][0])[0][1]}) {relation} ({formula})"


def _status(method, *arguments):
    return method(*arguments).status


def _mark_in_an_induction(setting, call, step):
    return setting.by_induction(call["source"], call["on"], step).lines[3].mark


def edits_of(proof, setting):
    """For each line of the proof, its edits."""
    call = proof.call
    heading = proof.draft.heading
    rows = [(f"{step.relation} {step.text}".strip(), step.reason) for step in proof.draft.steps]
    method = {
        "by_cases": lambda source: setting.by_cases(source, call["cases"]),
        "by_calculus": lambda source: setting.by_calculus(source, call["at"], call["slope"]),
        "by_induction": lambda source: setting.by_induction(source, call["on"], call["step"]),
        "prove": setting.prove,
    }[call["method"]]
    for number in range(proof.draft.is_chain, len(rows)):
        line = []
        for edited in _edited_rows(rows, number):
            statement = f"{heading}\n{_statement(rows, number, *edited)}"
            source = f"{statement}  # {rows[number][1]}"
            line.append(Edit(statement, partial(_status, method, source)))
        yield line
    rows = rows_of(call.get("step") or "")
    for number in range(1, len(rows)):
        line = []
        for relation, formula in _edited_rows(rows, number):
            above = RELATION.findall(rows[number - 1][0])[0][1]
            step = f"{above}\n{relation} {formula}  # {rows[number][1]}"
            statement = f"{heading}\n{_statement(rows, number, relation, formula)}"
            line.append(Edit(statement, partial(_mark_in_an_induction, setting, call, step)))
        yield line


def _is_broken(statement, games):
    for game in games:
        # An edit may leave a domain, and a lemma may be about letters that no game has.
        with suppress(ArithmeticError, ValueError, KeyError, TypeError):
            if not all(game.truths(statement)):
                return True
    return False


def false_edits(chapter, count, seed):
    """Up to `count` for each line of the chapter that a real game can break."""
    (path,) = (path for path in CHAPTERS if path.name[:2] == chapter)
    variables = run_proof_cells(path, skip={"exercise", "fails"})
    settings = [value for value in variables.values() if isinstance(value, gv.Setting)]
    seen = set()
    for where in (where for where in GAMES if where[0] == chapter):
        givens = variables[where[1]].givens
        games = [real_game(where, n, sources_of(givens)) for n in range(GAMES_TRIED)]
        for lemma in list(givens.lemmas.values()):
            if lemma in seen or lemma.proof.call["method"] == "cite":
                continue
            seen.add(lemma)
            home = next(setting for setting in settings if setting.givens is lemma.home)
            for number, line in enumerate(edits_of(lemma.proof, home)):
                random.Random(f"{seed} {lemma.proof.name} {number}").shuffle(line)
                broken = (edit for edit in line if _is_broken(edit.statement, games))
                yield from (edit for _, edit in zip(range(count), broken, strict=False))


def marks_of(chapter, count, seed):
    marks = Counter()
    for edit in false_edits(chapter, count, seed):
        try:
            mark = edit.mark()
        except ValueError:  # such as a number added to a vector
            continue
        marks[mark] += 1
        if mark != "refuted":
            print(f"  {mark}: {re.sub(r'[ ]+', ' ', edit.statement)!r}", flush=True)
    return marks


if __name__ == "__main__":
    count, seed = [*map(int, sys.argv[1:3]), *(2, 0)[len(sys.argv) - 1 :]]
    total = Counter()
    for chapter in sys.argv[3:] or CORE:
        began = time.process_time()
        total += (marks := marks_of(chapter, count, seed))
        print(f"{chapter}: {dict(marks)}, {time.process_time() - began:.0f} s", flush=True)
    print(f"Refuted: {total['refuted']} of {total.total()}, {total['refuted'] / total.total():.1%}")
