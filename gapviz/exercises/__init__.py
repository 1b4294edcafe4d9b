"""The ways to check an answer. A check returns None, or says where the answer fails."""

from .answers import Check
from .flaws import Argument, flaw
from .functions import Draw, agrees, passes, plays
from .proofs import proves

__all__ = ["Argument", "Check", "Draw", "agrees", "flaw", "passes", "plays", "proves"]
