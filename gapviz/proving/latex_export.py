"""A reason as LaTeX text, in characters that pdfLaTeX knows."""

import re

from .notation import COMMANDS, GREEK, is_balanced
from .script import MARKUP

SYMBOLS = {letter: COMMANDS[name] for letter, name in GREEK.items()} | {
    "ε": r"\varepsilon ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "∈": r"\in ",
    "→": r"\to ",
    "⇒": r"\Rightarrow ",
    "×": r"\times ",
    "·": r"\cdot ",
    "−": "-",
    "‖": r"\|",
    "⟨": r"\langle ",
    "⟩": r"\rangle ",
    "∞": r"\infty ",
    "∇": r"\nabla ",
    "√": r"\surd ",
    "½": r"\tfrac12 ",
    "²": "{}^2",
    "³": "{}^3",
}
IN_TEXT = (
    {character: f"${latex}$" for character, latex in SYMBOLS.items()}
    | {character: f"\\{character}" for character in "#$%&_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {"\\": r"$\backslash$", "^": r"\^{}", "~": r"\~{}", "–": "--"}
)


def formula(latex: str) -> str:
    return latex.translate(str.maketrans(SYMBOLS))


def sentence(words: str, cites: list[str]) -> str:
    def piece(found: re.Match[str]) -> str:
        if found[1] and is_balanced(found[1]):
            return "$" + re.sub(r"(?<!\\)([%#&])", r"\\\1", formula(found[1])) + "$"
        is_name = found[2] and found[2].strip() in cites
        return (found[2].strip() if is_name else found[0]).translate(str.maketrans(IN_TEXT))

    return rf"\text{{{re.sub(f'{MARKUP.pattern}|.', piece, words)}}}"
