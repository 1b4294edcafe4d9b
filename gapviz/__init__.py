"""The package behind the gapviz course in online learning."""

from .designing import Design
from .exercises.grading import grade
from .learning.absolute_loss import Absolute
from .learning.bits import play_bits
from .learning.classification import classify
from .learning.classifiers import Banditron, Gaptron, Perceptron, SoftmaxDecoding
from .learning.convex_game import play_convex
from .learning.convex_learners import FTL, FTRL, OGD, Doubling
from .learning.convex_losses import Linear, Quadratic
from .learning.expert_games import play_bandit, play_experts, play_forecasts, play_hypotheses
from .learning.experts import (
    Aggregating,
    Consistent,
    Exp3,
    ExponentialWeights,
    Greedy,
    Halving,
    WeightedAverage,
)
from .learning.margins import margin_curves
from .learning.rate_search import largest_eta
from .learning.streams import (
    arc_centres,
    digits,
    right_angles,
    synthetic_documents,
    three_arcs,
    zigzag,
)
from .learning.surrogates import Hinge, Logistic, SmoothHinge
from .proving.claims import check
from .proving.setting import Setting
from .showing.advice import be_the_adversary, fading_weights, find_the_threshold
from .showing.arcs import arcs_race, constant_regret, proof_ledger
from .showing.band import feasible_band
from .showing.bandits import (
    bandit_arcs,
    explore_or_pay,
    greedy_gets_stuck,
    importance_weights,
    pull_the_arms,
)
from .showing.convexity import chords, lipschitz_cone, obtuse_angle, tangent_below
from .showing.descent import fit_a_line, lazy_and_greedy, tight_bound
from .showing.experiments import banditron_experiment, league_table, promise_on_digits, who_wins
from .showing.gap import gap_explorer
from .showing.guessing import guess_bits, lucky_constant, three_adversaries
from .showing.hinges import hinge_gap, smooth_hinge_gap
from .showing.leaders import (
    doubling_restarts,
    hurt_the_leader,
    leader_on_a_spring,
    running_mean,
    tune_the_rate,
)
from .showing.logistic import logistic_base, pinsker, simplex_gap
from .showing.losses import perceptron_spiral, perceptron_steps, staircase_and_bowl, three_losses
from .showing.rates import exp_concavity, measured_rates, mixability
from .showing.source import show_source

__all__ = [
    "Absolute",
    "Aggregating",
    "Banditron",
    "Consistent",
    "Design",
    "Doubling",
    "Exp3",
    "ExponentialWeights",
    "FTL",
    "FTRL",
    "Gaptron",
    "Greedy",
    "Halving",
    "Hinge",
    "Linear",
    "Logistic",
    "OGD",
    "Perceptron",
    "Quadratic",
    "Setting",
    "SmoothHinge",
    "SoftmaxDecoding",
    "WeightedAverage",
    "arc_centres",
    "arcs_race",
    "bandit_arcs",
    "banditron_experiment",
    "be_the_adversary",
    "check",
    "chords",
    "classify",
    "constant_regret",
    "digits",
    "doubling_restarts",
    "exp_concavity",
    "explore_or_pay",
    "fading_weights",
    "feasible_band",
    "find_the_threshold",
    "fit_a_line",
    "gap_explorer",
    "grade",
    "greedy_gets_stuck",
    "guess_bits",
    "hinge_gap",
    "hurt_the_leader",
    "importance_weights",
    "largest_eta",
    "lazy_and_greedy",
    "leader_on_a_spring",
    "league_table",
    "lipschitz_cone",
    "logistic_base",
    "lucky_constant",
    "margin_curves",
    "measured_rates",
    "mixability",
    "obtuse_angle",
    "perceptron_spiral",
    "perceptron_steps",
    "pinsker",
    "play_bandit",
    "play_bits",
    "play_convex",
    "play_experts",
    "play_forecasts",
    "play_hypotheses",
    "promise_on_digits",
    "proof_ledger",
    "pull_the_arms",
    "right_angles",
    "running_mean",
    "show_source",
    "simplex_gap",
    "smooth_hinge_gap",
    "staircase_and_bowl",
    "synthetic_documents",
    "tangent_below",
    "three_adversaries",
    "three_arcs",
    "three_losses",
    "tight_bound",
    "tune_the_rate",
    "who_wins",
    "zigzag",
]
