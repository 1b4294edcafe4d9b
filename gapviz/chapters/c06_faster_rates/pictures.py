"""Three kinds of curvature, and the rates that they give."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...learning.games.convex import play_convex
from ...learning.games.experts import play_experts, play_forecasts
from ...learning.learners.convex import OGD, Doubling
from ...learning.learners.experts import Aggregating, ExponentialWeights, WeightedAverage
from ...learning.losses.convex import Linear, Quadratic
from ...showing import style
from ...showing.figures import Still
from ...showing.live import Shown
from ...showing.picture import Choice, Picture, Slider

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
    key = bent.legend(loc="upper left")

    def update(alpha: float, loss: str) -> str:
        f, largest, _ = LOSSES[loss]
        value = np.exp(-alpha * f(Q))
        raw.set_data(Q, f(Q))
        curve.set_data(Q, value)
        wrong_way.set_data(Q[1:-1], np.where(np.diff(value, 2) > 1e-12, value[1:-1], np.nan))
        key.set_visible(alpha > largest)
        return f"The {loss} loss is {'' if alpha <= largest else 'not '}{alpha:g}-exp-concave."

    return Picture(
        figure,
        "Left: a loss against the forecast. Right: the exponential of minus alpha times that loss, "
        "with a thick band on any stretch where it fails to be concave.",
        update,
        [Slider("α", alpha, 0.1, 3, 0.1, digits=1), Choice("loss", loss, list(LOSSES))],
        [raw, wrong_way, curve, key],
    )


def _mixing_artists(axes: Axes, has_experts: bool) -> dict[str, Any]:
    """The same drawing serves the whole square and its magnified part."""
    line = lambda label, **line_style: axes.plot([], [], label=label, **line_style)[0]
    patch = lambda label, colour: axes.fill([0], [0], fc=colour, label=label)[0]
    expert_marker = "o" if has_experts else ""
    ring = {"marker": "o", "ms": 11, "mfc": "none", "mew": 2, "ls": ""}
    return {
        "region": patch("under the curve", style.PALE_GREEN),
        "curve": line("all forecasts", **style.SURROGATE),
        "dent": line("where it bends inwards", color=style.AMBER, lw=4),
        "chord": line("experts 0.05 and 0.95", marker=expert_marker, ms=5, **style.ZERO_ONE),
        "diamond": line("(A, B): mixed 4 to 1", marker="D", ms=6, ls="", color=style.RED),
        "enough": patch("no worse than (A, B)", style.PALE_BLUE),
        "average": line("their average forecast", marker="s", ms=5, ls="", color=style.BLUE),
        "ray": line("the ray", **style.GUIDE),
        "chosen": line("the forecast on the ray", color=style.PURPLE, **ring),
        "tangent": line("the tangent there", color=style.PURPLE, lw=1.2, ls="--"),
    }


@Shown
def mixability(eta: float = 1.75, loss: str = "square") -> Picture:
    """Each forecast as a point: its factor exp(-η · loss) under either outcome."""
    figure, (whole, near) = style.panels("Forecasts as points", "Magnified")
    whole.set(xlim=(-0.04, 1.05), ylim=(-0.04, 1.05), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    whole.set(xlabel="factor if the outcome is 0", ylabel="factor if the outcome is 1")
    whole.set_position((0.08, 0.17, 0.3, 0.72))
    near.set(xticks=[], yticks=[])
    near.set_position((0.395, 0.17, 0.3, 0.72))
    near.spines[:].set_visible(True)
    drawings = [_mixing_artists(axes, axes is whole) for axes in (whole, near)]
    # The dent has a key of its own, which shows only when there is a dent.
    always_drawn = [artist for name, artist in drawings[0].items() if name != "dent"]
    place: dict[str, Any] = {"bbox_to_anchor": (0.705, 0.25), "borderaxespad": 0, "borderpad": 0.2}
    figure.legend(handles=always_drawn, loc="lower left", **place)
    dent_key = figure.legend(handles=[drawings[0]["dent"]], loc="upper left", **place)
    experts = np.array([0.05, 0.95])
    weights = np.array([0.8, 0.2])

    def update(eta: float, loss: str) -> str:
        f, _, largest = LOSSES[loss]
        factors = lambda q: np.exp(-eta * np.c_[f(1 - q), f(q)])
        diamond = weights @ factors(experts)
        across, up = diamond
        q = np.interp(np.log(up / across), eta * (f(1 - Q) - f(Q)), Q)
        chosen = factors(q)
        average = factors(weights @ experts)
        along = factors(q + 1e-6) - chosen
        heading = np.arctan2(*np.diff(factors(Q[1:-1]).T)[::-1])
        lines = {
            "curve": factors(Q),
            "dent": np.where(np.diff(heading)[:, None] < -1e-9, factors(Q[2:-2]), np.nan),
            "chord": factors(experts),
            "diamond": diamond[None],
            "average": average,
            "ray": np.outer([0, 2], diamond),
            "chosen": chosen,
            "tangent": chosen + np.outer([-2, 2], along / np.linalg.norm(along)),
        }
        for drawing in drawings:
            for name, points in lines.items():
                drawing[name].set_data(*points.T)
            drawing["region"].set_xy([(0, 0), (1, 0), *factors(Q), (0, 1)])
            drawing["enough"].set_xy([(across, up), (2, up), (2, 2), (across, 2)])
        dent_key.set_visible(eta > largest)
        reach = max(0.03, 1.5 * abs(np.r_[chosen, average] - diamond).max())
        near.set(xlim=(across - reach, across + reach), ylim=(up - reach, up + reach))
        outcome = lambda point: "works" if (point >= diamond * (1 - 1e-4)).all() else "fails"
        shape = "is convex" if eta <= largest else "has a dent"
        return (
            f"The region {shape}, so the {loss} loss is {'' if eta <= largest else 'not '}"
            f"{eta:g}-mixable. For these two experts, their average {outcome(average)}, and the "
            f"forecast {q:.2f} on the ray {outcome(chosen)}."
        )

    return Picture(
        figure,
        "Left: a curve of all forecasts, and a chord between two experts. The loss is mixable when "
        "the region under the curve is convex. Right: the experts' mixture, magnified, with a "
        "ray from the origin through it, and the point where that ray meets the curve.",
        update,
        [Slider("η", eta, 0.25, 6, 0.25), Choice("loss", loss, list(LOSSES))],
        [*drawings[0].values(), near, dent_key],
    )


@Shown
def measured_rates(doublings: int = 3) -> Picture:
    """Measured regret for five learners on alternating outcomes, on logarithmic axes."""
    T = np.arange(1, 4001)
    figure, (convex, experts) = style.panels("Gradient descent", "Experts", height=3.9)
    flat = play_convex(OGD(lambda t: t**-0.5), Linear((-1.0) ** T))
    curved = play_convex(OGD(lambda t: 1 / t), Quadratic((-1.0) ** T))
    convex.plot(T[1::2], flat.regret[1::2], label="linear losses", **style.PLAIN)
    convex.plot(T[1::2], curved.regret[1::2], label="strongly convex losses", **style.REPAIRED)
    line_styles = {
        "absolute loss": style.PLAIN,
        "square, weighted average": style.REPAIRED,
        "square, aggregating": style.ZERO_ONE,
    }
    lines = style.empty_lines(experts, line_styles)
    for axes in (convex, experts):
        axes.plot(T, 2 * np.sqrt(T), label="slope ½", **style.GUIDE)
        axes.set(xscale="log", yscale="log", xlim=(4, 4000), ylim=(0.03, 3000), xlabel="round T")
        axes.set_xticks([10, 100, 1000], ["10", "100", "1,000"])
        axes.set_yticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
        axes.legend(loc="upper left", borderaxespad=0.1)
    convex.set_ylabel("regret")

    def update(doublings: float) -> str:
        N = 2 ** int(doublings) + 1
        advice = np.tile(np.linspace(0, 1, N), (len(T), 1))
        outcomes = T % 2
        tuned = Doubling(lambda n: ExponentialWeights(np.sqrt(8 * np.log(N) / n)))
        runs = [play_experts(tuned, abs(advice - outcomes[:, None]))]
        runs += [
            play_forecasts(who, advice, outcomes) for who in (WeightedAverage(), Aggregating())
        ]
        for line, run in zip(lines, runs, strict=True):
            line.set_data(T[3::2], run.regret[3::2])
        return (
            f"With {N} experts, the weighted average ends at {runs[1].regret[-1]:.2f} (bound "
            f"{2 * np.log(N):.2f}) and aggregating at {runs[2].regret[-1]:.2f} (bound {np.log(N) / 2:.2f})."
        )

    return Picture(
        figure,
        "Regret on logarithmic axes. With linear losses it climbs with slope one half. With strongly "
        "convex losses it bends over, and with experts under the square loss it becomes level.",
        update,
        [Slider("n (for 2ⁿ + 1 experts)", doublings, 1, 6, 1, digits=0, costly=True)],
        lines,
    )


FIGURES = [Still("rates", measured_rates.draw)]
