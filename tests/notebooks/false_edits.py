"""Break each line of the core by program, and count how many of the false edits are refuted.

python -m tests.notebooks.false_edits [EDITS OF EACH KIND, FOR EACH LINE] [SEED] [CHAPTER ...]

An edit counts as false if a game of the real learner breaks it. `tools.playing` judges that,
and shares nothing with the checker.
"""

import ast
import copy
import itertools
import random
import re
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from unittest import mock

import gapviz as gv
from gapproof.syntax.steps import RELATION, rows_of
from tools.notebooks import CHAPTERS, run_proof_cells

from . import real_games

CORE = ("01", "02", "03", "04", "05", "07", "08", "09", "10")
SIZES = ((12, 3), (3, 5), (12, 8), (150, 3))  # rounds, and experts or classes
KINDS = {
    "constant": ("1/2*(#)", "2/3*(#)", "0.9*(#)", "1.1*(#)", "2*(#)"),
    "sign": ("-(#)",),
    "number": ("(# + 1)", "(# - 1)"),
    "order": ("sqrt(#)", "ln(#)", "(#)**2", "(# - 1)", "(# + 1)", "2/3", "1", "4", "10"),
}
FLIPPED = {"<=": ">=", ">=": "<=", "<": ">", ">": "<"}


def _is_a_size(node):
    """Such as T, sqrt(T) or (K - 1)/K."""
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
    return bool(names & {*"TKNt"}) and names <= {*"TKNt", "sqrt", "ln", "log2"}


def _pieces(node, is_term=True):
    """Each part of a formula that may be edited, with the kind of edit."""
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
            yield node, "number"
    if _is_a_size(node):
        yield node, "order"
    if is_term:
        yield from ((node, kind) for kind in ("constant", "sign"))


def edits(formula):
    """Each with its kind."""
    tree = ast.parse(formula, mode="eval")
    for node, kind in _pieces(tree.body):
        for form in KINDS[kind]:
            new = ast.parse(form.replace("#", ast.unparse(node)), mode="eval").body
            yield kind, ast.unparse(copy.deepcopy(tree, {id(node): new}))


@dataclass
class Edit:
    """`statement` is what the edited line says, and `mark` asks the checker about it."""

    kind: str
    statement: str
    mark: Callable[[], str]


def _edited_rows(rows, number):
    """The kind of each edit, and the relation and the formula of the row after it."""
    relation, formula = RELATION.findall(rows[number][0])[0]
    relation = "==" if relation == "=" else relation
    yield from ((kind, relation, edited) for kind, edited in edits(formula))
    if relation in FLIPPED:
        yield "sign", FLIPPED[relation], formula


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
        for kind, *edited in _edited_rows(rows, number):
            statement = f"{heading}\n{_statement(rows, number, *edited)}"
            source = f"{statement}  # {rows[number][1]}"
            line.append(Edit(kind, statement, partial(_status, method, source)))
        yield line
    rows = rows_of(call.get("step") or "")
    for number in range(1, len(rows)):
        line = []
        for kind, relation, formula in _edited_rows(rows, number):
            above = RELATION.findall(rows[number - 1][0])[0][1]
            step = f"{above}\n{relation} {formula}  # {rows[number][1]}"
            statement = f"{heading}\n{_statement(rows, number, relation, formula)}"
            line.append(Edit(kind, statement, partial(_mark_in_an_induction, setting, call, step)))
        yield line


def _is_broken(statement, games):
    for game in games:
        # An edit may leave a domain, and a lemma may be about variables that no game has.
        with suppress(ArithmeticError, ValueError, KeyError, TypeError):
            if not all(game.truths(statement)):
                return True
    return False


def _games(where, givens):
    for seed, (rounds, choices) in enumerate(SIZES):
        with mock.patch.multiple(real_games, T=rounds, N=choices, K=choices):
            yield real_games.real_game(where, seed, real_games.sources_of(givens))


def false_edits(chapter, count, seed):
    """Up to `count` of each kind, for each line of the chapter that a real game can break."""
    (path,) = (path for path in CHAPTERS if path.name[:2] == chapter)
    variables = run_proof_cells(path, skip={"exercise", "fails"})
    settings = [value for value in variables.values() if isinstance(value, gv.Setting)]
    seen = set()
    for where in (where for where in real_games.GAMES if where[0] == chapter):
        givens = variables[where[1]].givens
        games = list(_games(where, givens))
        for lemma in list(givens.lemmas.values()):
            if lemma in seen or lemma.proof.call["method"] == "cite":
                continue
            seen.add(lemma)
            home = next(setting for setting in settings if setting.givens is lemma.home)
            for number, line in enumerate(edits_of(lemma.proof, home)):
                random.Random(f"{seed} {lemma.proof.name} {number}").shuffle(line)
                for kind in KINDS:
                    alike = (edit for edit in line if edit.kind == kind)
                    broken = (edit for edit in alike if _is_broken(edit.statement, games))
                    yield from itertools.islice(broken, count)


def marks_of(chapter, count, seed):
    marks = Counter()
    for edit in false_edits(chapter, count, seed):
        try:
            mark = edit.mark()
        except ValueError:  # such as a number added to a vector
            continue
        marks[edit.kind, mark == "refuted"] += 1
        if mark != "refuted":
            print(f"  {mark}: {re.sub(r'[ ]+', ' ', edit.statement)!r}", flush=True)
    return marks


def _share(marks, kinds):
    refuted, missed = (
        sum(marks[kind, is_refuted] for kind in kinds) for is_refuted in (True, False)
    )
    return f"{refuted} of {refuted + missed} refuted, {refuted / max(1, refuted + missed):.1%}"


if __name__ == "__main__":
    count, seed = [*map(int, sys.argv[1:3]), *(1, 0)[len(sys.argv) - 1 :]]
    total = Counter()
    for chapter in sys.argv[3:] or CORE:
        total += (marks := marks_of(chapter, count, seed))
        print(f"Chapter {chapter}: {_share(marks, KINDS)}", flush=True)
    print(*(f"A wrong {kind}: {_share(total, [kind])}" for kind in KINDS), sep="\n")
    print(f"In all: {_share(total, KINDS)}")
