"""The package behind the gapviz course in online learning."""

from .learning.classification import classify
from .learning.classifiers import Gaptron, Perceptron
from .learning.margins import margin_curves
from .learning.streams import arc_centres, digits, right_angles, three_arcs
from .learning.surrogates import Hinge, Logistic, SmoothHinge
from .showing.arcs import arcs_race, constant_regret, proof_ledger
from .showing.gap import gap_explorer
from .showing.source import show_source

__all__ = [
    "Gaptron",
    "Hinge",
    "Logistic",
    "Perceptron",
    "SmoothHinge",
    "arc_centres",
    "arcs_race",
    "classify",
    "constant_regret",
    "digits",
    "gap_explorer",
    "margin_curves",
    "proof_ledger",
    "right_angles",
    "show_source",
    "three_arcs",
]
