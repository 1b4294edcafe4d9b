"""A reason as LaTeX text, in characters that pdfLaTeX knows."""

import re

from ..syntax.latex_reading import SYMBOLS, in_commands, is_balanced
from ..syntax.steps import MARKUP

IN_TEXT = (
    {character: f"${latex}$" for character, latex in SYMBOLS.items()}
    | {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {"\\": r"$\backslash$", "^": r"\^{}", "~": r"\~{}", "–": "--"}
)


def sentence(words: str, cites: list[str]) -> str:
    def piece(found: re.Match[str]) -> str:
        if found[1] and is_balanced(found[1]):
            return "$" + re.sub(r"(?<!\\)([%#&])", r"\\\1", in_commands(found[1])) + "$"
        is_name = found[2] and found[2].strip() in cites
        return (found[2].strip() if is_name else found[0]).translate(str.maketrans(IN_TEXT))

    return rf"\text{{{re.sub(f'{MARKUP.pattern}|.', piece, words)}}}"
