"""Show a picture in a notebook: controls and a live frame, then a still for when no kernel runs."""

import base64
import functools
import html
import threading
from collections.abc import Callable
from typing import Any, Generic, ParamSpec

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from .controls import MoveButtons, control_widget
from .picture import Moves, Picture
from .style import DENSITY, applied

P = ParamSpec("P")

# The two outputs after the widget are the still and its sentence. Either they or it are shown.
WHILE_LIVE = """<style>
.jp-OutputArea-child:has(.live-frame) + .jp-OutputArea-child,
.jp-OutputArea-child:has(.live-frame) + * + .jp-OutputArea-child {display: none}
.live-controls {--jp-widgets-font-size: 15px; column-gap: 24px}
.live-controls .widget-readout {min-width: 3.6em}
</style>"""
WHEN_KERNEL_IS_GONE = """<style>
.jp-OutputArea-child:not(:has(.live-frame)):has(+ * + * .still-sentence) {display: none}
</style>"""
SENTENCE_STYLE = "font-size: 16px; line-height: 1.35; margin: 4px 0 0; max-width: 820px"

# Cell id -> the request that last ran the cell, and the widgets that it opened.
_open_widgets: dict[str, tuple[str, list[Any]]] = {}


class LiveView:
    """The widgets of one picture."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.controls = [control_widget(control) for control in picture.controls]
        self.frame = widgets.HTML(layout={"margin": "0"})
        row = widgets.HBox(self.controls, layout={"flex_flow": "row wrap", "max_width": "820px"})
        row.add_class("live-controls")
        self.box = widgets.VBox([row, self.frame, widgets.HTML(WHILE_LIVE)])
        self._image = ""
        self._lock = threading.Lock()
        self.redraw()
        for control in self.controls:
            control.observe(self.redraw, "value")
            # Skip IPython's after-cell hooks. When widget messages arrive on a thread of their
            # own, those hooks close the pyplot figure that a running cell is still drawing.
            for part in getattr(control, "children", [control]):
                part.comm.handle_msg = part._handle_msg

    def redraw(self, _change: object = None) -> None:
        with self._lock:
            # A browser's slider arithmetic can turn 0.15 into 0.15000000000000002.
            values = [
                round(c.value, 10) if isinstance(c.value, float) else c.value for c in self.controls
            ]
            try:
                sentence = self.picture.update(*values)
                if any(isinstance(c, MoveButtons) and c.game.over(c.value) for c in self.controls):
                    sentence += " The game is over: undo or reset to play on."
                self._image = self._image_tag()
                role = "status"
            except Exception as error:
                sentence = f"⚠ The picture could not be redrawn. {type(error).__name__}: {error}"
                role = "alert"
            self.frame.value = (
                f'<div class="live-frame">{self._image}<p role="{role}" '
                f'style="{SENTENCE_STYLE}; min-height: 2.7em">{html.escape(sentence)}</p></div>'
            )

    def _image_tag(self) -> str:
        # A stated size keeps the page from jumping while the next frame is decoded.
        width, height = (n // DENSITY for n in self.picture.canvas.get_width_height())
        return (
            f'<img alt="{html.escape(self.picture.alt)}" width="{width}" height="{height}" '
            'decoding="sync" style="display: block; max-width: 100%; height: auto" '
            f'src="data:image/jpeg;base64,{base64.b64encode(self.picture.frame()).decode()}">'
        )


def _close(widget: Any) -> None:
    for child in getattr(widget, "children", ()):
        _close(child)
    widget.unobserve_all()
    for part in (widget, widget.layout, getattr(widget, "style", None)):
        if part is not None:
            part.close()


def _replace_last_run(box: Any) -> None:
    """Close the widgets that an earlier run of this cell left behind."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        this_run = request["header"]["msg_id"]
        last_run, boxes = _open_widgets.get(cell, (this_run, []))
        while boxes and last_run != this_run:
            _close(boxes.pop())
        _open_widgets[cell] = (this_run, [*boxes, box])


def _still_note(picture: Picture) -> str:
    settings = ", ".join(
        f"{c.label} = {c.value if isinstance(c.value, str) else format(c.value, '.4g')}"
        for c in picture.controls
        if not isinstance(c, Moves)
    )
    if any(isinstance(control, Moves) for control in picture.controls):
        return f"One game{', with ' * bool(settings)}{settings}. Run the cell to play your own."
    return f"A still, at {settings}. Run the cell to move it."


def show(picture: Picture) -> None:
    """Display the picture, live if it has controls."""
    sentence = picture.start()
    still = base64.b64encode(picture.still()).decode()
    width, height = (n // DENSITY for n in picture.canvas.get_width_height())
    caption = html.escape(sentence)
    if picture.controls:
        box = LiveView(picture).box
        _replace_last_run(box)
        view = {**box._repr_mimebundle_(), "text/plain": "Run this cell to get the controls."}
        display(view, raw=True)
        caption += f" <i>({html.escape(_still_note(picture))})</i>"
    metadata = {"image/png": {"width": width, "height": height, "alt": picture.alt}}
    display({"image/png": still, "text/plain": picture.alt}, metadata=metadata, raw=True)
    if caption:
        marker = f'{WHEN_KERNEL_IS_GONE}<p class="still-sentence"' if picture.controls else "<p"
        paragraph = f'{marker} style="{SENTENCE_STYLE}">{caption}</p>'
        display({"text/html": paragraph, "text/plain": sentence}, raw=True)


class Shown(Generic[P]):
    """Decorates a function that builds a Picture: a call shows it, and `.draw` returns it."""

    def __init__(self, build: Callable[P, Picture]) -> None:
        functools.update_wrapper(self, build)
        self._build = build

    def draw(self, *args: P.args, **kwargs: P.kwargs) -> Picture:
        with applied():
            return self._build(*args, **kwargs)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        show(self.draw(*args, **kwargs))
