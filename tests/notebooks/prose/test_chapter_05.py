import numpy as np
import pytest

import gapviz as gv

from .measuring import sentence


def test_numbers_in_05(says):
    found = {k / 50: gv.worst_case(gv.OGD(k / 50), 25).regret for k in range(1, 51)}
    shares = [regret / (1 / (2 * eta) + 25 * eta / 2) for eta, regret in found.items()]
    assert min(found.values()) == pytest.approx(5) == found[0.2] and shares[0] < 0.8 < 0.96 < min(
        shares[1:]
    )
    schedule = gv.worst_case(gv.OGD(lambda t: t**-0.5), 50)
    assert round(schedule.regret / np.sqrt(50)) == 2
    assert schedule.run.points[1:40].min() > 0 and (schedule.slopes[40:] == 1).all()
    says(f"bound becomes {1 / 0.6 + 0.15 * 12:.2f}", "by a factor of two")
    says(
        f"regret of ${gv.play_convex(gv.OGD(0.1), gv.Linear(np.repeat([1, -1], 50))).regret[-1]:.1f}$"
    )
    assert "regret is 10.00" in sentence(gv.tight_bound, 10)
    says("the game ends before the weights arrive", "they arrive within ten rounds")
    slow, fast = (distances_to_the_star(eta) for eta in (0.02, 0.4))
    assert slow.min() > 0.25 > fast[:10].min() and fast[10:].max() > 0.5


def distances_to_the_star(eta):
    picture = gv.fit_a_line.draw()
    picture.update(99, eta)
    lines = picture.figure.axes[1].lines
    path, star = (next(line for line in lines if line.get_marker() == mark) for mark in "o*")
    return np.linalg.norm(path.get_xydata() - star.get_xydata(), axis=1)
