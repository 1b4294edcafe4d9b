import base64
import re
from pathlib import Path

import numpy as np
import pytest

import gapviz as gv
from gapviz.learning.learners.classifiers import Sizes
from tools.notebooks import CHAPTERS, read
from tools.pictures import lettering

from .measuring import mistakes, numbers

LONG_FIGURE = Path(__file__).parents[3] / "figures/banditron.png"


def test_the_best_gamma_halves_in_12(says):
    costs = numbers(gv.explore_or_pay)
    *_, short_gamma, short_bound = costs(0.15, 5)
    *_, long_gamma, long_bound = costs(0.07, 20)
    says(f"from {short_gamma} in (a) to {long_gamma} in (b), and so does the bound")
    assert short_bound == pytest.approx(2 * long_bound, abs=0.001)


def test_the_key_names_every_mark_of_the_two_costs():
    figure = gv.explore_or_pay.draw().figure
    assert len(figure.legends[0].get_texts()) == len(figure.axes[0].lines)


def test_numbers_in_12(says):
    race = gv.bandit_arcs.draw(T=10_000).update
    error_rates = lambda gamma: [float(rate) for rate in re.findall(r"([\d.]+)%", race(gamma))]
    banditron, theorem, tuned = error_rates(0.06)
    assert tuned < min(error_rates(gamma)[2] for gamma in (0.05, 0.07))
    assert "your" not in race(0.06)
    says(
        f"Gaptron ends near {theorem:.0f}%, against {banditron:.0f}%",
        "$\\gamma=0.06$ is the best",
        "gains only one percentage point",
    )
    says(f"would end near {mistakes(gv.Gaptron(), gv.three_arcs(10_000)).mean():.0%}")
    assert round(theorem - tuned, 1) == 1
    noisy = gv.synthetic_documents(5000)
    banditron = gv.classify(gv.Banditron(0.006), *noisy, "bandit", runs=3).mistakes.mean()
    # The stored picture, which test_chapters.py ties to the code.
    (cell,) = (
        cell for cell in read(CHAPTERS[12]).cells if "gv.banditron_experiment" in cell.source
    )
    key = str(lettering(base64.b64decode(cell.outputs[0].data["image/png"])))
    rates = lambda name: [float(n) for n in re.findall(rf"{name} ([\d.]+)%", key)]
    assert np.less(rates("tuned"), rates("Banditron")).tolist() == [True, False]
    assert 100 * banditron == pytest.approx(rates("tuned")[0], abs=1)
    run = gv.classify(gv.Gaptron(), *noisy, "bandit")
    says(
        f"X^2\\approx{run.features.sum(1).max()}$",
        f"about {4 * 9 * 400 / 0.05**2 / 1e6:.0f} million",
    )
    assert run.learner.gamma == 1 and run.expected_mistakes == pytest.approx(8 / 9)
    says(f"is about ${run.learner.best_gamma(Sizes(10**6, 9, 400, 53**0.5, bandit=True)):.1f}$")
    # test_figures.py ties this figure to the code.
    key = "\n".join(text for text, _ in lettering(LONG_FIGURE.read_bytes()))
    for name in "Perceptron", "Banditron", "Gaptron, theorem", "Gaptron, tuned":
        noisy, clean = re.findall(rf"{name} ([\d.]+%)(?: \(paper: (.*)\))?", key)
        says(f"| {name} | {' | '.join([*noisy, *clean])} |".replace("  ", " "))
