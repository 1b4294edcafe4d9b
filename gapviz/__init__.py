"""The package behind the gapviz course in online learning."""

from .exercises.grading import grade
from .learning.classification import classify
from .learning.classifiers import Gaptron, Perceptron
from .learning.margins import margin_curves
from .learning.streams import arc_centres, digits, right_angles, three_arcs
from .learning.surrogates import Hinge, Logistic, SmoothHinge
from .proving.claims import check
from .proving.setting import Setting
from .showing.arcs import arcs_race, constant_regret, proof_ledger
from .showing.gap import gap_explorer
from .showing.hinges import hinge_gap, smooth_hinge_gap
from .showing.logistic import logistic_base, pinsker, simplex_gap
from .showing.losses import perceptron_spiral, perceptron_steps, staircase_and_bowl, three_losses
from .showing.source import show_source

__all__ = [
    "Gaptron",
    "Hinge",
    "Logistic",
    "Perceptron",
    "Setting",
    "SmoothHinge",
    "arc_centres",
    "arcs_race",
    "check",
    "classify",
    "constant_regret",
    "digits",
    "gap_explorer",
    "grade",
    "hinge_gap",
    "logistic_base",
    "margin_curves",
    "perceptron_spiral",
    "perceptron_steps",
    "pinsker",
    "proof_ledger",
    "right_angles",
    "show_source",
    "simplex_gap",
    "smooth_hinge_gap",
    "staircase_and_bowl",
    "three_arcs",
    "three_losses",
]
