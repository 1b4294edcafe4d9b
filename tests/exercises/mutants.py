"""Small changes to a solution, made by rule."""

import ast
import copy
import re

CITATION = r"\[(?:[^\[\]]|\[[^\]]*\])+\]"  # with any values, as in [tangent: q = V[t]]
SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
NAMES = {
    "min": "max",
    "max": "min",
    "argmax": "argmin",
    "sum": "mean",
    "mean": "sum",
    "log": "log2",
    "log2": "log",
    "zeros": "ones",
    "ones": "zeros",
}


def _with(node, **changes):
    other = copy.copy(node)
    vars(other).update(changes)
    return other


def _changes(node, parameters):
    match node:
        case ast.BinOp(left, op, right):
            yield from (_with(node, op=swap()) for swap in SWAPS.get(type(op), []))
            yield from (left, right)
        case ast.AugAssign(target, op, value):
            yield from (_with(node, op=swap()) for swap in SWAPS.get(type(op), []))
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.Compare(_, [op], _):
            yield from (_with(node, ops=[swap()]) for swap in SWAPS.get(type(op), []))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, yes, no):
            yield from (yes, no)
        case ast.If(_, _, _):
            yield from (_with(node, test=ast.Constant(truth)) for truth in (True, False))
        case ast.Constant(value) if type(value) in (int, float):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Call(ast.Attribute(_, "norm"), [vector]):
            yield from (_with(node, args=[vector, ast.Constant(1)]), vector)
        case ast.Call(ast.Attribute(ast.Name("np")) | ast.Name("min" | "max"), arguments):
            yield from arguments
        case ast.Attribute(_, name) if name in NAMES:
            yield _with(node, attr=NAMES[name])
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield _with(node, id=NAMES[name])
        case ast.Name(name, ast.Load()) if name in parameters:
            yield ast.Constant(1)


def of_code(source):
    """Each mutant, under the line that has changed."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)} - {"self"}
    found = {}
    for node in [inner for part in tree.body[:-1] for inner in ast.walk(part)]:
        for change in _changes(node, parameters):
            mutant = ast.unparse(copy.deepcopy(tree, {id(node): change}))
            if new := [line.strip() for line in mutant.splitlines() if line not in lines]:
                found[new[0]] = mutant
    return found


def rows_of(chain):
    """Each formula with its reason. A line that starts with + or - goes on with the one above."""
    rows = []
    for line in chain.splitlines():
        formula, _, reason = (part.strip() for part in line.partition("#"))
        if formula.startswith(("+ ", "- ")):
            start, first_reason = rows.pop()
            rows.append((f"{start} {formula}", f"{first_reason} {reason}".strip()))
        elif formula:
            rows.append((formula, reason))
    return rows


def _steps(source):
    rows = source.splitlines()
    return rows, [n for n, row in enumerate(rows) if re.match(r"\s+[<>]?= ", row)]


def _cites(row):
    return re.findall(CITATION, row.partition("#")[2])


def leaps(source):
    """Mutants of a proof in which a line that names a fact is merged with a neighbour.

    The neighbour names another fact, or is an inequality of its own.
    """
    rows, steps = _steps(source)
    for n in (n for n in steps if n + 1 in steps):
        pair = rows[n : n + 2]
        named = [fact for row in pair for fact in _cites(row)]
        relations = [row.split()[0] for row in pair]
        if named and all(
            _cites(row) or sign != "=" for row, sign in zip(pair, relations, strict=True)
        ):
            formula = pair[1].partition("#")[0].split(maxsplit=1)[1]
            merged = f"    {max(relations, key=len)} {formula} # {' '.join(named)}"
            yield "\n".join([*rows[:n], merged, *rows[n + 2 :]])


def unfinished(source):
    """Mutants of the proof that is handed in: with a weaker end, and with only its last step."""
    rows, steps = _steps(source)
    last = steps[-1]
    first = next(n for n in reversed(steps) if n - 1 not in steps)
    sign = "-" if any(rows[n].split()[0] == ">=" for n in range(first, last + 1)) else "+"
    weaker = f"    {'>=' if sign == '-' else '<='} {rows[last].partition('#')[0].split(maxsplit=1)[1]} {sign} 1"
    yield "\n".join([*rows[: last + 1], weaker, *rows[last + 1 :]])
    opening = "    " + rows[last - 1].partition("#")[0].split(maxsplit=1)[1]
    yield "\n".join([*rows[: first - 1], opening, *rows[last:]])


def as_deductions(source):
    """With each chain handed to `prove` as statements: a <= b <= c as a <= b => a <= c."""
    tree = ast.parse(source)
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".prove"):
            call.args[0].value = _deduction(call.args[0].value)
    return ast.unparse(tree)


def _deduction(chain):
    rows = rows_of(chain)
    heading = [text for text, _ in rows if text.startswith(("case ", "for "))]
    (opening, _), *steps = rows[len(heading) :]
    overall = "=="
    statements = []
    for text, reason in steps:
        relation, formula = text.split(maxsplit=1)
        if relation != "=":
            overall = relation
        statements.append(f"{opening} {overall} {formula}  # {reason}")
    return "\n".join([*heading, "\n=> ".join(statements)])
