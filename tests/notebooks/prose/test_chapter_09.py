import numpy as np

import gapviz as gv

from .measuring import sentence


def test_numbers_in_09(says):
    says(
        f"theorem's rate is ${gv.Logistic().eta(3, 1):.3f}$",
        f"approx{np.log2(3):.2f}$",
        "past $\\eta=0.32$",
    )
    assert "No gap" in sentence(gv.simplex_gap, 0.32, "Gaptron's")
    assert "two rings" in sentence(gv.simplex_gap, 0.325, "Gaptron's")
    assert "two rings" in sentence(gv.simplex_gap, 0.005, "none")
