"""A picture is a figure that is built once, some controls, and a function that updates it."""

import io
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from PIL import Image, PngImagePlugin

from ..learning.errors import BadInput
from ..learning.validation import number_in


@dataclass(frozen=True)
class Slider:
    """A number that the reader moves. A costly one acts on release, not during the drag."""

    label: str
    value: float
    low: float
    high: float
    step: float
    digits: int = 2
    costly: bool = False

    def __post_init__(self) -> None:
        number_in(self.label, self.value, self.low, self.high)


@dataclass(frozen=True)
class Choice:
    """One of a few named options."""

    label: str
    value: str
    options: Sequence[str]

    def __post_init__(self) -> None:
        if self.value not in self.options:
            raise BadInput(f"{self.label} must be one of {list(self.options)}, not {self.value!r}.")


@dataclass(frozen=True)
class Moves:
    """Buttons for a game. Its value is the moves so far: a telling game for the still, none when live."""

    buttons: Sequence[str]
    value: tuple[str, ...]
    over: Callable[[tuple[str, ...]], bool]


Control = Slider | Choice | Moves


@dataclass
class Picture:
    """`update` takes one value per control, changes the `moving` artists and returns a sentence.

    An axes whose limits or ticks change is listed as moving itself. `on_top` are opaque boxes that
    never change. Their pixels are pasted back, for text is slow to draw.
    """

    figure: Figure
    alt: str
    update: Callable[..., str] = lambda: ""
    controls: Sequence[Control] = ()
    moving: Sequence[Artist] = ()
    on_top: Sequence[Artist] = ()

    @property
    def canvas(self) -> FigureCanvasAgg:
        return cast(FigureCanvasAgg, self.figure.canvas)

    def start(self) -> str:
        """Put the picture in its starting state, and return its sentence."""
        return self.update(*(control.value for control in self.controls))

    @cached_property
    def _fixed(self) -> list[Any]:
        """The pixels of the background, and then of each box on top."""
        visible = [artist for artist in self.moving if artist.get_visible()]
        for artist in visible:
            artist.set_visible(False)
        self.canvas.draw()
        for artist in visible:
            artist.set_visible(True)
        boxes = [self.figure.bbox, *(artist.get_window_extent() for artist in self.on_top)]
        return [self.canvas.copy_from_bbox(box) for box in boxes]

    def frame(self) -> bytes:
        """The current state as a JPEG. Only the moving artists are drawn again."""
        background, *on_top = self._fixed
        self.canvas.restore_region(background)
        for artist in sorted(self.moving, key=Artist.get_zorder):
            self.figure.draw_artist(artist)
        for box in on_top:
            self.canvas.restore_region(box)
        size = self.canvas.get_width_height()
        pixels = self.canvas.buffer_rgba()
        encoded = io.BytesIO()
        Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1).save(
            encoded, "JPEG", quality=90
        )
        return encoded.getvalue()

    def still(self) -> bytes:
        """The current state as a palette PNG that lists its own text, and where that stands."""
        self.canvas.draw()
        image = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        notes = PngImagePlugin.PngInfo()
        notes.add_text("Description", self.alt)
        notes.add_text("Lettering", json.dumps(self._lettering()))
        encoded = io.BytesIO()
        image.quantize(256, Image.Quantize.MAXCOVERAGE).save(encoded, "PNG", pnginfo=notes)
        return encoded.getvalue()

    def _lettering(self) -> list[tuple[str, list[int]]]:
        """Lets a stored picture be compared with a fresh one, whatever the font rendering."""
        words = [(t.get_text(), t) for t in self.figure.findobj(Text) if t.get_visible()]
        keys = [("key", legend) for legend in self.figure.findobj(Legend)]
        return [
            (text, [round(edge) for edge in artist.get_window_extent().extents])
            for text, artist in [*words, *keys]
            if text
        ]
