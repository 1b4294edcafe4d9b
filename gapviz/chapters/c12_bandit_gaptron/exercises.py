"""The checks of chapter 12."""

from ...exercises.checks import Check, agrees, at_most, flaw, proves, same
from ...learning.arrays import outer, unit

CHECKS: dict[str, Check] = {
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
}
