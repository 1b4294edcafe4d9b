import gapviz as gv

from .measuring import numbers_in, sentence


def test_the_search_in_03(says):
    found = gv.worst_case(gv.FTL(), 12)
    finer = gv.play_convex(gv.FTL(), gv.Linear([-0.01, *found.slopes[1:]])).regret[-1]
    assert (found.slopes == gv.zigzag(12)).all()
    says(f"*at least* {found.regret:g}", f"gives {finer:g}")


def test_the_first_attempts_in_03(says):
    regret = lambda moves: numbers_in(sentence(gv.hurt_the_leader, moves))[-1]
    steady = regret(("gradient +1",) * 12)
    alternating = regret(("gradient +1", "gradient −1") * 6)
    says(
        f"to learn that, and the regret is {steady:g}.",
        f"alternate, and the regret is {alternating:g}.",
        f"gave a regret of {alternating:g} in twelve rounds",
    )


def test_the_cone_s_key_lists_the_part_outside_only_when_there_is_one():
    picture = gv.lipschitz_cone.draw()
    entry = picture.figure.axes[0].get_legend().get_texts()[-1]
    assert "inside" in picture.update(1, 0.5) and not entry.get_visible()
    assert "leaves" in picture.update(0.6, 0.5) and entry.get_visible()


def test_the_key_of_the_chord_names_every_line():
    graph = gv.chords.draw().figure.axes[1]
    assert len(graph.get_legend().get_texts()) == len(graph.lines)
