import gapviz as gv
from gapviz.showing.headless import skip_pictures


def test_a_chapter_s_picture_is_skipped_however_it_was_imported(capsys):
    imported_before = gv.gap_explorer
    with skip_pictures():
        assert gv.gap_explorer(eta=-1) is None
        assert imported_before(eta=-1) is None
    assert capsys.readouterr().out == ""
    gv.gap_explorer()
    assert "The gap is at most zero" in capsys.readouterr().out


def test_compare_still_returns_its_numbers():
    def game(learner, seed):
        return gv.play_experts(learner, [[0, 1], [1, 0]])

    with skip_pictures():
        assert len(gv.compare({"mine": gv.ExponentialWeights(0.5)}, game, seeds=1)) == 2
