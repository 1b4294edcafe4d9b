import ast
from types import SimpleNamespace

import pytest

from gapcourse.cli import main
from gapviz import gap_explorer
from gapviz.showing import figures, style
from tools import long_figures
from tools.long_figures import FIGURES
from tools.pictures import same_gif, same_pdf, same_png


@pytest.mark.long
@pytest.mark.parametrize("figure", figures.figures(), ids=lambda figure: figure.name)
def test_a_stored_figure_matches_the_code(figure):
    fresh = list(figure.files().values())
    stored = lambda suffix: (FIGURES / f"{figure.name}.{suffix}").read_bytes()
    if isinstance(figure, figures.Animation):
        picture = figure.draw()
        picture.update(*max(figure.poses, key=lambda pose: len(str(pose[0])))[0])
        assert same_gif(stored("gif"), fresh[0], picture.still()), "run make figures"
    else:
        png, pdf = fresh
        assert same_png(stored("png"), png), "run make figures"
        assert same_pdf(stored("pdf"), pdf, png), "run make figures"


def test_no_stored_figure_is_left_over():
    listed = [*figures.figures(), *figures.figures(long=True)]
    assert {file.stem for file in FIGURES.iterdir()} == {figure.name for figure in listed}


@pytest.mark.parametrize("options, name", [([], "quick"), (["--long"], "slow")])
def test_the_command_writes_the_quick_figures_or_the_long_ones(
    tmp_path, monkeypatch, options, name
):
    stills = [
        figures.Still("quick", gap_explorer.draw),
        figures.Still("slow", gap_explorer.draw, long=True),
    ]
    monkeypatch.setattr(figures.chapters, "modules", lambda part: [SimpleNamespace(FIGURES=stills)])
    main(["figures", str(tmp_path / "new"), *options])
    assert sorted(file.name for file in (tmp_path / "new").iterdir()) == [
        f"{name}.pdf",
        f"{name}.png",
    ]


def test_the_long_figures_were_drawn_from_today_s_inputs():
    assert long_figures.changed() == [], "run make figures"


def test_the_long_figures_inputs_are_the_code_that_draws_them_and_not_its_comments():
    names = {file.name for file in long_figures.files_that_run()}
    assert {"classifiers.py", "surrogates.py", "streams.py", "style.py", "experiment.py"} <= names
    assert "experts.py" not in names
    code = lambda source: long_figures.code_alone(ast.parse(source))
    assert (
        code('"""One."""\neta = 1  # why') == code('"""Two."""\neta = (1)') != code('""\neta = 2')
    )


def still(change=lambda figure: None, **settings):
    picture = gap_explorer.draw(**settings)
    picture.start()
    change(picture.figure)
    return picture.still()


@pytest.mark.parametrize(
    "fonts",
    [{"text.hinting": "none"}, {"text.hinting": "force_autohint"}, {"text.antialiased": False}],
)
def test_other_font_rendering_is_not_staleness(fonts, monkeypatch):
    here = still()
    monkeypatch.setattr(style, "RC", style.RC | fonts)
    assert same_png(still(), here)


def test_a_small_change_of_curve_colour_or_word_is_staleness():
    assert not same_png(still(power=2.1), still())
    assert not same_png(still(lambda figure: figure.axes[1].lines[0].set_color("teal")), still())
    assert not same_png(still(lambda figure: figure.axes[0].set_xlabel("margin x")), still())
