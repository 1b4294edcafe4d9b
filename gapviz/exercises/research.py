"""Chapters 11 to 14."""

from fractions import Fraction
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import normalize

from ..designing import Design
from ..learning.arrays import Array, outer, unit
from .judges import Judge, agrees, at_most, by_definition, flaw, proves, same

SQUARED_HINGE = "max(1 - m, 0)**2"


def _exp3(arms: Array, losses: Array, N: int, eta: float) -> Array:
    L = np.zeros(N)
    for arm, loss in zip(arms, losses, strict=True):
        L[arm] += loss / softmax(-eta * L)[arm]
    return softmax(-eta * L)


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


def _centred_online(features: Array) -> Any:
    return normalize([x - (features[:t].mean(0) if t else 0) for t, x in enumerate(features)])


JUDGES: dict[str, Judge] = {
    "11.1": agrees(lambda loss, P: loss**2 * (1 - P) / P, (0.6, 0.2), (1, 0.5), (0.3, 1)),
    "11.2": agrees(_exp3, ([0], [1.0], 2, 0.5), ([0, 2, 0, 1], [1.0, 0.5, 0.25, 0.0], 3, 0.8)),
    "11.3": proves("P*(P*(ell/P)**2) <= 1"),
    "11.4": flaw(
        lambda loss, P: 0 <= loss <= 1 and 0 < P <= 1,
        "0 ≤ loss ≤ 1 and 0 < P ≤ 1",
        by_definition,
        lambda loss, P: at_most(loss / P, 1),
        by_definition,
    ),
    "12.1": agrees(
        lambda K, C, epsilon: 4 * (K - 1) * C / epsilon**2, (3, 24, 0.1), (10, 2000, 0.05)
    ),
    "12.2": agrees(
        lambda x, y_star, guess, right, P: outer(
            right / P[guess] * unit(guess, len(P)) - unit(y_star, len(P)), x
        ),
        *(
            ([1.0, -2.0], 0, guess, right, [0.8, 0.1, 0.1])
            for guess in (0, 2)
            for right in (False, True)
        ),
    ),
    "12.3": proves("A*gamma + B/sqrt(gamma) == 2*A*gamma"),
    "12.4": flaw(
        lambda P_y, length: 0 < P_y <= 1 and length >= 0,
        "0 < P_y ≤ 1 and a length of at least 0",
        lambda P_y, length: same(P_y * (length / P_y) ** 2, (P_y * length / P_y) ** 2),
        lambda P_y, length: same((P_y * length / P_y) ** 2, length**2),
        lambda P_y, length: at_most(length**2, 2 * length**2),
    ),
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
    "14.1": agrees(
        lambda U, eta, share: np.sum(U**2) / (2 * eta) / (1 - share),
        ([[1.0, 2.0], [0.0, -2.0]], 0.1, 0.5),
        ([[3.0], [4.0]], 0.03, 0.25),
    ),
    "14.2": agrees(_centred_online, ([[1.0, 10.0], [3.0, 0.0], [2.0, 2.0], [0.0, 4.0]],)),
    "14.3": proves("(U_sq/scale**2)/(2*eta_new) == U_sq*X**2/(2*k)"),
    "14.4": flaw(
        lambda m: np.isfinite(m),
        "finite margins",
        lambda m: same(max(1 - m, 0), 1 - min(m, 1)),
        lambda m: at_most(1 - min(m, 1), m <= 0),
        lambda m: at_most(m <= 0, 1),
    ),
}
