"""Pictures that are kept as files, for papers and slides. A chapter lists its own in FIGURES."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from .. import chapters
from . import style
from .picture import Picture


@dataclass(frozen=True)
class Still:
    """A PNG and a PDF. A `long` one takes minutes, and is written only when asked for."""

    name: str
    draw: Callable[[], Picture]
    long: bool = False

    def files(self) -> dict[str, bytes]:
        picture = self.draw()
        picture.start()
        pdf = io.BytesIO()
        with style.applied():
            notes = {"CreationDate": None, "Subject": picture.alt}
            picture.figure.savefig(pdf, format="pdf", metadata=notes)
        return {f"{self.name}.png": picture.still(), f"{self.name}.pdf": pdf.getvalue()}


@dataclass(frozen=True)
class Animation:
    """A GIF, for pages that have no sliders. A pose is the controls' values, and its milliseconds."""

    name: str
    draw: Callable[[], Picture]
    poses: Sequence[tuple[Sequence[Any], int]]
    long: bool = False

    def files(self) -> dict[str, bytes]:
        picture = self.draw()
        frames = []
        for values, _ in self.poses:
            picture.update(*values)
            frames.append(Image.open(io.BytesIO(picture.still())))
        waits = [milliseconds for _, milliseconds in self.poses]
        gif = io.BytesIO()
        frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=waits, loop=0)
        return {f"{self.name}.gif": gif.getvalue()}


def figures(long: bool = False) -> list[Still | Animation]:
    listed = (getattr(module, "FIGURES", []) for module in chapters.modules("pictures"))
    return [figure for chapter in listed for figure in chapter if figure.long == long]


def write_figures(folder: Path, long: bool = False) -> list[Path]:
    written = []
    for figure in figures(long):
        for name, content in figure.files().items():
            (folder / name).write_bytes(content)
            written.append(folder / name)
    return written
