"""The pictures that are kept as files, for papers and slides."""

from collections.abc import Callable
from pathlib import Path

from matplotlib import rc_context

from .animation import moving_explorer
from .arcs import arcs_race, constant_regret
from .bandits import bandit_arcs
from .experiments import banditron_experiment, promise_on_digits
from .gap import gap_explorer
from .hinges import hinge_gap
from .leaders import tune_the_rate
from .logistic import simplex_gap
from .losses import perceptron_spiral
from .picture import Picture
from .rates import measured_rates
from .style import RC

FIGURES: dict[str, Callable[[], Picture]] = {
    "surrogate-gap": gap_explorer.draw,
    "three-arcs": arcs_race.draw,
    "constant-regret": constant_regret.draw,
    "leader-against-regularized": tune_the_rate.draw,
    "rates": measured_rates.draw,
    "perceptron-spiral": perceptron_spiral.draw,
    "logistic-gap": simplex_gap.draw,
    "hinge-gap": hinge_gap.draw,
    "bandit-arcs": bandit_arcs.draw,
    "digits": promise_on_digits.draw,
}
# These take minutes, so they have a command of their own.
LONG_FIGURES: dict[str, Callable[[], Picture]] = {
    "banditron": lambda: banditron_experiment.draw(10**6)
}


def write_figures(folder: Path, long: bool = False) -> list[Path]:
    """Write each figure into the folder as PNG and PDF."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, draw in (LONG_FIGURES if long else FIGURES).items():
        picture, png, pdf = draw(), folder / f"{name}.png", folder / f"{name}.pdf"
        picture.start()
        png.write_bytes(picture.still())
        with rc_context(RC):
            picture.figure.savefig(pdf, metadata={"CreationDate": None, "Subject": picture.alt})
        written += [png, pdf]
    if not long:
        written.append(folder / "explorer.gif")
        written[-1].write_bytes(moving_explorer())
    return written
