"""A checker for proofs that read as a textbook's do.

To show a proof with its lemmas and no verdict on its conclusion, use `Proof.working()`.
"""

from .checking.proof import Proof
from .claims import Verdict, check
from .counterexamples.floats import as_typed
from .errors import InputError
from .rendering.markdown import badge, coloured
from .rendering.markdown import text as escape_markdown
from .setting import Setting

__all__ = [
    "InputError",
    "Proof",
    "Setting",
    "Verdict",
    "as_typed",
    "badge",
    "check",
    "coloured",
    "escape_markdown",
]
