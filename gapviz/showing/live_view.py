"""The widgets of one picture, and what happens when a control moves."""

import asyncio
import base64
import html
import re
import threading
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets

from .controls import MoveButtons, control_widget, view_button
from .picture import Moves, Picture, View
from .style import DENSITY, STILL_DENSITY

# The outputs after the widget are the stills and their sentences. Either they or it are shown.
WHILE_LIVE = """<style>
.jp-OutputArea-child:has(.live-frame) ~ :has(.still-sentence),
.jp-OutputArea-child:has(.live-frame) ~ :has(+ * .still-sentence) {display: none !important}
.live-controls {--jp-widgets-font-size: 15px; column-gap: 24px}
.live-views button {border-radius: 1em}
.live-controls .widget-readout {min-width: 3.6em}
.live-controls .widget-slider .noUi-handle {background: currentColor; border: none}
.live-picture::before, .live-picture > :not(.live-controls)::before {display: none}
.live-controls.jupyter-widgets-disconnected > * {display: none}
.live-controls.jupyter-widgets-disconnected::before {
  content: "⚠ The kernel has stopped or restarted. To get the controls back, choose Run ▸ Run All Cells.";
  font: 16px var(--jp-content-font-family); padding: 6px 0; position: static; color: var(--jp-content-font-color1)
}
</style>"""
SENTENCE_STYLE = "font-size: 16px; line-height: 1.35; margin: 4px 0 0; max-width: 820px"
SECONDS_TO_REST = 0.12

Values = tuple[Any, ...]


def as_text(words: str) -> str:
    """For a page. MathJax would typeset the class $0-$10, unless each sign has a tag of its own."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(words))


def _tidied(value: Any) -> Any:
    """A slider's arithmetic can turn 0.15 into 0.15000000000000002."""
    return round(value, 10) if isinstance(value, float) else value


def _image_tag(picture: Picture, frame: bytes) -> str:
    # A stated size keeps the page from jumping while the next frame is decoded. A slide ignores
    # that and scales the image's own size, so every frame gives the sharp one's as its own.
    width, height = picture.page_size
    style = (
        f"display: block; max-width: 100%; height: auto; aspect-ratio: {width} / {height}; "
        f"contain: size; contain-intrinsic-size: {DENSITY * width}px {DENSITY * height}px"
    )
    jpeg = base64.b64encode(frame).decode()
    return (
        f'<img alt="{html.escape(picture.alt)}" width="{width}" height="{height}" '
        f'decoding="sync" style="{style}" src="data:image/jpeg;base64,{jpeg}">'
    )


class LiveView:
    """While a slider moves, frames have a quarter of the pixels. At rest the picture is sharp."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.controls = [control_widget(control) for control in picture.controls]
        self._games = [control for control in self.controls if isinstance(control, MoveButtons)]
        self.frame = widgets.HTML(layout={"margin": "0"})
        self.views = [view_button(view, self._go_to) for view in picture.views]
        row = widgets.HBox(self.controls, layout={"flex_flow": "row wrap", "max_width": "820px"})
        if self.views:
            views = widgets.HBox(self.views, layout={"flex_flow": "row wrap", "width": "100%"})
            row.children = [views.add_class("live-views"), *self.controls]
        row.add_class("live-controls")
        self.box = widgets.VBox([row, self.frame, widgets.HTML(WHILE_LIVE)])
        self.box.add_class("live-picture")
        self._jpeg = b""
        self._drawn = lru_cache(maxsize=4)(self._draw)
        self._resting: asyncio.TimerHandle | None = None
        self._lock = threading.Lock()
        self._is_changing_view = False
        self._show(STILL_DENSITY)  # so that it shares its background with the stills
        for place, control in enumerate(self.controls):
            control.observe(partial(self._moved, place), "value")
        for control in row.children:
            # Skip IPython's after-cell hooks. When widget messages arrive on a thread of their
            # own, those hooks close the pyplot figure that a running cell is still drawing.
            for part in getattr(control, "children", [control]):
                part.comm.handle_msg = part._handle_msg

    @property
    def _values(self) -> Values:
        seeds = [buttons.seed for buttons in self._games if buttons.seed is not None]
        return (*(_tidied(control.value) for control in self.controls), *seeds)

    def _go_to(self, view: View) -> None:
        self._is_changing_view = True
        for control, value in zip(self.controls, view.values, strict=True):
            if isinstance(control, MoveButtons):
                control.replay(value)
            else:
                control.value = value
        self._is_changing_view = False
        self._show(DENSITY)

    def _moved(self, place: int, _change: object) -> None:
        if self._resting:
            self._resting.cancel()
        if self._is_changing_view:
            return
        for buttons in self._games:
            if buttons is not self.controls[place]:
                buttons.new_game()  # other rules would rewrite the rounds that were played
        if getattr(self.controls[place], "continuous_update", False):
            with suppress(RuntimeError):  # outside a kernel there is no loop, and so no later
                loop = asyncio.get_running_loop()
                self._show(density=1)
                self._resting = loop.call_later(SECONDS_TO_REST, self._rest, place)
                return
        self._show(DENSITY)

    def _rest(self, place: int) -> None:
        """Show the sharp picture. Then draw the slider's next notch on each side, to have it ready."""
        self._show(DENSITY)
        slider = self.controls[place]
        values = list(self._values)
        for step in (slider.step, -slider.step):
            values[place] = _tidied(slider.value + step)
            if slider.min <= values[place] <= slider.max:
                with self._lock, suppress(Exception):  # the error shows if the slider goes there
                    self._drawn(tuple(values), 1)

    def _show(self, density: float) -> None:
        with self._lock:
            try:
                self._jpeg, sentence = self._drawn(self._values, density)
                role = "status"
            except Exception as error:
                sentence = f"⚠ The picture could not be redrawn. {type(error).__name__}: {error}"
                role = "alert"
            self._display(sentence, role)
            for button, view in zip(self.views, self.picture.views, strict=True):
                is_shown = self._values == tuple(map(_tidied, view.values))
                button.icon = "circle" if is_shown else "circle-o"

    def _display(self, sentence: str, role: str) -> None:
        self.frame.value = (
            f'<div class="live-frame">{_image_tag(self.picture, self._jpeg)}<p role="{role}" '
            f'style="{SENTENCE_STYLE}; min-height: 2.7em">{as_text(sentence)}</p></div>'
        )

    def _draw(self, values: Values, density: float) -> tuple[bytes, str]:
        sentence = self.picture.update(*values)
        for control, value in zip(self.picture.controls, values, strict=False):
            if isinstance(control, Moves) and control.over(value):
                sentence += " The game is over: press undo or reset."
        return self.picture.frame(density), sentence
