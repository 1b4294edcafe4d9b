from itertools import product

import pytest

import gapviz as gv
from gapviz.chapters.c15_littlestone.classes import QUESTIONS
from gapviz.chapters.c15_littlestone.pictures import _walk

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
    assert [20 - band(k)[2] for k in (4, 8)] == [2, 6]
    assert all(band(k)[2] >= 20 - k and band(k)[-1] <= k / 2 for k in range(2, 13))
    assert (
        "broken"
        in gv.your_soa.draw(type("H", (gv.Halving,), {"__init__": lambda *_: None})).start()
    )
    says("120 pairs", "Only four more: two fall outside in (a), and six in (b)")


def test_no_order_gets_three_mistakes_out_of_soa_in_15(says):
    says("No order gets more than two out of SOA")
    # A round without a mistake changes nothing, so three questions would be enough.
    assert max(len(_walk(moves, "SOA")[0]) for moves in product(QUESTIONS, repeat=3)) == 2


@pytest.mark.parametrize("picture", [gv.mistake_tree, gv.large_families, gv.closer_and_closer])
def test_each_slider_says_what_its_k_is(picture):
    assert len(picture.draw().controls[-1].label.split()) > 1
