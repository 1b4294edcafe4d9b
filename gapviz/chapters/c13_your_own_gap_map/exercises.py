"""The checks of chapter 13."""

from fractions import Fraction

import numpy as np

from ...design import Design
from ...exercises.checks import Check, agrees, at_most, flaw, proves, same

SQUARED_HINGE = "max(1 - m, 0)**2"


def _allows_an_eighth(gap_map: str) -> str | None:
    design = Design(SQUARED_HINGE, gap_map)
    verdict = design.holds(Fraction(1, 8))
    if verdict.counterexample is not None:
        lead = np.array(next(iter(verdict.counterexample.values()), 0), float)
        too_often = design.map_at(lead, 2) > design.loss_at(lead, 2)  # the ceiling at this rate
        side, amount = ("right", "often") if too_often else ("wrong", "seldom")
        return f"At a lead of {lead:.6g} it guesses too {amount}: the gap is positive if the learner is {side}."
    if not verdict:
        return f"The checker cannot decide this formula: {verdict.reason}."
    guesses = design.map_at(np.linspace(0.42, 2, 317), 2).any()
    return "That works, but it still guesses at some lead of 0.42 or more." if guesses else None


CHECKS: dict[str, Check] = {
    "13.1": agrees(
        lambda lead, eta: (max(0, 2 * eta - 2 * lead), min(1, 2 * (1 - lead) - 2 * eta)),
        (0, 0.25),
        (0.1, 0.3),
        (0.45, 0.4),
        (0.3, 0.1),
    ),
    "13.2": _allows_an_eighth,
    "13.3": proves("1 - a/2 - (1 - m)**2 + 4*eta*(1 - m)**2 <= 0", "m <= 0"),
    "13.4": flaw(
        lambda p_y, p_star: p_y > 0 and at_most(p_y, 1 - p_star) and p_star >= 1 / 2,
        "0 < p_y ≤ 1 - p_star ≤ 1/2",
        lambda p_y, p_star: same(
            2 * p_star - 1 + 2 * (1 - p_star) * (1 - p_y), 1 - 2 * (1 - p_star) * p_y
        ),
        lambda p_y, p_star: at_most(1 - 2 * (1 - p_star) * p_y, 1 - p_y),
        lambda p_y, p_star: at_most(1 - p_y, -np.log(p_y)),
    ),
}
