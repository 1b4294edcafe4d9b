"""The givens of each proof exercise. Their source is the exercise's cell in the course's notebook.

A check cannot trust a reader's cell, and the site has no notebooks. So `make notebooks` copies them.
"""

import json
from pathlib import Path
from typing import Any

GIVENS = Path(__file__).with_suffix(".json")


def givens_of(exercise: str) -> dict[str, Any]:
    """The arguments of the Setting in its cell."""
    givens = json.loads(GIVENS.read_bytes())
    if exercise not in givens:
        raise LookupError(f"{GIVENS} lacks exercise {exercise}: python -m tools.notebooks --givens")
    return givens[exercise]
