"""The checker, with the course's results to cite."""

from gapproof.claims import check
from gapproof.setting import Setting

__all__ = ["Setting", "check"]
