"""Print the text of a step as LaTeX from its own syntax tree, in its own order and grouping."""

import ast
import re
from collections.abc import Mapping

from .reading import parse

GREEK = {"alpha", "beta", "gamma", "delta", "ell", "epsilon", "eta", "mu", "psi", "sigma", "tau"}
SUFFIXES = {
    "star": "{}^*",
    "sq": r"\|{}\|^2",
    "hat": r"\hat {}",
    "next": "{}_{{t+1}}",
    "prev": "{}_{{t-1}}",
}
RELATIONS = {
    ast.Eq: "=",
    ast.NotEq: r"\ne",
    ast.LtE: r"\le",
    ast.Lt: "<",
    ast.GtE: r"\ge",
    ast.Gt: ">",
}
CALLS = {
    "abs": r"\left|{}\right|",
    "norm": r"\left\|{}\right\|",
    "dot": r"\left\langle {},{}\right\rangle",
    "sqrt": r"\sqrt{{{}}}",
    "exp": "e^{{{}}}",
    "ind": r"\mathbf 1[{}]",
    "implies": r"\text{{if }}{}\text{{, then }}{}",
    "iff": r"{}\iff {}",
}
LOGIC, SUM, SIGNED, PRODUCT, FRACTION, POWER, ATOM = range(7)


def symbol(name: str) -> str:
    """eta is η, m_star is m*, g_sq is ‖g‖², w_next has the index t + 1, p_y the index y."""
    stem, *suffixes = name.split("_")
    latex = f"\\{stem} " if stem in GREEK else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    for suffix in suffixes:
        latex = f"{{{latex}}}" if "_" in latex and suffix != "star" else latex
        latex = SUFFIXES[suffix].format(latex) if suffix in SUFFIXES else f"{latex}_{{{suffix}}}"
    return latex


def _binding(latex: str) -> int:
    """How tightly the LaTeX for a name holds together."""
    outer, groups = latex, 1
    while groups:
        outer, groups = re.subn(r"\{[^{}]*\}|\([^()]*\)|\\\|.*?\\\|", "", outer)
    if "+" in outer or "-" in outer:
        return SUM
    return (
        PRODUCT
        if latex.startswith((r"\sum", r"\max", r"\min", r"\ln"))
        else POWER
        if "^" in outer
        else ATOM
    )


def _bracket(latex: str) -> str:
    return rf"\left({latex}\right)"


