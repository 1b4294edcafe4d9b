"""What of a cell's code tells a reader on paper something."""

import ast
import builtins
from functools import partial


def for_paper(source: str, draws: bool = False) -> str:
    """Nothing, if the code only sets up or calls for something that is printed anyway."""
    statements = ast.parse(source).body
    if all(_is_plumbing(statement, draws) for statement in statements):
        return ""
    shown = source
    for node in (node for statement in statements for node in ast.walk(statement)):
        if (shorter := _shortened(node, source)) is not None:
            shown = shown.replace(ast.get_source_segment(source, node), shorter)
    return shown.strip()


def _shortened(node: ast.AST, source: str) -> str | None:
    written = partial(ast.get_source_segment, source)
    match node:
        case ast.Call(
            ast.Attribute(attr="grade"), [_, ast.Name() | ast.Constant(builtins.Ellipsis)]
        ):
            return ""
        case ast.Call(ast.Attribute(attr="grade"), [_, ast.Constant(str(answer))]):
            return answer
        case ast.Call(ast.Attribute(attr="grade"), [_, ast.Dict(keys, values)]):
            answer = zip(keys, values, strict=True)
            return ",   ".join(f"{key.value} = {written(value)}" for key, value in answer)
        case ast.Call(function, _, keywords) if any(given.arg == "views" for given in keywords):
            return f"{written(function)}({', '.join(map(written, _arguments(node)))})"
    return None


def _arguments(call: ast.Call) -> list[ast.AST]:
    """The captions say what the views are."""
    return [*call.args, *(given for given in call.keywords if given.arg != "views")]


def _is_plumbing(statement: ast.stmt, draws: bool) -> bool:
    if isinstance(statement, ast.Import):
        return all(module.asname in ("np", "gv") for module in statement.names)
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)):
        return False
    function = ast.unparse(statement.value.func)
    if function.startswith(("gv.show_source", "gv.your_")):
        return True
    if not function.startswith("gv.") or "(" in function:
        return False
    # A picture or a table of ours, with at most its settings.
    parts = (part for argument in _arguments(statement.value) for part in ast.walk(argument))
    has_only_settings = not any(isinstance(part, ast.Name) for part in parts)
    return has_only_settings and (draws or not statement.value.args)
