import numpy as np
import pytest

import gapviz as gv


def test_numbers_in_01(says):
    fair_bits = [
        gv.lucky_constant.draw().update(T).split("regret is ")[1][:4] for T in (10, 100, 400)
    ]
    says(
        f"{fair_bits[0]} for ten, and {fair_bits[1]} for a hundred",
        f"then by about {float(fair_bits[2]):.0f}",
    )
    says(
        f"Its regret is ${gv.play_bits(lambda past: past[-1] if len(past) else 0, [0] * 4 + [1] * 4).regret[-1]:g}$"
    )
    lean = lambda k: lambda past: np.clip(0.5 + k * (2 * past.sum() - len(past)) / 2, 0, 1)
    regret = lambda k, adversary: gv.play_bits(lean(k), adversary).regret[-1]
    assert regret(0.4, "sees the probabilities") > regret(0.1, "sees the probabilities")
    assert regret(0.1, "sees the probabilities") == pytest.approx(100 / 40)
    patient = gv.play_bits(lean(0.1), [1] * 10 + [0, 1] * 45).regret
    assert patient[-1] > float(fair_bits[1])
    assert patient[9] > patient[-1] / 2  # it is slow to believe the ten ones
    says("the regret is $T/40$", "just score 2.5 against Bo")
    assert regret(0.01, "fixed in advance") > regret(0.1, "fixed in advance")
