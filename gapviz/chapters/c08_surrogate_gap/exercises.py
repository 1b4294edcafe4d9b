"""The checks of chapter 8."""

from typing import Any

from gapproof import Script

from ...exercises import Argument, Check, agrees, flaw, proves
from ...learning.arrays import Array, unit
from ...learning.losses.surrogates import SmoothHinge, smooth_hinge, smooth_hinge_slope, top_margin
from ..givens import givens_of


def _guess(s: Array) -> Array:
    a = SmoothHinge().gap_map(s)
    return (1 - a) * unit(s.argmax(), len(s)) + a / len(s)


def _plain_cost_is_under_the_loss(script: Any) -> str | None:
    """In readers' stored notebooks, the two curves are named after their colours."""
    if isinstance(script, Script) and "red" in script.facts:
        return proves(
            "case 0 < z < 1 \n red - green <= 0",
            steps=4,
            numbers="z eta green red slope",
            assume=["0 < eta <= 1/2"],
            facts={
                "red": "red == ind(z <= 0) + eta/2*slope**2",
                "slope": "slope == -2*(1 - z)",
                "green": "green == (1 - z)**2",
            },
        )(script)
    return proves("case 0 < z < 1 \n plain - loss <= 0", steps=4, **givens_of("8.3"))(script)


def _no_minimum(z: Any) -> Argument:
    yield (1 - z) ** 2 / 2 + smooth_hinge_slope(z) ** 2 / 16 - smooth_hinge(z)
    yield "=", (1 - z) ** 2 / 2 + (1 - z) ** 2 / 4 - (1 - z) ** 2
    yield "=", -((1 - z) ** 2) / 4
    yield "<=", 0


def _one_rate_for_all(s: Array, y: float) -> Argument:
    K = len(s)
    a = SmoothHinge().gap_map(s)
    m = s[int(y)] - s.max()
    lead = top_margin(s)
    rest = 8 / 16 - smooth_hinge(m)
    yield 1 - _guess(s)[int(y)] + rest
    yield "=", 1 - a + a / K + rest
    yield "<=", 1 - a / 2 + rest
    yield "=", 1 - a / 2 + 1 / 2 - (1 - 2 * m)
    yield "=", 1 / 2 - a / 2 + 2 * m
    yield "<=", 1 / 2 - (1 - 2 * lead) / 2 + 2 * m
    yield "=", lead + 2 * m
    yield "<=", -lead
    yield "<=", 0


CHECKS: dict[str, Check] = {
    "8.1": agrees(lambda c: c / 4, lambda draw: (draw.positive(1),)),
    "8.2": agrees(_guess, lambda draw: (draw.array(draw.whole(2, 5), -2, 2),)),
    "8.3": _plain_cost_is_under_the_loss,
    "8.4": flaw(_no_minimum, "z > 0", lambda z: z > 0),
    "8.5": flaw(
        _one_rate_for_all,
        "a true label y, counted from 0, that is not the top label",
        lambda s, y: y in range(len(s)) and y != s.argmax(),
        lists="s",
    ),
    "8.6": proves("R_T <= norm(u)**2/(2*eta) + 2*eta*N", **givens_of("8.6")),
}
