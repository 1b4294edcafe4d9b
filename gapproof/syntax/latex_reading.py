"""What a reader sees in a piece of LaTeX: how it binds, whether it has a sign, what it looks like."""

import re
from enum import IntEnum
from functools import lru_cache

GREEK_NAMES = """
    alpha beta gamma delta epsilon zeta eta theta iota kappa lam mu nu xi pi rho sigma tau upsilon
    phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega ell
"""
GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩℓ", GREEK_NAMES.split(), strict=True))
COMMANDS = {name: rf"\{name} " for name in GREEK.values()} | {"lam": r"\lambda "}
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
# A norm or a square, alone or under sums, maxima and expectations.
NEVER_NEGATIVE = re.compile(r"(?:[ΣE](?:[_^]•)*)*(?:‖(?:[_^][•2])*|[x(](?:_•)?'*\^2)")
EXPECTATION = re.compile(r"^\\mathbb\s*\{?E\}?(?:_\w)?\s*\[([^\[\]]*)\]$")


class Binds(IntEnum):
    """How tightly a piece of LaTeX holds together."""

    LOGIC, RELATION, SUM, SIGNED, PRODUCT, FRACTION, POWER, ATOM = range(8)


# Each is applied until nothing changes. What is left is the outline of the LaTeX: x for a symbol,
# ( for brackets, ‖ for bars, ⁄ for a fraction, Σ, E and ∇ for operators, and • for an index.
_OUTLINE = [
    (r"\\(?:[bB]igg?[lr]?|(?:text|display)style|(?:no)?limits)(?![a-z])|\\[,;:! ]", " "),
    (r"\\[lr]?vert(?![a-z])|\\\|", "|"),
    (r"\\mathbb\s*(?:E|\{E\})", "𝔼"),
    (r"\\nabla(?![a-z])", "∇"),
    (r"\\(?:math[a-z]+|text|operatorname|boldsymbol)\s*(?:\{(?!(?:or|and)\})[\w\\]+\}|\w)", "x"),
    (rf"\\(?:var)?(?:{'|'.join(GREEK.values())}|lambda)(?![a-z])", "x"),
    (r"\\(?:wide)?(?:hat|bar|tilde|vec|dot)\s*(?:\{\s*(\w)\s*\}|(?=\s*\w))", r"\1"),
    (r"\\(?:sum|prod|max|min|sup|inf)(?![a-z])", "∑"),
    (r"\^\s*\{\s*2\s*\}", "^2"),
    (r"([_^])\s*(?:\{[^{}]*\}|\\[a-z]+|[^\s{\\•2])|(_)2", r"\1\2•"),
    (r"\\[dt]?frac\s*\{[^{}]*\}\s*\{[^{}]*\}", "⁄"),
    (r"\([^()]*\)|\[[^\[\]]*\]|\\langle(?:(?!\\langle).)*?\\rangle|\\sqrt\s*\{[^{}]*\}", "⦅"),
    (r"\|[^|]*\|", "∥"),
]


@lru_cache(maxsize=2**10)
def outline(latex: str) -> str:
    before = None
    latex = standard(latex)
    while latex != before:
        before = latex
        for pattern, replacement in _OUTLINE:
            latex = re.sub(pattern, replacement, latex)
    symbols = re.sub(r"(\\[a-zA-Z]+)|[^\W\d_𝔼]", lambda found: found[1] or "x", latex)
    return re.sub(r"[\s{}]", "", symbols).translate(str.maketrans("𝔼∑⦅∥", "EΣ(‖"))


@lru_cache(maxsize=2**10)
def binding(latex: str) -> Binds:
    """What is not understood binds loosely, and so gets brackets."""
    shape = outline(latex)
    if re.search(
        r"\b(?:or|and|if|iff|not|lor|land|vee|wedge|implies|neg)\b|rightarrow", latex, re.I
    ):
        return Binds.LOGIC
    for level, pattern in (
        (Binds.ATOM, r"[x(‖](?:_•)*"),
        (Binds.POWER, r"[x(‖](?:[_^][•2]|')*|x(?:[_^][•2]|')*\("),
        (Binds.FRACTION, "⁄"),
        (Binds.PRODUCT, r"[x(‖⁄ΣE∇\d_^•']+"),
        (Binds.SUM, r"[-+/x(‖⁄ΣE∇\d_^•']+"),
    ):
        if re.fullmatch(pattern, shape):
            return level
    return Binds.RELATION


def has_operator(latex: str) -> bool:
    """A Σ or an 𝔼 would take in a factor that came after it."""
    return bool(re.search("[ΣE∇]", outline(latex)))


def is_balanced(latex: str) -> bool:
    depth = 0
    for brace in re.findall(r"\\.|[{}]", latex):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        if depth < 0:
            return False
    return depth == 0


def in_commands(latex: str) -> str:
    """With \\eta for η, and so on."""
    return latex.translate(str.maketrans(SYMBOLS))


# Different ways to type the same look.
_SPELLINGS = [
    (r"\\[lr]?Vert(?![a-z])|(?<!\\)\|\|", r"\\|"),
    (r"\\(?:left|right)(?![a-z])|\{\}", ""),
    (r"\\(?:star|ast)(?![a-z])", "*"),
    (r"\s*(\^(?:\{[^{}]*\}|[\w*]))\s*(_(?:\{[^{}]*\}|\w))", r"\2\1"),
]


@lru_cache(maxsize=2**12)
def standard(latex: str) -> str:
    latex = in_commands(latex)
    for pattern, replacement in _SPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    return latex


@lru_cache(maxsize=2**12)
def appearance(latex: str) -> str:
    return re.sub(r"[\s{}]", "", standard(latex))


@lru_cache(maxsize=2**10)
def is_never_negative(latex: str) -> bool:
    """Single bars say nothing about a sign: |A| may be a determinant."""
    inside = EXPECTATION.sub(r"\1", standard(latex))
    single = r"(?<!\\)\||\\[lr]?vert(?![a-z])"
    as_brackets = re.sub(rf"(?:{single})((?:(?!{single}).)*)(?:{single})", r"(\1)", inside)
    return bool(NEVER_NEGATIVE.fullmatch(outline(as_brackets)))
