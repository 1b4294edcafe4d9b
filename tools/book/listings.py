"""What of a cell's code tells a reader on paper something."""

import ast


def for_paper(source: str, draws: bool) -> str:
    """Nothing, if the code only sets up or calls for something that is printed anyway."""
    statements = ast.parse(source).body
    if all(_is_plumbing(statement, draws) for statement in statements):
        return ""
    shown = source
    for node in (node for statement in statements for node in ast.walk(statement)):
        if _hands_in_by_name(node):
            shown = shown.replace(ast.get_source_segment(source, node), "")
        elif isinstance(node, ast.Call) and any(given.arg == "views" for given in node.keywords):
            shown = shown.replace(
                ast.get_source_segment(source, node), _without_views(node, source)
            )
    return shown.strip()


def _arguments(call: ast.Call) -> list[ast.AST]:
    """The captions say what the views are."""
    return [*call.args, *(given for given in call.keywords if given.arg != "views")]


def _without_views(call: ast.Call, source: str) -> str:
    arguments = (ast.get_source_segment(source, argument) for argument in _arguments(call))
    return f"{ast.unparse(call.func)}({', '.join(arguments)})"


def _called(node: ast.AST) -> str:
    """The name of the function, if this statement is only a call."""
    match node:
        case ast.Expr(ast.Call(function)):
            return ast.unparse(function)
    return ""


def _hands_in_by_name(node: ast.AST) -> bool:
    return _called(node) == "gv.grade" and isinstance(node.value.args[-1], ast.Name)


def _is_plumbing(statement: ast.stmt, draws: bool) -> bool:
    if isinstance(statement, ast.Import):
        return all(module.asname in ("np", "gv") for module in statement.names)
    function = _called(statement)
    if function.startswith(("gv.show_source", "gv.your_")):
        return True
    if not function.startswith("gv.") or "(" in function:
        return False
    # A picture or a table of ours, with at most its settings.
    parts = (part for argument in _arguments(statement.value) for part in ast.walk(argument))
    has_only_settings = not any(isinstance(part, ast.Name) for part in parts)
    return has_only_settings and (draws or not statement.value.args)
