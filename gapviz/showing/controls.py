"""The widgets behind a picture's controls. Each has a `value` to observe."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as widgets
import traitlets

from .picture import Choice, Control, Moves, View


class MoveButtons(widgets.HBox):  # type: ignore[misc]
    """One button per move, with undo and reset. `value` is the moves so far."""

    value = traitlets.Tuple()

    def __init__(self, game: Moves) -> None:
        self.game = game
        actions: dict[str, Callable[[], None]] = {m: partial(self.play, m) for m in game.buttons}
        actions |= {"undo": lambda: self.go_to(self.value[:-1]), "reset": self.new_game}
        buttons = [widgets.Button(description=name, layout={"width": "auto"}) for name in actions]
        for button in buttons:
            button.button_style = "primary" if button.description in game.buttons else ""
            button.on_click(lambda pressed: actions[pressed.description]())
        super().__init__(buttons, layout={"flex_flow": "row wrap"})
        self.new_game()

    def new_game(self) -> None:
        # Not from a generator that a notebook may have seeded.
        self.seed = secrets.randbits(32) if self.game.random else None
        self.go_to(())

    def replay(self, moves: tuple[str, ...]) -> None:
        """With the same luck as in the still."""
        self.seed = None
        self.go_to(moves)

    def play(self, move: str) -> None:
        if not self.game.over(self.value):  # a quick click can arrive after the last round
            self.go_to((*self.value, move))

    def go_to(self, moves: tuple[str, ...]) -> None:
        for button in self.children:
            button.disabled = self.game.over(moves) if button.button_style else not moves
        self.value = moves


def view_button(view: View, go_to: Callable[[View], None]) -> Any:
    button = widgets.Button(description=view.label, layout={"width": "auto"})
    button.on_click(lambda _: go_to(view))
    return button


def control_widget(control: Control) -> Any:
    if isinstance(control, Moves):
        return MoveButtons(control)
    shared = {
        "description": control.label,
        "value": control.value,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 230px", "width": "auto", "max_width": "400px"},
    }
    if isinstance(control, Choice):
        return widgets.Dropdown(options=control.options, **shared | {"layout": {"width": "auto"}})
    return widgets.FloatSlider(
        min=control.low,
        max=control.high,
        step=control.step,
        readout_format=f".{control.digits}f",
        continuous_update=not control.costly,
        **shared,
    )
