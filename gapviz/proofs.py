"""The checker, with the course's results to cite."""

from gapproof.checking.citing import INDEX
from gapproof.claims import check
from gapproof.setting import Setting

__all__ = ["INDEX", "Setting", "check"]
