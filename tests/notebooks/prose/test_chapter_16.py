import numpy as np

import gapviz as gv
from gapviz.chapters.c16_mirror_descent.pictures import against_the_size
from tools.controls import sweep

from .measuring import numbers, numbers_in


def test_numbers_in_16(says):
    weights = numbers(gv.two_geometries)
    assert weights(("A loses",) * 2)[0] == 0 < weights(("A loses",))[0]
    all_have_lost = weights(("A loses",) * 6 + ("B loses", "C loses") * 6)
    assert all_have_lost[0] > 0.95 and all_have_lost[3:] == [0.33] * 3
    mirror = numbers(gv.through_the_mirror)
    assert mirror(0.5, 0.8)[1] == mirror(0.9, 0.8)[1] and mirror(0.5, 0.8)[2] > mirror(0.9, 0.8)[2]
    divergence = numbers(gv.above_the_tangent)
    assert all(len(set(divergence("squared norm", 0.1, u / 20))) == 1 for u in range(1, 20))
    final = lambda game, factor: against_the_size(f"{game} entry is ±1", factor)[0][-1, :, -1]
    assert min(final("every", 2.0**k)[0] for k in range(-3, 4)) > 100
    assert final("one", 8)[1] < min(final("one", 2.0**k)[0] for k in range(-3, 4))
    found = gv.worst_case(gv.EG(0.34), T=25, N=4).regret
    says(
        "is {:.2f} in (b), but {:.2f} in (c)".format(*divergence("negative entropy", 0.1, 0.6)),
        f"it moves by {mirror(0.5, 0.8)[1]} in both",
        "{:.0f} against {:.0f}".format(*final("every", 1)),
        "a regret of {:.0f} against {:.1f}".format(*final("one", 1)),
        f"within {1 - found / (np.log(4) / 0.34 + 0.34 * 25 / 2):.0%} of the bound",
        f"about ${np.sqrt(2 * np.log(4) / 25):.2f}$",
        f"${np.sqrt(2 * np.log(2e6)):.1f}$ and $1000$",
    )


def test_16_says_why_whenever_the_two_divergences_are_equal():
    picture = gv.above_the_tangent.draw()
    for setting in sweep(picture, most=1000):
        said = picture.update(*setting)
        one_way, other_way = numbers_in(said)
        assert (one_way == other_way) == ("equal" in said), setting
