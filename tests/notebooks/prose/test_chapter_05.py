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


def test_the_views_in_05(says):
    says("In (a), the greedy learner turns at the first push back", "Three rounds are enough")
    pushes = gv.lazy_and_greedy.draw()

    def learners_after(*moves):
        pushes.update(("push →",) * 8 + moves)
        lazy, greedy = pushes.figure.axes[0].lines[1:3]
        return lazy.get_xydata()[-1], greedy.get_xydata()[-1]

    assert np.allclose(learners_after("push ←"), [(1, 0), (0.6, 0)])
    assert np.allclose(learners_after(*["push ←"] * 3)[0], (1, 0))
    lazy, greedy = learners_after("push ↑", "push ↑")
    assert 0 < lazy[1] < greedy[1] / 2
    schedule = gv.OGD(lambda t: t**-0.5)
    assert gv.worst_case(schedule, 3).regret > np.sqrt(3)
    assert gv.play_convex(schedule, gv.Linear([1, -1] * 25)).regret[-1] < np.sqrt(50)


def test_the_fitted_line_stays_on_the_chart_at_the_largest_rate():
    picture = gv.fit_a_line.draw()
    data = picture.figure.axes[0]
    low, high = data.get_ylim()
    for t in range(1, 100):
        picture.update(t, 0.4)
        assert all(low < end < high for end in data.lines[-1].get_ydata()), t
