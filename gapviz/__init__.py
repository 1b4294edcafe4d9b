"""The package behind the gapviz course in online learning. Each name is loaded on first use."""

from importlib import import_module
from typing import Any

from . import chapters
from .showing import headless

_LIBRARY = {
    "design": "Design",
    "exercises.grading": "add_exercise grade",
    "learning.losses.absolute": "Absolute",
    "learning.losses.custom": "Convex",
    "learning.games.bits": "play_bits",
    "learning.games.classification": "classify",
    "learning.learners.classifiers": "AdaptiveGaptron Banditron Gaptron Perceptron SoftmaxDecoding",
    "learning.games.convex": "play_convex",
    "learning.learners.convex": "AdaGrad Doubling EG FTL FTRL OGD OptimisticOGD",
    "learning.losses.convex": "Linear Quadratic",
    "learning.games.experts": "play_bandit play_experts play_forecasts play_hypotheses",
    "learning.learners.experts": "Aggregating Consistent Exp3 ExponentialWeights Greedy Halving WeightedAverage",
    "learning.learners.littlestone": "StandardOptimal littlestone_dimension",
    "learning.margins": "margin_curves",
    "learning.search.rate_search": "largest_eta",
    "learning.data.streams": "arc_centres digits right_angles synthetic_documents three_arcs zigzag",
    "learning.losses.surrogates": "Hinge Logistic SmoothHinge",
    "learning.search.worst_case": "worst_case",
    "proofs": "Setting check",
    "showing.attack": "attack",
    "showing.compare": "compare",
    "showing.feasible_band": "feasible_band",
    "showing.league_table": "league_table",
    "showing.source": "show_source",
    "showing.three_adversaries": "three_adversaries",
}


def _find_homes() -> dict[str, str]:
    """Each public name, and the module that defines it."""
    homes = {name: module for module, names in _LIBRARY.items() for name in names.split()}
    for name, module in chapters.pictures():
        if homes.setdefault(name, module) != module:
            raise ImportError(f"Both {homes[name]} and {module} define {name}. Rename one.")
    return homes


_HOMES = _find_homes()
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gapviz' has no attribute {name!r}")
    module = f"{__name__}.{_HOMES[name]}"
    if headless.is_skipped(module):
        return headless.no_picture
    return getattr(import_module(module), name)


def __dir__() -> list[str]:
    return __all__
