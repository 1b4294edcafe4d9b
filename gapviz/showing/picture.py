"""A picture is a figure that is built once, some controls, and a function that updates it."""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text

from ..learning.errors import InputError
from ..learning.games.validation import number_in
from . import style
from .encoding import jpeg, palette_png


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
            raise InputError(
                f"{self.label} must be one of {list(self.options)}, not {self.value!r}."
            )


@dataclass(frozen=True)
class Moves:
    """Buttons for a game. Its value is the moves so far: a telling game for the still, none when live.

    A live game that is `random` gives `update` one more argument, last: a seed that is new in
    each game. The still uses that argument's default.
    """

    buttons: Sequence[str]
    value: tuple[str, ...]
    over: Callable[[tuple[str, ...]], bool]
    random: bool = False
    label: ClassVar[str] = "moves"

    def __post_init__(self) -> None:
        if not isinstance(self.value, list | tuple):
            raise InputError(f"The moves must be a list, such as {list(self.buttons)}.")
        object.__setattr__(self, "value", tuple(self.value))
        for count, move in enumerate(self.value):
            if move not in self.buttons:
                raise InputError(f"A move must be one of {list(self.buttons)}, not {move!r}.")
            if self.over(self.value[:count]):
                raise InputError(f"This game is over after {style.counted(count, 'move')}.")


Control = Slider | Choice | Moves


class View(NamedTuple):
    """With a kernel it is a button, and without one a still. It has a value for each control."""

    label: str
    values: tuple[Any, ...]


class Layers(NamedTuple):
    """The pixels that never change, at one density."""

    renderer: RendererAgg
    background: Any
    on_top: list[Any]
    notes: dict[tuple[Any, ...], tuple[int, int, Any]]  # left, bottom, pixels


def _paste(note: Text, layers: Layers) -> None:
    renderer = layers.renderer
    state = (note, note.get_text(), note.get_position())
    if state not in layers.notes:
        sheet = RendererAgg(renderer.width, renderer.height, renderer.dpi)
        note.draw(sheet)
        box = note.get_window_extent(sheet).padded(3)  # ink may reach past the letters' boxes
        left, bottom, right, top = (max(0, int(edge)) for edge in box.extents)
        pixels = np.asarray(sheet.buffer_rgba())[::-1][bottom:top, left:right].copy()
        layers.notes[state] = (left, bottom, pixels)
    renderer.draw_image(renderer.new_gc(), *layers.notes[state])


@dataclass
class Picture:
    """`update` takes one value per control, changes the `moving` artists and returns a sentence.

    An axes whose limits or ticks change is listed as moving itself. `on_top` are opaque boxes that
    never change. Their pixels are pasted back, for text is slow to draw. So are those of `notes`,
    the moving texts that change in nothing but their words and their place.
    """

    figure: Figure
    alt: str
    update: Callable[..., str] = lambda: ""
    controls: Sequence[Control] = ()
    moving: Sequence[Artist] = ()
    on_top: Sequence[Artist] = ()
    numbers: Any = None  # what a call of the picture returns
    views: Sequence[View] = ()
    notes: Sequence[Text] = ()
    _layers: dict[float, Layers] = field(default_factory=dict, init=False, repr=False)

    @property
    def canvas(self) -> FigureCanvasAgg:
        return cast(FigureCanvasAgg, self.figure.canvas)

    @property
    def page_size(self) -> tuple[int, int]:
        """Width and height, in the pixels of a web page."""
        width, height = self.figure.get_size_inches() * style.PAGE_DPI
        return round(width), round(height)

    def start(self) -> str:
        """Put the picture in its starting state, and return its sentence."""
        return self.update(*(control.value for control in self.controls))

    def frame(self, density: float = style.DENSITY) -> bytes:
        """The current state as a JPEG."""
        return jpeg(self._draw(density), quality=90 if density > 1 else 70)

    def still(self, density: float = style.DENSITY) -> bytes:
        """The current state as a palette PNG that lists its own text, and where that stands."""
        renderer = self._draw(density)
        with style.applied():
            notes = {"Description": self.alt, "Lettering": json.dumps(self._lettering())}
        return palette_png(renderer, notes)

    def _draw(self, density: float) -> RendererAgg:
        """Only the moving artists are drawn again."""
        self.figure.dpi = style.PAGE_DPI * density
        if density not in self._layers:
            self._layers[density] = self._draw_layers()
        layers = self._layers[density]
        renderer = layers.renderer
        renderer.restore_region(layers.background)
        for artist in sorted(self.moving, key=Artist.get_zorder):
            if artist in self.notes and artist.get_visible():
                _paste(cast(Text, artist), layers)
                continue
            # Only an axes reads Matplotlib's settings while it draws, to make its ticks.
            with style.applied() if isinstance(artist, Axes) else nullcontext():
                artist.draw(renderer)
        for box in layers.on_top:
            renderer.restore_region(box)
        return renderer

    def _draw_all_but(self, artists: Sequence[Artist]) -> RendererAgg:
        hidden = [artist for artist in artists if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        self.canvas.draw()
        for artist in hidden:
            artist.set_visible(True)
        return self.canvas.get_renderer()

    def _draw_layers(self) -> Layers:
        with style.applied():
            renderer = self._draw_all_but(self.moving)
        boxes = [artist.get_window_extent(renderer) for artist in self.on_top]
        background, *on_top = map(renderer.copy_from_bbox, [self.figure.bbox, *boxes])
        return Layers(renderer, background, on_top, notes={})

    def _lettering(self) -> list[tuple[str, list[int]]]:
        """Lets a stored picture be compared with a fresh one, whatever the font rendering."""
        words = [(t.get_text(), t) for t in self.figure.findobj(Text) if t.get_visible()]
        keys = [("key", legend) for legend in self.figure.findobj(Legend)]
        return [
            (text, [round(edge) for edge in artist.get_window_extent().extents])
            for text, artist in [*words, *keys]
            if text
        ]
