"""The checks of chapter 2."""

from ...exercises.checks import Check, agrees, at_most, by_definition, flaw, proves, same
from ...learning.arrays import softmax
from ...learning.expert_games import play_hypotheses
from ...learning.experts import Halving

CHECKS: dict[str, Check] = {
    "2.1": agrees(
        lambda losses, eta: softmax(-eta * losses.sum(0)),
        ([[1, 0]], 1),
        ([[1, 0, 0.5], [1, 0.2, 0]], 0.5),
        ([[1, 1], [1, 1], [0.5, 1]], 1000),
    ),
    "2.2": agrees(
        lambda advice, labels: play_hypotheses(Halving(), advice, labels).losses.sum(),
        ([[1, 1, 0, 0], [1, 1, 1, 0]], [0, 0]),
        ([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 1, 1, 1]], [0, 0, 1]),
        ([[0, 0, 1], [1, 0, 0], [0, 0, 1]], [1, 0, 1]),
    ),
    "2.3": proves("ln(N)/eta + eta*T/8 <= epsilon*T"),
    "2.4": flaw(
        lambda V, k: V / 2 <= k < V and V % 1 == k % 1 == 0,
        "whole numbers with V/2 ≤ k < V",
        by_definition,
        lambda V, k: at_most(V - V / 2, V - k),
        lambda V, k: same(V - V / 2, V / 2),
    ),
}
