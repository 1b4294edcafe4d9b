import numpy as np
import pytest

import gapviz as gv

STREAM = gv.three_arcs(30)


@pytest.mark.parametrize(
    "call",
    [
        *(
            lambda make=make: make(10**10)
            for make in (gv.three_arcs, gv.zigzag, gv.right_angles, gv.synthetic_documents)
        ),
        lambda: gv.banditron_experiment(T=10**10),
        lambda: gv.three_adversaries(lambda past: 0, T=10**10),
        lambda: gv.Linear(lambda t, w: w, T=10**10, d=1),
        lambda: gv.Linear(lambda t, w: w, T=10**6, d=10**6),
        lambda: gv.Convex(min, max, [1, 2], d=10**10),
        lambda: gv.Linear(range(10**10)),
        lambda: gv.play_experts(gv.ExponentialWeights(), lambda t, P: P, T=10**10, N=2),
        lambda: gv.league_table(*STREAM, passes=10**7),
        lambda: gv.league_table(*STREAM, seeds=10**9),
        lambda: gv.compare(gv.FTL(), lambda learner, seed: np.zeros(1), seeds=10**10),
        lambda: gv.classify(gv.Gaptron(), *STREAM, classes=range(1000), runs=50_000),
        lambda: gv.classify(gv.Gaptron(), *STREAM, classes=range(10**10)),
    ],
)
def test_what_would_fill_the_memory_is_refused(call):
    with pytest.raises(ValueError, match="and the limit is"):
        call()
