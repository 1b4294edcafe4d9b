"""Ten times the rounds should cost ten times the time. Then the search for the worst case."""

from collections.abc import Callable
from functools import partial
from timeit import repeat

import numpy as np

import gapviz as gv


def noise(T: int) -> np.ndarray:
    return np.random.default_rng(0).random((T, 5))


GAMES: dict[str, Callable[[int], object]] = {
    "FTL, quadratic": lambda T: gv.play_convex(gv.FTL(), gv.Quadratic(noise(T))).regret,
    "FTRL, linear": lambda T: gv.play_convex(gv.FTRL(0.1), gv.Linear(noise(T))).regret,
    "OGD, linear": lambda T: gv.play_convex(gv.OGD(0.1), gv.Linear(noise(T))).regret,
    "exponential weights": lambda T: gv.play_experts(gv.ExponentialWeights(), noise(T)).regret,
    "Exp3": lambda T: gv.play_bandit(gv.Exp3(), noise(T)).regret,
    "Gaptron": lambda T: gv.classify(gv.Gaptron(), *gv.three_arcs(T)),
    "Gaptron, 100 bandit runs": lambda T: gv.classify(
        gv.Gaptron(), *gv.three_arcs(T), "bandit", runs=100
    ),
}


def best_of_three(call: Callable[[], object]) -> float:
    return min(repeat(call, number=1, repeat=3))


def main() -> None:
    for name, play in GAMES.items():
        short = best_of_three(partial(play, 10**4))
        long = best_of_three(partial(play, 10**5))
        print(
            f"{name}: {short:.2f} s for 10⁴ rounds, {long:.2f} s for 10⁵, ratio {long / short:.1f}"
        )
    for T in 12, 25, 100, 1000:
        seconds = best_of_three(partial(gv.worst_case, gv.OGD(T**-0.5), T))
        print(f"worst_case for OGD: {seconds:.2f} s for {T} rounds")


if __name__ == "__main__":
    main()
