"""The checks of chapter 12."""

from ...exercises import Argument, Check, Draw, agrees, flaw, proves
from ...learning.arrays import Array, outer, unit
from ..givens import givens_of


def _banditron_step(x: Array, y_star: int, guess: int, right: bool, P: Array) -> Array:
    return outer(right / P[guess] * unit(guess, len(P)) - unit(y_star, len(P)), x)


def _bandit_round(draw: Draw) -> tuple[Array, int, int, bool, Array]:
    K = draw.whole(2, 4)
    y_star = draw.index(K)
    gamma = draw.positive(1)
    P = (1 - gamma) * unit(y_star, K) + gamma / K
    return draw.array(draw.whole(1, 3), -2, 2), y_star, draw.index(K), bool(draw.index(2)), P


def _square_of_the_mean(P_y: float, length: float) -> Argument:
    yield P_y * (length / P_y) ** 2
    yield "=", (P_y * length / P_y) ** 2
    yield "=", length**2
    yield "<=", 2 * length**2


CHECKS: dict[str, Check] = {
    "12.1": agrees(
        lambda K, C, epsilon: 4 * (K - 1) * C / epsilon**2,
        lambda draw: (draw.whole(2, 10), draw.positive(20), draw.positive(1)),
    ),
    "12.2": agrees(_banditron_step, _bandit_round),
    "12.3": proves(
        "A*gamma + B/sqrt(gamma) == 2*A*gamma",
        steps=3,
        simplified_away=["sqrt(gamma)"],
        **givens_of("12.3"),
    ),
    "12.4": flaw(
        _square_of_the_mean,
        "0 < P_y ≤ 1 and a length of at least 0",
        lambda P_y, length: 0 < P_y <= 1 and length >= 0,
    ),
}
