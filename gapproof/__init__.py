"""A checker for proofs that read as a textbook's do. It knows nothing of any course.

    >>> Setting(numbers="x").prove("x**2 + 1 >= 2*x").status
    'proved'

A line goes this way, and each folder imports only those above it:

    kernel/           the tree of a formula, and the rules that alone confirm a proof or an example
    syntax/           read: from typed text to trees
    search/           find the laws and the instances from which the kernel can deduce the line
    counterexamples/  or else find values, or a game, that break it
    findings.py       what was found, as data
    rendering/        render: trees as LaTeX, and findings as words
    proof.py          the lines with their marks, as a reader gets them
    checking/         take each line through all of these, by one of the ways to argue
    setting.py, claims.py, formula.py and exercises/ are the ways in.
"""

from .checking.reruns import forget_earlier_runs
from .claims import Verdict, check
from .counterexamples.floats import as_typed
from .errors import InputError
from .exercises.judging import judge
from .exercises.script import Script
from .formula import Formula
from .kernel.terms import Undecided
from .proof import Proof
from .rendering.markdown import COLOURS, badge, coloured, escape_markdown
from .setting import Setting

__all__ = [
    "COLOURS",
    "Formula",
    "InputError",
    "Proof",
    "Script",
    "Setting",
    "Undecided",
    "Verdict",
    "as_typed",
    "badge",
    "check",
    "coloured",
    "escape_markdown",
    "forget_earlier_runs",
    "judge",
]
