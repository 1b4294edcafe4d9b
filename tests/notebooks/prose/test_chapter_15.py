import gapviz as gv

from .measuring import numbers


def test_numbers_in_15(says):
    game = gv.guess_the_animal.draw().update
    assert game(("a trunk?",), "Halving").endswith("Mistakes: 1. Animals left: 1.")
    assert "Mistakes: 3." in game(("in water?", "a shell?", "legs?"), "Halving")
    assert game(("in water?",), "SOA").startswith("Round 1. SOA said yes")
    tree = numbers(gv.mistake_tree)
    assert [tree(family, 16)[:2] for family in ("thresholds", "singletons", "pairs")] == [
        [16, 4],
        [16, 1],
        [120, 2],
    ]
    families = numbers(gv.large_families)
    assert all(families(k) == [2**k, k, 2, 2] for k in range(2, 9))
    band = numbers(gv.closer_and_closer)
    assert band(4)[2] - band(8)[2] == 4
    assert all(band(k)[2] >= 20 - k and band(k)[-1] <= k / 2 for k in range(2, 13))
    assert (
        "broken"
        in gv.your_soa.draw(type("H", (gv.Halving,), {"__init__": lambda *_: None})).start()
    )
    says("120 pairs", "Only four.")
