import gapviz as gv


def test_the_search_in_03(says):
    found = gv.worst_case(gv.FTL(), 12)
    finer = gv.play_convex(gv.FTL(), gv.Linear([-0.01, *found.slopes[1:]])).regret[-1]
    assert (found.slopes == gv.zigzag(12)).all()
    says(f"*at least* {found.regret:g}", f"gives {finer:g}")
