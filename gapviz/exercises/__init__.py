"""The ways to check an answer. A check returns None, or says where the answer fails."""

from .answers import Check
from .flaws import Argument, flaw
from .functions import Draw, agrees, passes, plays
from .proofs import proves
from .stand_ins import AtExamples, in_marking_only

__all__ = [
    "Argument",
    "AtExamples",
    "Check",
    "Draw",
    "agrees",
    "flaw",
    "in_marking_only",
    "passes",
    "plays",
    "proves",
]
