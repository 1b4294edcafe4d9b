"""The checker, with the results of the course's chapters to cite. `make notebooks` writes those."""

import json
from pathlib import Path

import gapproof
from gapproof import check

__all__ = ["INDEX", "Setting", "check"]
INDEX = Path(__file__).parent / "chapters/results.json"


class Setting(gapproof.Setting):
    results = json.loads(INDEX.read_text(encoding="utf-8"))
