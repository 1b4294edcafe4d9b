from pathlib import Path

import pytest
from matplotlib import rc_context

from gapviz import gap_explorer
from gapviz.cli import main
from gapviz.showing.figures import LONG_FIGURES
from tools.pictures import same_gif, same_pdf, same_png

STORED = Path(__file__).parents[1] / "figures"


@pytest.mark.parametrize("long", [False, pytest.param(True, marks=pytest.mark.long)])
def test_stored_figures_match_the_code(tmp_path, long):
    main(["figures", str(tmp_path / "new"), *["--long"] * long])
    fresh = {file.name: file.read_bytes() for file in (tmp_path / "new").iterdir()}
    stored = {f.name: f.read_bytes() for f in STORED.iterdir() if (f.stem in LONG_FIGURES) == long}
    assert fresh.keys() == stored.keys()
    for png in (name for name in fresh if name.endswith(".png")):
        pdf = png.replace(".png", ".pdf")
        assert same_png(stored[png], fresh[png]), f"{png} is stale: run make figures"
        assert same_pdf(stored[pdf], fresh[pdf], fresh[png]), f"{pdf} is stale: run make figures"
    if not long:
        assert same_gif(stored["explorer.gif"], fresh["explorer.gif"], fresh["surrogate-gap.png"])


def still(change=lambda figure: None, **settings):
    picture = gap_explorer.draw(**settings)
    picture.start()
    change(picture.figure)
    return picture.still()


@pytest.mark.parametrize(
    "fonts",
    [{"text.hinting": "none"}, {"text.hinting": "force_autohint"}, {"text.antialiased": False}],
)
def test_other_font_rendering_is_not_staleness(fonts):
    with rc_context(fonts):
        elsewhere = still()
    assert same_png(elsewhere, still())


def test_a_small_change_of_curve_colour_or_word_is_staleness():
    assert not same_png(still(power=2.1), still())
    assert not same_png(still(lambda figure: figure.axes[1].lines[0].set_color("teal")), still())
    assert not same_png(still(lambda figure: figure.axes[0].set_xlabel("margin x")), still())
