"""The code of a check that gives a verdict, where it can, and does not give the answer."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from gapviz.exercises import Check
from gapviz.exercises.functions import Agreement, Example
from gapviz.exercises.proofs import ProofCheck

IMPORTS = """import numpy as np
import gapviz as gv
from gapviz.exercises import AtExamples, in_marking_only, proves"""
NO_VERDICT = "in_marking_only"
MOST_EXAMPLES = 6
FEWEST_INPUTS = 30  # or the examples would be much of the answer


def _literal(value: Any) -> str:
    """Raises TypeError if the value cannot be written out."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
        return _literal(value.item())
    if isinstance(value, np.ndarray):
        return f"np.array({_literal(value.tolist())})"
    if type(value) is dict:
        pairs = (f"{_literal(key)}: {_literal(part)}" for key, part in value.items())
        return f"{{{', '.join(pairs)}}}"
    if type(value) is list:
        return f"[{', '.join(map(_literal, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(_literal, value))}{',' if len(value) == 1 else ''})"
    if value is None or type(value) in (bool, int, str):
        return repr(value)
    if type(value) is float and math.isfinite(value):
        return repr(value)
    raise TypeError


def _few_examples(check: Agreement) -> list[Example]:
    """With different values. None if the function is a constant, or has few inputs."""
    examples = check.examples()
    by_value = {str(wanted): (given, wanted) for given, wanted in reversed(examples)}
    if len(examples) < FEWEST_INPUTS or len(by_value) < 2:
        return []
    distinct = list(by_value.values())[::-1]
    return distinct[:: math.ceil(len(distinct) / MOST_EXAMPLES)]


def stand_in(check: Check) -> str:
    examples = _few_examples(check) if isinstance(check, Agreement) else []
    with suppress(TypeError):
        if isinstance(check, ProofCheck):  # without `simplified_away`, which has parts of the lines
            givens = (f"{name}={_literal(value)}" for name, value in check.givens.items())
            return f"proves({', '.join([repr(check.aim), f'steps={check.steps}', *givens])})"
        if isinstance(check, Agreement) and examples:
            rows = "".join(f"    {_literal(example)},\n" for example in examples)
            return f"AtExamples({check.names!r}, [\n{rows}])"
    return NO_VERDICT
