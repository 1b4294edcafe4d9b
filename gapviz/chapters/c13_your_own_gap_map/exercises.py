"""The checks of chapter 13."""

from fractions import Fraction

import numpy as np

from ...design import Design
from ...exercises import Argument, Check, agrees, flaw, proves
from ..givens import givens_of

SQUARED_HINGE = "max(1 - m, 0)**2"


def _allows_an_eighth(gap_map: str) -> str | None:
    design = Design(SQUARED_HINGE, gap_map)
    verdict = design.holds(Fraction(1, 8))
    if verdict.counterexample is not None:
        lead = np.array(next(iter(verdict.counterexample.values()), 0), float)
        too_often = design.map_at(lead, 2) > design.loss_at(lead, 2)  # the ceiling at this rate
        side = "right" if too_often else "wrong"
        amount = "often" if too_often else "seldom"
        return f"At a lead of {lead:.6g} it guesses too {amount}: the gap is positive if the learner is {side}."
    if not verdict:
        return f"The checker cannot decide this formula: {verdict.reason}. Use polynomial pieces."
    guesses = design.map_at(np.linspace(0.42, 2, 317), 2).any()
    return "That works, but it still guesses at some lead of 0.42 or more." if guesses else None


def _no_new_lemma(p_y: float, p_star: float) -> Argument:
    a = 2 * (1 - p_star)
    yield (1 - a) + a * (1 - p_y)
    yield "=", 1 - 2 * (1 - p_star) * p_y
    yield "<=", 1 - p_y
    yield "<=", -np.log(p_y)


CHECKS: dict[str, Check] = {
    "13.1": agrees(
        lambda lead, eta: (max(0, 2 * eta - 2 * lead), min(1, 2 * (1 - lead) - 2 * eta)),
        lambda draw: (draw.number(0, 0.5), draw.positive(0.5)),
    ),
    "13.2": _allows_an_eighth,
    "13.3": proves(
        "case m <= 0 \n 1 - a/2 - (1 - m)**2 + 4*eta*(1 - m)**2 <= 0",
        steps=4,
        simplified_away=["(1 - m)**2"],
        **givens_of("13.3"),
    ),
    "13.4": flaw(
        _no_new_lemma,
        "0 < p_y ≤ 1 - p_star ≤ 1/2",
        lambda p_y, p_star: 0 < p_y <= 1 - p_star + 1e-12 and p_star >= 1 / 2,
    ),
}