class _Printer:
    def __init__(self, text: str, names: Mapping[str, str]) -> None:
        self.source, self.names = text.encode(), names

    def bracketed(self, node: ast.expr) -> bool:
        """Whether the author put it in brackets."""
        before, after = self.source[: node.col_offset], self.source[node.end_col_offset :]
        return before.rstrip().endswith(b"(") and after.lstrip().startswith(b")")

    def at_least(self, level: int, node: ast.expr, keep_brackets: bool = False) -> str:
        latex, binds = self.print(node)
        kept = keep_brackets and binds <= PRODUCT and self.bracketed(node)
        return _bracket(latex) if binds < level or kept else latex

    def print(self, node: ast.expr) -> tuple[str, int]:
        """The LaTeX, and how tightly it binds."""
        match node:
            case ast.Constant():
                written = self.source[node.col_offset : node.end_col_offset].decode()
                digits, _, exponent = written.lower().partition("e")
                if exponent:
                    return rf"{digits}\cdot 10^{{{int(exponent)}}}", PRODUCT
                return (r"\boxed{\;?\;}" if written == "..." else written), ATOM
            case ast.Name(id=name):
                latex = self.names.get(name) or symbol(name)
                return latex, _binding(latex)
            case ast.UnaryOp(ast.Not(), inner):
                opposite = self.names.get(f"not {ast.unparse(inner)}")
                return opposite or rf"\text{{not }}{self.at_least(ATOM, inner)}", SUM
            case ast.UnaryOp(_, inner):
                return f"-{self.at_least(PRODUCT, inner)}", SIGNED
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
                sign = "+" if isinstance(op, ast.Add) else "-"
                return (
                    f"{self.at_least(SUM, left, True)}{sign}{self.at_least(PRODUCT, right, True)}",
                    SUM,
                )
            case ast.BinOp(left, ast.Mult(), right):
                first = self.at_least(SIGNED, left, True)
                second = self.at_least(
                    PRODUCT if isinstance(right, ast.Name) else FRACTION, right, True
                )
                # Side by side, 2·3 would read as 23, 2·½ as 2½, and ln 2·x as ln 2x.
                misread = second[0].isdigit() or (first[-1].isdigit() and "frac" in second[:6])
                last = (
                    left.right
                    if isinstance(left, ast.BinOp) and isinstance(left.op, ast.Mult)
                    else left
                )
                last = last.operand if isinstance(last, ast.UnaryOp) else last
                ending = self.print(last)[0]
                misread |= ending.startswith((r"\ln", r"\log")) and not first.endswith(")")
                if ending.startswith((r"\sum", r"\frac{\partial")) and not self.bracketed(last):
                    first = _bracket(first)
                joint = (
                    r"\cdot "
                    if misread
                    else r"\,"
                    if first.endswith("}") or "mathrm" in second[:7]
                    else " "
                )
                return first + joint + second, SIGNED if first.startswith("-") else PRODUCT
            case ast.BinOp(left, ast.Div(), right):
                (top, binds), bottom = self.print(left), self.print(right)[0]
                if top.isdigit() and bottom.isdigit():
                    return rf"\tfrac{{{top}}}{{{bottom}}}", FRACTION
                if binds == SIGNED:
                    return rf"-\frac{{{top[1:]}}}{{{bottom}}}", SIGNED
                return rf"\frac{{{top}}}{{{bottom}}}", FRACTION
            case ast.BinOp(left, ast.Pow(), right):
                return f"{self.at_least(ATOM, left)}^{{{self.print(right)[0]}}}", POWER
            case ast.BoolOp(op, values):
                word = r"\ \text{ and }\ " if isinstance(op, ast.And) else r"\ \text{ or }\ "
                return word.join(self.at_least(SUM, value) for value in values), LOGIC
            case ast.Compare(left, ops, rest):
                parts = (
                    f" {RELATIONS[type(op)]} {self.print(side)[0]}"
                    for op, side in zip(ops, rest, strict=True)
                )
                return self.print(left)[0] + "".join(parts), SUM
            case ast.IfExp():
                rows = ""
                while isinstance(node, ast.IfExp):
                    rows += rf"{self.print(node.body)[0]}&\text{{if }}{self.print(node.test)[0]}\\"
                    node = node.orelse
                return (
                    rf"\begin{{cases}}{rows}{self.print(node)[0]}&\text{{otherwise}}\end{{cases}}",
                    SUM,
                )
            case ast.Call(ast.Name(id="ln" | "log2" as name), [inner]):
                (latex, binds), word = self.print(inner), r"\ln" if name == "ln" else r"\log_2"
                return (
                    f"{word} {latex}" if binds == ATOM else rf"{word}\!{_bracket(latex)}"
                ), POWER
            case ast.Call(ast.Name(id="diff"), [inner, x]):
                return (
                    rf"\frac{{\partial}}{{\partial {self.print(x)[0]}}}{self.at_least(ATOM, inner)}",
                    PRODUCT,
                )
            case ast.Call(ast.Name(id=name), arguments):
                nested = lambda it: isinstance(it, ast.Call) and self.print(it)[1] == LOGIC
                inside = [self.at_least(SUM if nested(it) else LOGIC, it) for it in arguments]
                if name not in CALLS:
                    return rf"\{name}\!{_bracket(', '.join(inside))}", POWER
                binds = LOGIC if name in ("implies", "iff") else POWER if name == "exp" else ATOM
                return CALLS[name].format(*inside), binds
        raise ValueError(f"cannot read {ast.unparse(node)!r}.")


def typeset(text: str, names: Mapping[str, str]) -> str:
    latex = _Printer(text, names).print(parse(text))[0]
    return latex.replace(
        r"\sum", r"\mathop{\textstyle\sum}\nolimits"
    )  # a full-size Σ crowds a chain
