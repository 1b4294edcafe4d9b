import numpy as np

import gapviz as gv


def test_numbers_in_06(says):
    says("exp-concave up to $\\alpha=1$", "Only past $\\eta=2$", "At $\\eta=1.75$")
    bends = gv.exp_concavity.draw().update
    for loss, last in {"log": 1, "square": 0.5}.items():
        assert " not " not in bends(last, loss) and " not " in bends(last + 0.1, loss)
    mixes = gv.mixability.draw().update
    assert "average fails" in mixes(1.75, "square") and "average works" in mixes(0.5, "square")
    assert all(mixes(eta / 4, "square").endswith("ray works.") for eta in range(1, 9))
    assert mixes(3, "square").endswith("ray fails.") and mixes(1.25, "log").endswith("ray fails.")
    advice = np.array([[0.05] * 4 + [0.95]])
    (forecast,) = gv.play_forecasts(gv.Aggregating(), advice, [0]).predictions
    assert f"forecast {forecast:.2f} on the ray" in mixes(2, "square")
