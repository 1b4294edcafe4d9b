"""What `ax=` and `labels=` do to the finished K = 2 picture."""

from collections.abc import Mapping
from typing import Any

from ..learning.errors import InputError
from . import style
from .loss_against_margin import LEGEND, OPAQUE, CostPanel, MarginPicture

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
        _rename(picture.costs, labels)
    return picture


def _fit_a_column(picture: MarginPicture) -> None:
    """Thinner lines, smaller legends that list only what is drawn, and no label for η."""
    costs = picture.costs
    band = picture.band
    picture.start()
    style.make_thinner([*costs.fixed, *picture.moving])
    handles = dict(costs.handles)
    if not costs.strips.get_visible():
        del handles["gap"]
    costs.legend = costs.axes.legend(handles=handles.values(), **SMALL_LEGEND, **OPAQUE)
    band.axes.legend(handles=band.handles, **SMALL_LEGEND)
    picture.on_top = [costs.legend]


def _rename(costs: CostPanel, labels: Mapping[str, str]) -> None:
    names = list(costs.handles)
    if unknown := labels.keys() - names:
        raise InputError(f"labels= has no place for {min(unknown)!r}. Choose from {names}.")
    # The last entry, "gap", may have been left out of the legend.
    for name, text in zip(names, costs.legend.get_texts(), strict=False):
        if name in labels:
            costs.handles[name].set_label(labels[name])  # for a reader's own call of ax.legend()
            text.set(text=labels[name], parse_math=True)
