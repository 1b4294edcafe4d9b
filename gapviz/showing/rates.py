"""Three kinds of curvature, and the rates that they buy."""

import numpy as np

from ..learning.convex_game import play_convex
from ..learning.convex_learners import OGD
from ..learning.convex_losses import Linear, Quadratic
from ..learning.expert_games import play_forecasts
from ..learning.experts import Aggregating, WeightedAverage
from . import style
from .live import Shown
from .picture import Choice, Picture, Slider

# The loss of a forecast q when the outcome is 1, and the largest α and η that work for it.
LOSSES = {
    "square": (lambda q: (1 - q) ** 2, 1 / 2, 2),
    "log": (lambda q: -np.log(q), 1, 1),
    "absolute": (lambda q: 1 - q, 0, 0),
}
Q = np.linspace(1e-9, 1 - 1e-9, 201)


@Shown
def exp_concavity(alpha: float = 1.5, loss: str = "square") -> Picture:
    """exp(-α · loss), with the part that bends the wrong way marked."""
    figure, (plain, bent) = style.panels(
        "The loss, when the outcome is 1", "exp(−α · loss)", height=3.2
    )
    plain.set(xlim=(0, 1), ylim=(0, 2.5), xlabel="forecast")
    bent.set(xlim=(0, 1), ylim=(0, 1.3), xlabel="forecast", yticks=[0, 0.5, 1])
    (raw,) = plain.plot([], [], **style.SURROGATE)
    (wrong_way,) = bent.plot([], [], color=style.AMBER, lw=8, alpha=0.6, label="bends upwards")
    (curve,) = bent.plot([], [], **style.REPAIRED)
    bent.legend(loc="upper left")

    def update(alpha: float, loss: str) -> str:
        f, largest, _ = LOSSES[loss]
        value = np.exp(-alpha * f(Q))
        raw.set_data(Q, f(Q))
        curve.set_data(Q, value)
        wrong_way.set_data(Q[1:-1], np.where(np.diff(value, 2) > 1e-12, value[1:-1], np.nan))
        return f"The {loss} loss is {'' if alpha <= largest else 'not '}{alpha:g}-exp-concave."

    return Picture(
        figure,
        "Left: a loss against the forecast. Right: the exponential of minus alpha times that loss, "
        "with the stretch where it fails to be concave marked in amber.",
        update,
        [Slider("α", alpha, 0.1, 3, 0.1, digits=1), Choice("loss", loss, list(LOSSES))],
        [raw, wrong_way, curve],
    )


@Shown
def mixability(eta: float = 1, loss: str = "square") -> Picture:
    """Each forecast as a point: its factor exp(-η · loss) under either outcome."""
    figure, (axes,) = style.panels("Can one forecast match the mixture?", height=3.8)
    axes.set(
        xlim=(0, 1.05),
        ylim=(0, 1.05),
        aspect="equal",
        xticks=[0, 0.5, 1],
        yticks=[0, 0.5, 1],
        anchor=(0.2, 0),
    )
    axes.set(xlabel="exp(−η · loss) if the outcome is 0", ylabel="if the outcome is 1")
    (matched,) = axes.fill([0], [0], fc=style.PALE_GREEN, label="what some forecast matches")
    (curve,) = axes.plot([], [], label="all forecasts", **style.SURROGATE)
    (chord,) = axes.plot(
        [], [], marker="o", ms=5, label="two experts, and their mixtures", **style.ZERO_ONE
    )
    (mixture,) = axes.plot([], [], "D", color=style.RED, ms=6, label="their even mixture")
    axes.legend(loc="upper left", bbox_to_anchor=(1.05, 0.9), labelspacing=0.7)

    def update(eta: float, loss: str) -> str:
        f, _, largest = LOSSES[loss]
        factors = lambda q: np.exp(-eta * np.array([f(1 - q), f(q)]))
        curve.set_data(*factors(Q))
        matched.set_xy([(0, 0), (1, 0), *factors(Q).T, (0, 1)])
        experts = factors(np.array([0.2, 0.8]))
        chord.set_data(*experts)
        mixture.set_data(*experts.mean(1, keepdims=True))
        if eta <= largest:
            return f"The green region is convex, so it holds every mixture: the {loss} loss is {eta:g}-mixable."
        return f"The green region has a dent, and some mixtures fall outside it: the {loss} loss is not {eta:g}-mixable."

    return Picture(
        figure,
        "A curve of all forecasts, with the region below it shaded, and a chord between two experts. "
        "The loss is mixable when every such chord stays in the region.",
        update,
        [Slider("η", eta, 0.25, 6, 0.25), Choice("loss", loss, list(LOSSES))],
        [matched, curve, chord, mixture],
    )


@Shown
def measured_rates(doublings: int = 4) -> Picture:
    """Measured regret and its bound for four learners, on logarithmic axes."""
    T, rng = np.arange(1, 2001), np.random.default_rng(0)
    figure, (convex, experts) = style.panels(
        "Gradient descent", "Experts, with the square loss", height=3.9
    )
    signs = (-1.0) ** T
    flat = play_convex(OGD(lambda t: t**-0.5), Linear(signs))
    curved = play_convex(OGD(lambda t: 1 / t), Quadratic(signs))
    convex.plot(T[1::2], flat.regret[1::2], label="linear losses", **style.PLAIN)
    convex.plot(T[1::2], curved.regret[1::2], label="strongly convex", **style.REPAIRED)
    convex.plot(T, 2 * (1 + np.log(T)), label="its bound", **style.BOUND)
    learners = {"weighted average": (WeightedAverage(), 2), "aggregating": (Aggregating(), 1 / 2)}
    lines = [
        experts.plot([], [], label=name, **look)[0]
        for name, look in zip(learners, (style.PLAIN, style.REPAIRED), strict=True)
    ]
    bounds = [experts.axhline(1, label=label, **style.BOUND) for label in ("their bounds", None)]
    for axes in (convex, experts):
        axes.set(xscale="log", yscale="log", xlim=(1, 2000), ylim=(0.2, 200), xlabel="round T")
        axes.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1,000"])
        axes.set_yticks([1, 10, 100], ["1", "10", "100"])
        axes.legend(loc="upper left", borderaxespad=0.1)
    convex.set_ylabel("regret")
    advice = rng.integers(2, size=(2000, 1024))

    def update(doublings: float) -> str:
        N, said = 2 ** int(doublings), []
        for (name, (learner, factor)), line, bound in zip(
            learners.items(), lines, bounds, strict=True
        ):
            regret = play_forecasts(learner, advice[:, :N], advice[:, 0]).regret
            line.set_data(T, regret)
            bound.set_ydata([factor * np.log(N)] * 2)
            said.append(f"{name} {regret[-1]:.2f} (bound {factor * np.log(N):.2f})")
        return f"Regret with {N} experts after 2,000 rounds: {', '.join(said)}."

    return Picture(
        figure,
        "Regret on logarithmic axes. Left: a straight line of slope one half for linear losses, and a "
        "curve that bends over for strongly convex ones. Right: two curves that become level.",
        update,
        [Slider("log₂ of the number of experts", doublings, 1, 10, 1, digits=0, costly=True)],
        [*lines, *bounds],
    )
