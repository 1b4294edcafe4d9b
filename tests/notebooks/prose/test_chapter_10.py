import gapviz as gv


def test_numbers_in_10(says):
    says(
        r"disappears at $\beta=\frac13$",
        r"below $\beta=\frac29$",
        r"$\beta=\frac14$ allows $\eta=\frac14$",
    )
    hinge = gv.hinge_gap.draw().update
    assert "case 2" in hinge(21 / 60, 2 / 9, 3) and "No gap" in hinge(1 / 3, 2 / 9, 3)
    assert "case 3" in hinge(13 / 60, 2 / 9, 3) and "No gap" in hinge(14 / 60, 2 / 9, 3)
    assert "No gap" in hinge(1 / 4, 1 / 4, 3) and "turns positive" in hinge(1 / 4, 46 / 180, 3)
