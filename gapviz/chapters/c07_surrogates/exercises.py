"""The checks of chapter 7."""

from ...exercises.checks import Check, agrees, at_most, flaw, proves, same
from ...learning.arrays import outer
from ...learning.surrogates import Hinge, SmoothHinge

SCORES = [([2.0, 0.5, 1.0], 1), ([0.2, 0.6, 0.1], 1), ([3.0, -1.0], 0), ([-2.0, -1.5, -4, -1.9], 3)]
WEIGHTS = [[0.5, 0.0], [0.1, 0.3], [-0.4, 0.2]]


CHECKS: dict[str, Check] = {
    "7.1": agrees(lambda s, y: Hinge().ordinary_value(s, y), *SCORES),
    "7.2": agrees(
        lambda W, x, y: outer(SmoothHinge().gradient(W @ x, y), x),
        *((WEIGHTS, x, y) for x in ([1.0, 0.5], [-1.0, 2.0], [4.0, 0.0]) for y in (0, 2)),
    ),
    "7.3": proves("2*M - M <= 2*D**2*X**2"),
    "7.4": flaw(
        lambda m, length, X: 0 < m < 1 and 0 <= length <= X,
        "0 < m < 1 and 0 ≤ length ≤ X",
        lambda m, length, X: same(2 * (2 * (1 - m) * length) ** 2, 8 * (1 - m) ** 2 * length**2),
        lambda m, length, X: at_most(8 * (1 - m) ** 2 * length**2, 8 * length**2),
        lambda m, length, X: at_most(8 * length**2, 8 * X),
    ),
}
