import math
import re

import numpy as np
import pytest

import gapviz as gv
from gapviz.learning.losses.surrogates import smooth_hinge
from gapviz.learning.margins import gap_failure
from tools.notebooks import CHAPTERS, START, read

TOUR = {cell.id: cell for cell in read(CHAPTERS[0]).cells}


@pytest.fixture
def expected_mistakes():
    variables = {"np": np}
    exec(TOUR["tour-learner"].source, variables)
    return variables["expected_mistakes"]


def test_the_tour_s_learner_is_gaptron_with_two_classes(expected_mistakes):
    rng = np.random.default_rng(1)
    xs = rng.normal(size=(300, 3))
    xs /= np.linalg.norm(xs, axis=1, keepdims=True)
    ys = np.sign(xs[:, 0] + rng.normal(0, 0.4, 300))
    run = gv.classify(gv.Gaptron("smooth_hinge"), xs, ys)
    assert expected_mistakes(xs, ys, True) == pytest.approx(run.expected_mistakes.sum())


@pytest.mark.parametrize("T", [1, 4, 9, 400])
def test_the_regrets_on_the_ties(expected_mistakes, T):
    comparator = T * smooth_hinge(np.array(1 / np.sqrt(T)))
    for eta in 0.01, 0.25, 3:
        firm = expected_mistakes(np.eye(T), -np.ones(T), False, eta)
        assert firm - comparator == pytest.approx(2 * np.sqrt(T) - 1)
    assert expected_mistakes(np.eye(T), -np.ones(T), True) - comparator < 2


def test_numbers_in_00(says):
    says(f"at most {math.floor(math.log2(10**6))} mistakes", "guessing *adds* mistakes")
    loss = 900 * smooth_hinge(np.array(1 / 30))
    says(f"which here is {loss:.0f}.", f"$450-{loss:.0f}$")
    ties, circle = re.findall(r"(\d+) without guessing, (\d+)", TOUR["tour-race"].outputs[0].text)
    assert int(ties[0]) == 2 * int(ties[1]) and int(circle[0]) < int(circle[1])
    assert not gap_failure(0.25, 1, 2).stretches() and gap_failure(0.2501, 1, 2).stretches()


def test_the_start_page_is_one_page_and_leads_to_the_tour():
    cells = (cell for cell in read(START).cells if "solution" not in cell.metadata.get("tags", []))
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert len(re.findall(r"[A-Za-z]{2,}", text)) < 1000
    assert re.search(r"\]\((.*?)\)", text)[1] == CHAPTERS[0].name
