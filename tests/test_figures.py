from pathlib import Path

import pytest
from matplotlib import rc_context

from gapviz import gap_explorer
from gapviz.cli import main
from tools.pictures import same_pdf, same_png

STORED = Path(__file__).parents[1] / "figures"


def test_stored_figures_match_the_code(tmp_path):
    main(["figures", str(tmp_path / "new")])
    fresh = {file.name: file.read_bytes() for file in (tmp_path / "new").iterdir()}
    stored = {file.name: file.read_bytes() for file in STORED.iterdir()}
    assert fresh.keys() == stored.keys()
    for png in (name for name in fresh if name.endswith(".png")):
        pdf = png.replace(".png", ".pdf")
        assert same_png(stored[png], fresh[png]), f"{png} is stale: run make figures"
        assert same_pdf(stored[pdf], fresh[pdf], fresh[png]), f"{pdf} is stale: run make figures"


def test_an_unwritable_folder_is_named(tmp_path, capsys):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit):
        main(["figures", str(tmp_path / "taken")])
    assert "cannot write to" in capsys.readouterr().err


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
