"""One learning round on the digits: gapviz beside River and Vowpal Wabbit, in one run."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
import vowpalwabbit
from river.linear_model import SoftmaxRegression

import gapviz as gv

PIXELS, LABELS = gv.digits()
# Each library gets its input in its own form, made before the clock starts.
DICTS = [dict(enumerate(row)) for row in PIXELS.tolist()]
LINES = ["| " + " ".join(f"{i}:{v:.6f}" for i, v in row.items() if v) for row in DICTS]
UNIFORM = np.random.default_rng(0).random(len(LABELS)).tolist()


def river() -> None:
    model = SoftmaxRegression()
    for x, y in zip(DICTS, LABELS.tolist(), strict=True):
        model.predict_one(x)
        model.learn_one(x, y)


def vowpal_wabbit() -> None:
    model = vowpalwabbit.Workspace("--cb_explore 10 --epsilon 0.1 --quiet")
    for line, y, uniform in zip(LINES, LABELS.tolist(), UNIFORM, strict=True):
        P = model.predict(line)
        guess = 0
        left = uniform
        while guess < 9 and (left := left - P[guess]) >= 0:
            guess += 1
        model.learn(f"{guess + 1}:{int(guess != y)}:{P[guess]} {line}")
    model.finish()


def microseconds(games: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Per round, as the best of seven. The games take turns, so that all meet the same load."""
    best = dict.fromkeys(games, float("inf"))
    for _ in range(7):
        for name, play in games.items():
            began = time.perf_counter()
            play()
            best[name] = min(best[name], (time.perf_counter() - began) * 1e6 / len(LABELS))
    return best


def main() -> None:
    games: dict[str, Callable[[], object]] = {"River": river, "Vowpal Wabbit": vowpal_wabbit}
    losses = ("logistic", "hinge", "smooth_hinge")
    for loss in losses:
        learner = gv.Gaptron(loss, gamma=0.1)
        games[loss] = partial(gv.classify, learner, PIXELS, LABELS)
        games[f"{loss} ×100"] = partial(gv.classify, learner, PIXELS, LABELS, "bandit", runs=100)
    took = microseconds(games)
    print(f"Per round: River {took['River']:.0f} µs, Vowpal Wabbit {took['Vowpal Wabbit']:.0f} µs")
    for loss in losses:
        one = took[loss]
        many = took[f"{loss} ×100"] / 100
        print(
            f"{loss}: one full-feedback run {one:.1f} µs, {took['River'] / one:.1f} times River; "
            f"100 bandit runs {many:.2f} µs each, {took['Vowpal Wabbit'] / many:.1f} times Vowpal Wabbit"
        )


if __name__ == "__main__":
    main()
