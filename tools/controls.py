"""Every picture of the course, and the ends of its controls: for the tests and the benchmark."""

import gapviz
from gapviz.showing.live import Shown
from gapviz.showing.picture import Control, Moves, Picture, Slider

PICTURES = [name for name in gapviz.__all__ if isinstance(getattr(gapviz, name), Shown)]
# For the pictures that need arguments, or that have no controls and are slow without.
ARGUMENTS = {
    "three_adversaries": lambda: [lambda past: 0.5],
    "feasible_band": lambda: [gapviz.Design("max(1 - m, 0)**2", "max(0, 1 - 2*m_star)")],
    "league_table": lambda: gapviz.three_arcs(50),
    "bandit_arcs": lambda: [0.04, 10_000],  # as in its chapter
    "banditron_experiment": lambda: [300],
}


def draw(name: str) -> Picture:
    return getattr(gapviz, name).draw(*ARGUMENTS.get(name, tuple)())


def ends(control: Control) -> tuple:
    """A slider's least and greatest value, a menu's first and last, or no moves and a whole game."""
    if isinstance(control, Slider):
        return control.low, control.high
    if isinstance(control, Moves):
        moves = ()
        while not control.over(moves):
            moves += (control.buttons[len(moves) % 2],)
        return (), moves
    return control.options[0], control.options[-1]
