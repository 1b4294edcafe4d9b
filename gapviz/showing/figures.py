"""The pictures that are kept as files, for papers and slides."""

from collections.abc import Callable
from pathlib import Path

from matplotlib import rc_context

from .arcs import arcs_race, constant_regret
from .gap import gap_explorer
from .picture import Picture
from .style import RC

FIGURES: dict[str, Callable[[], Picture]] = {
    "surrogate-gap": gap_explorer.draw,
    "three-arcs": arcs_race.draw,
    "constant-regret": constant_regret.draw,
}


def write_figures(folder: Path) -> list[Path]:
    """Write each figure into the folder as PNG and PDF."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for name, draw in FIGURES.items():
        picture, png, pdf = draw(), folder / f"{name}.png", folder / f"{name}.pdf"
        picture.start()
        png.write_bytes(picture.still())
        with rc_context(RC):
            picture.figure.savefig(pdf, metadata={"CreationDate": None, "Subject": picture.alt})
        written += [png, pdf]
    return written
