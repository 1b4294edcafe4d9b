"""Views: the settings of a picture, or the played games, that a text goes on to discuss."""

from collections.abc import Mapping
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from ..learning.errors import InputError
from .picture import Control, Picture, View

MOST_VIEWS = 8


def with_views(picture: Picture, views: Mapping[str, Mapping[str, Any]]) -> Picture:
    """Each view names some controls by their labels. The others stay as the call has set them."""
    if not picture.controls:
        raise InputError("This picture has no controls, so it can have no views.")
    if not (isinstance(views, Mapping) and all(isinstance(v, Mapping) for v in views.values())):
        raise InputError('Give each view a name and its settings: views={"fast": {"η": 0.3}}.')
    if not 1 <= len(views) <= MOST_VIEWS:
        raise InputError(f"A picture can have 1 to {MOST_VIEWS} views, not {len(views)}.")
    settings = [_controls_at(picture, changes) for changes in views.values()]
    lettered = [f"({letter}) {name}" for letter, name in zip(ascii_lowercase, views, strict=False)]
    labels = lettered if len(views) > 1 else map(str, views)
    picture.controls = settings[0]
    picture.views = [
        View(label, tuple(control.value for control in controls))
        for label, controls in zip(labels, settings, strict=True)
    ]
    return picture


def _controls_at(picture: Picture, changes: Mapping[str, Any]) -> list[Control]:
    """A control checks its own value."""
    labels = [control.label for control in picture.controls]
    for label in changes:
        if label not in labels:
            raise InputError(f"This picture has no control {label!r}. A view can set {labels}.")
    return [
        replace(control, value=changes.get(control.label, control.value))
        for control in picture.controls
    ]
