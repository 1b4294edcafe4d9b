"""Show a picture in a notebook: controls and a live frame, then stills for when no kernel runs."""

import base64
import functools
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, ParamSpec, Protocol, cast

from IPython.core.getipython import get_ipython
from IPython.display import display

from . import style
from .headless import is_skipped
from .live_view import SENTENCE_STYLE, LiveView, as_text
from .picture import Moves, Picture, View
from .views import with_views

P = ParamSpec("P")

WHEN_KERNEL_IS_GONE = """<style>
.jp-OutputArea-child:not(:has(.live-frame, .still-sentence)):has(+ * + * .still-sentence) {display: none}
</style>"""

# One cell alone would fail on a page that was just opened, for nothing is imported yet.
WITHOUT_WIDGETS = "Choose Run ▸ Run All Cells to get the controls."

# Cell id -> the request that last ran the cell, and the widgets that it opened.
_open_widgets: dict[str, tuple[str, list[Any]]] = {}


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


def _setting(label: str, value: Any) -> str:
    if isinstance(value, str):
        return f"{label}: {value}"
    return f"{label} = {style.rounded(value, 4)}"


def _caption(picture: Picture, view: View, sentence: str) -> str:
    """It must be true on paper too, so it says nothing about running the notebook."""
    settings = [
        _setting(control.label, value)
        for control, value in zip(picture.controls, view.values, strict=True)
        if not isinstance(control, Moves)
    ]
    parts = [f"<b>{as_text(view.label)}.</b>"] if view.label else []
    parts.append(as_text(sentence))
    if settings:
        parts.append(f"<i>[{as_text('; '.join(settings))}]</i>")
    return " ".join(parts)


def _views(picture: Picture) -> Sequence[View]:
    return picture.views or [View("", tuple(control.value for control in picture.controls))]


def _show_still(picture: Picture, view: View) -> None:
    sentence = picture.update(*view.values)
    width, height = picture.page_size
    metadata = {"image/png": {"width": width, "height": height, "alt": picture.alt}}
    png = base64.b64encode(picture.still(style.STILL_DENSITY)).decode()
    display({"image/png": png, "text/plain": picture.alt}, metadata=metadata, raw=True)
    if caption := _caption(picture, view, sentence):
        marker = f'{WHEN_KERNEL_IS_GONE}<p class="still-sentence"' if picture.controls else "<p"
        paragraph = f'{marker} style="{SENTENCE_STYLE}">{caption}</p>'
        display({"text/html": paragraph, "text/plain": sentence}, raw=True)


def show(picture: Picture) -> None:
    """Display the picture, live if it has controls, and then a still of each view."""
    if picture.controls:
        box = LiveView(picture).box
        _replace_last_run(box)
        display({**box._repr_mimebundle_(), "text/plain": WITHOUT_WIDGETS}, raw=True)
    for view in _views(picture):
        _show_still(picture, view)


class PictureFunction(Protocol[P]):
    # Attributes and not methods: only then does Jedi show a reader the picture's own parameters.
    __call__: Callable[P, Any]
    draw: Callable[P, Picture]


def Shown(build: Callable[P, Picture]) -> PictureFunction[P]:
    """Decorates a function that builds a Picture: a call shows it, and `.draw` returns it.

    Both also take `views`.
    """

    def draw(*args: P.args, **kwargs: P.kwargs) -> Picture:
        views: Any = kwargs.pop("views", None)
        has_own_axes = kwargs.get("ax") is not None  # and those keep the reader's own style
        with nullcontext() if has_own_axes else style.applied():
            picture = build(*args, **kwargs)
        if views is not None:
            picture = with_views(picture, views)
        if has_own_axes:
            picture.start()
        return picture

    @functools.wraps(build)
    def call(*args: P.args, **kwargs: P.kwargs) -> Any:
        if is_skipped(build.__module__):
            return None
        picture = draw(*args, **kwargs)
        if kwargs.get("ax") is None and get_ipython():
            show(picture)
        else:
            print(picture.start())
        return picture.numbers

    shown = cast(PictureFunction[P], call)
    shown.draw = draw
    return shown
