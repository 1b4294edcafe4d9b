import numpy as np

import gapviz as gv

from .measuring import sentence


def test_numbers_in_07(says):
    says(f"you should get ${gv.Hinge().ordinary_value(np.array([2, 0.5, 1]), 1):g}$")
    assert "predicted 1, which is right" in sentence(gv.perceptron_steps, 11)  # labels count from 1
    assert all("but the label" in sentence(gv.perceptron_steps, t) for t in (12, 13))
    assert sentence(gv.staircase_and_bowl, 6).startswith("Fewest mistakes of any threshold: 1.")
    assert sentence(gv.perceptron_spiral, 49).endswith("7.00 = √49.")
