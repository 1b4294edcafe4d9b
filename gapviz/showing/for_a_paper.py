"""What `ax=` and `labels=` do to the finished K = 2 picture."""

from collections.abc import Mapping
from typing import Any

from matplotlib.patches import Patch

from ..learning.errors import InputError
from . import style
from .loss_against_margin import CLOSED, EXCESS, LEGEND, OPAQUE, MarginPicture

NAMES = ["surrogate", "plain", "randomized", "zero_one", "excess", "gap"]
SMALL_LEGEND: dict[str, Any] = LEGEND | {
    "fontsize": "small",
    "handlelength": 1.4,
    "handletextpad": 0.4,
    "labelspacing": 0.2,
    "borderpad": 0.2,
    "borderaxespad": 0.15,
}


def for_a_paper(picture: MarginPicture, ax: Any, labels: Mapping[str, str] | None) -> MarginPicture:
    if ax is not None:
        _fit_a_column(picture)
    if labels:
        _rename(picture, labels)
    return picture


def _fit_a_column(picture: MarginPicture) -> None:
    """Thinner lines, and no notes. Smaller legends name the regions, if they are drawn."""
    costs = picture.costs
    band = picture.band
    picture.start()
    while picture.callouts:
        _, callout = picture.callouts.popitem()
        callout.text.remove()
        callout.line.remove()
    picture.moving = [*costs.moving, *band.moving]
    style.make_thinner([*costs.fixed, *picture.moving])
    if costs.excess.get_visible():
        costs.handles["excess"] = Patch(label="plain cost > loss", **EXCESS)
    if costs.strips.get_visible():
        costs.handles["gap"] = Patch(label="gap > 0", color=style.PALE_AMBER)
    if band.closed.get_visible():
        band.handles.append(Patch(label="no gap map works", **CLOSED))
    costs.legend = costs.axes.legend(handles=costs.handles.values(), **SMALL_LEGEND, **OPAQUE)
    band.axes.legend(handles=band.handles, **SMALL_LEGEND)
    picture.on_top = [costs.legend]


def _rename(picture: MarginPicture, labels: Mapping[str, str]) -> None:
    if unknown := labels.keys() - set(NAMES):
        raise InputError(f"labels= has no place for {min(unknown)!r}. Choose from {NAMES}.")
    costs = picture.costs
    for name, text in zip(costs.handles, costs.legend.get_texts(), strict=True):
        if name in labels:
            costs.handles[name].set_label(labels[name])  # for a reader's own call of ax.legend()
            text.set(text=labels[name], parse_math=True)
    for name in labels.keys() & picture.callouts.keys():
        picture.callouts[name].rename(labels[name])
