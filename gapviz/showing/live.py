"""Show a picture in a notebook: controls and a live frame, then a still for when no kernel runs."""

import base64
import functools
import html
from collections.abc import Callable
from typing import Any, ParamSpec, Protocol, cast

from IPython.core.getipython import get_ipython
from IPython.display import display

from .headless import is_skipped
from .live_view import SENTENCE_STYLE, LiveView, as_text
from .picture import Moves, Picture
from .style import applied

P = ParamSpec("P")

WHEN_KERNEL_IS_GONE = """<style>
.jp-OutputArea-child:not(:has(.live-frame)):has(+ * + * .still-sentence) {display: none}
</style>"""

# One cell alone would fail on a page that was just opened, for nothing is imported yet.
HOW_TO_RUN = "Choose Run ▸ Run All Cells"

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


def _still_note(picture: Picture) -> str:
    settings = []
    for control in picture.controls:
        if not isinstance(control, Moves):
            value = control.value if isinstance(control.value, str) else f"{control.value:.4g}"
            settings.append(f"{control.label} = {value}")
    with_settings = f", with {'; '.join(settings)}" if settings else ""
    if any(isinstance(control, Moves) for control in picture.controls):
        return f"One game{with_settings}. {HOW_TO_RUN} to play your own."
    return f"A still picture{with_settings}. {HOW_TO_RUN} to get the controls."


def show(picture: Picture) -> None:
    """Display the picture, live if it has controls."""
    sentence = picture.start()
    frame, still = picture.frame_and_still()
    width, height = picture.page_size
    caption = as_text(sentence)
    if picture.controls:
        box = LiveView(picture, at_start=(frame, sentence)).box
        _replace_last_run(box)
        view = {**box._repr_mimebundle_(), "text/plain": f"{HOW_TO_RUN} to get the controls."}
        display(view, raw=True)
        caption += f" <i>({html.escape(_still_note(picture))})</i>"
    metadata = {"image/png": {"width": width, "height": height, "alt": picture.alt}}
    png = base64.b64encode(still).decode()
    display({"image/png": png, "text/plain": picture.alt}, metadata=metadata, raw=True)
    if caption:
        marker = f'{WHEN_KERNEL_IS_GONE}<p class="still-sentence"' if picture.controls else "<p"
        paragraph = f'{marker} style="{SENTENCE_STYLE}">{caption}</p>'
        display({"text/html": paragraph, "text/plain": sentence}, raw=True)


class PictureFunction(Protocol[P]):
    # Attributes and not methods: only then does Jedi show a reader the picture's own parameters.
    __call__: Callable[P, Any]
    draw: Callable[P, Picture]


def Shown(build: Callable[P, Picture]) -> PictureFunction[P]:
    """Decorates a function that builds a Picture: a call shows it, and `.draw` returns it."""

    def draw(*args: P.args, **kwargs: P.kwargs) -> Picture:
        if kwargs.get("ax") is None:
            with applied():
                return build(*args, **kwargs)
        picture = build(*args, **kwargs)  # the reader's own axes keep the reader's own style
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
