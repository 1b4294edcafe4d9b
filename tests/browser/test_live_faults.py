"""The ways in which live pictures are known to fail, each tried in a real JupyterLab."""

import io
import json
import shutil
import sys

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from gapcourse.folder import Digests
from tools.lab import jupyterlab

IMPORT = "import gapviz as gv"
EXPLORER = "gv.gap_explorer()"
FINE = "at most zero everywhere"
BROKEN = "The gap is positive"


def sentence(cell):
    return cell.locator(".live-frame p")


def press(cell, slider, key, times=1):
    for _ in range(times):
        cell.locator(".noUi-handle").nth(slider).press(key)


def test_each_slider_changes_the_sentence_and_all_fits_a_projector(lab):
    with lab.open(lab.write("two.ipynb", IMPORT, EXPLORER, "gv.gap_explorer(strength=0)")) as tab:
        tab.run(IMPORT)
        cell = tab.run(EXPLORER)
        other = tab.run("gap_explorer(strength=0)")
        untouched = other.locator(".live-frame").inner_html()
        for slider, key, back, steps in [
            (0, "ArrowRight", "ArrowLeft", 11),
            (1, "ArrowLeft", "ArrowRight", 11),
            (2, "ArrowLeft", "ArrowRight", 1),
        ]:
            press(cell, slider, key, steps)
            expect(sentence(cell)).to_contain_text(BROKEN)
            press(cell, slider, back)
            expect(sentence(cell)).to_contain_text(FINE)
            press(cell, slider, back, steps - 1)
        assert other.locator(".live-frame").inner_html() == untouched
        cell.evaluate("cell => cell.scrollIntoView()")
        expect(cell.locator(".live-controls")).to_be_in_viewport(ratio=1)
        expect(cell.locator(".live-frame")).to_be_in_viewport(ratio=1)


def test_a_view_is_a_button_while_the_kernel_lives_and_a_still_afterwards(lab):
    views = 'gv.gap_explorer(views={"Slow": {}, "Fast": {"η": 0.3}})\nprint("after")'
    with lab.open(lab.write("views.ipynb", IMPORT, views)) as tab:
        tab.run_all()
        cell = tab.cell("views")
        cell.get_by_role("button", name="(b) Fast").click()
        expect(sentence(cell)).to_contain_text(BROKEN)
        expect(cell.locator(".widget-readout").first).to_have_text("0.3000")
        expect(cell.locator("img:visible")).to_have_count(1)
        expect(cell.locator(".jp-RenderedText:visible")).to_have_text("after")
        tab.command("docmanager:save")
        tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        tab.reload()
        expect(cell.get_by_text("model not found")).to_be_hidden()
        expect(cell.locator(".jp-RenderedImage img:visible")).to_have_count(2)
        expect(cell.locator(".still-sentence:visible")).to_contain_text(["(a) Slow", "(b) Fast"])


def test_a_fast_drag_ends_on_the_last_value_and_nothing_jumps(lab):
    with lab.open(lab.write("drag.ipynb", IMPORT, "gv.gap_explorer(strength=0)")) as tab:
        tab.run_all()
        cell = tab.cell("gap_explorer")
        mouse = tab.page.mouse
        cell.locator(".noUi-handle").first.hover()
        track = cell.locator(".noUi-base").first.bounding_box()
        cell.evaluate("""cell => { window.heights = new Set();
            new ResizeObserver(() => heights.add(cell.offsetHeight)).observe(cell) }""")
        mouse.down()
        for share in (1, 0, 1, 0, 0.5):
            mouse.move(track["x"] + share * track["width"], track["y"], steps=40)
        mouse.up()
        expect(sentence(cell)).to_contain_text("−0.25 < z ≤ 0")
        expect(cell.locator(".live-frame img")).to_have_js_property("naturalWidth", 1640)
        tab.wait_for_kernel()
        assert "−0.25 < z ≤ 0" in sentence(cell).inner_text()
        assert tab.page.evaluate("heights.size") == 1


def test_an_error_shows_beside_the_picture(lab):
    fragile = """from gapviz.showing.live import show
picture = gv.gap_explorer.draw()
draw = picture.update
picture.update = lambda eta, *rest: 1 / 0 if eta == 0.1375 else draw(eta, *rest)
show(picture)"""
    with lab.open(lab.write("error.ipynb", IMPORT, fragile)) as tab:
        tab.run_all()
        cell = tab.cell("show(picture)")
        press(cell, 0, "ArrowRight")
        expect(cell.get_by_role("alert")).to_contain_text("ZeroDivisionError")
        expect(cell.locator(".live-frame img")).to_be_visible()
        press(cell, 0, "ArrowRight")
        expect(sentence(cell)).to_contain_text(FINE)


def test_reruns_leave_no_widgets_or_figures_behind(lab):
    census = """import gc, ipywidgets, matplotlib.figure
gc.collect()
print(len(ipywidgets.widgets.widget._instances), "widgets",
      sum(type(thing) is matplotlib.figure.Figure for thing in gc.get_objects()), "figures")"""
    with lab.open(lab.write("rerun.ipynb", IMPORT, EXPLORER, census)) as tab:
        tab.run_all()
        output = tab.cell("gc.collect").locator(".jp-OutputArea-output")
        # JupyterLab attaches an output empty, and fills in its text later.
        expect(output).to_contain_text("widgets 1 figures")
        first = output.inner_text()
        for _ in range(8):
            tab.run(EXPLORER)
        tab.run("gc.collect")
        expect(output).to_have_text(first)


def test_the_picture_survives_a_reload_and_then_the_kernels_death(lab):
    with lab.open(lab.write("reopen.ipynb", IMPORT, EXPLORER)) as tab:
        tab.run_all()
        cell = tab.cell(EXPLORER)
        expect(sentence(cell)).to_contain_text(FINE)
        tab.command("docmanager:save")
        tab.reload()
        press(cell, 2, "ArrowLeft")
        expect(sentence(cell)).to_contain_text(BROKEN)
        expect(cell.locator("img:visible")).to_have_count(1)

        tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        tab.reload()
        expect(cell.get_by_text("model not found")).to_be_attached()
        expect(cell.get_by_text("model not found")).to_be_hidden()
        expect(cell.locator(".jp-RenderedImage img")).to_be_visible()


def test_a_partly_run_chapter_keeps_its_sliders_through_a_reload(lab):
    shutil.copy(lab.folder / "00-start.ipynb", lab.folder / "partly.ipynb")
    with lab.open("partly.ipynb") as tab:
        tab.run(IMPORT)
        cell = tab.run(EXPLORER)
        press(cell, 2, "ArrowLeft")
        expect(sentence(cell)).to_contain_text(BROKEN)
        tab.command("docmanager:save")
        tab.reload()
        press(cell, 2, "ArrowRight")
        expect(sentence(cell)).to_contain_text(FINE)


def test_dead_sliders_say_what_to_do(lab):
    with lab.open(lab.write("restart.ipynb", IMPORT, EXPLORER)) as tab:
        tab.run_all()
        controls = tab.cell(EXPLORER).locator(".live-controls")
        advice = lambda: controls.evaluate("row => getComputedStyle(row, '::before').content")
        expect(controls.locator(".noUi-handle").first).to_be_visible()
        assert advice() == "none"
        tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        expect(controls.locator(".noUi-handle").first).to_be_hidden()
        assert "Run All Cells" in advice()
        tab.wait_for_kernel()
        tab.run_all()
        press(tab.cell(EXPLORER), 2, "ArrowLeft")
        expect(sentence(tab.cell(EXPLORER))).to_contain_text(BROKEN)


def test_the_kernel_is_ours_and_its_traffic_is_encrypted(lab):
    stranger = lab.folder.parent / "data/kernels/python3"
    stranger.mkdir(parents=True)
    spec = {"argv": ["false"], "display_name": "An old Python", "language": "python"}
    (stranger / "kernel.json").write_text(json.dumps(spec))
    probe = """import json, sys, ipykernel
print(sys.prefix, "curve_secretkey" in json.load(open(ipykernel.get_connection_file())))"""
    with lab.open(lab.write("kernel.ipynb", probe)) as tab:
        expect(tab.run("import json").locator(".jp-OutputArea-output")).to_have_text(
            f"{sys.prefix} True"
        )


def test_a_chapter_that_jupyterlab_ran_and_saved_is_not_taken_for_work(lab):
    file = shutil.copy(lab.folder / "00-start.ipynb", lab.folder / "saved.ipynb")
    before = Digests.of(file.read_bytes())
    with lab.open("saved.ipynb") as tab:
        tab.run_all()
        tab.command("notebook:show-all-cell-code")
        tab.command("docmanager:save")
    after = Digests.of(file.read_bytes())
    assert after.file != before.file and after.cells == before.cells


def test_the_dark_theme_keeps_ink_on_paper_and_a_light_sentence(lab):
    with lab.open(lab.write("dark.ipynb", IMPORT, EXPLORER)) as tab:
        tab.command("apputils:change-theme", theme="JupyterLab Dark")
        try:
            expect(tab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
            expect(tab.page.locator("#jupyterlab-splash")).to_have_count(0)
            tab.run_all()
            for part, paper in ((".live-frame img", "light"), (".live-frame p", "dark")):
                shot = tab.page.locator(part).screenshot()
                grey = np.asarray(Image.open(io.BytesIO(shot)).convert("L"))
                assert (np.median(grey) > 128) == (paper == "light") and np.ptp(grey) > 180
        finally:
            tab.command("apputils:change-theme", theme="JupyterLab Light")


def test_dragging_while_a_cell_runs_spares_its_pyplot_figure(browser):
    slow_plot = """import time, pathlib, matplotlib.pyplot as plt
plt.plot([0, 1]); plt.title("$x^2$")
print("drawing")
while not pathlib.Path("dragged").exists():
    plt.gcf().canvas.draw(); time.sleep(0.05)
print("lines:", len(plt.gca().lines))"""
    threads = {
        "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "perCommTarget"}
    }
    with (
        jupyterlab(browser, threads) as lab,
        lab.open(lab.write("threads.ipynb", IMPORT, EXPLORER, slow_plot)) as tab,
    ):
        tab.run(IMPORT)
        cell = tab.run(EXPLORER)
        press(cell, 2, "ArrowLeft")  # the thread for widget messages starts at the first move
        expect(sentence(cell)).to_contain_text(BROKEN)
        plot = tab.cell("plt.plot")
        plot.locator(".jp-InputArea-editor").click()
        tab.page.keyboard.press("Control+Enter")
        expect(plot.locator(".jp-OutputArea")).to_contain_text("drawing")
        press(cell, 2, "ArrowRight", 3)
        expect(sentence(cell)).to_contain_text(FINE)  # while the cell still runs
        (lab.folder / "dragged").touch()
        expect(plot.locator(".jp-OutputArea")).to_contain_text("lines: 1")
        expect(plot.locator("img")).to_have_count(1)


def test_a_menu_starts_a_new_game_and_the_band_s_slider_lands_on_an_eighth(lab):
    band = 'gv.feasible_band(gv.Design("max(1 - m, 0)**2", "0"))'
    with lab.open(lab.write("games.ipynb", IMPORT, "gv.guess_bits()", band)) as tab:
        tab.run_all()
        game = tab.cell("guess_bits")
        game.locator("button", has_text="toss a coin").click()
        expect(sentence(game)).to_contain_text("after round 1")
        game.locator("select").select_option("Cy")
        expect(sentence(game)).to_contain_text("You play against Cy")
        expect(game.locator("button", has_text="undo")).to_be_disabled()
        cell = tab.cell("feasible_band")
        press(cell, 0, "ArrowRight", 10)
        expect(sentence(cell)).to_contain_text(
            "(0.25 for one vector), this gap map does not work, but"
        )


def test_dollars_in_a_class_s_name_stay_text(lab):
    league = r'gv.league_table([[1, 2], [3, 1]], ["$0-$10", r"\(x\)"])'
    typeset = 'from IPython.display import HTML\nHTML("$x$")'
    with lab.open(lab.write("dollars.ipynb", IMPORT, league, typeset)) as tab:
        tab.run_all()
        expect(tab.cell("import HTML").locator("mjx-container")).to_have_count(1)
        output = tab.cell("league_table").locator(".jp-OutputArea")
        expect(output).to_contain_text(r"$0-$10 (1), \(x\) (1)")
        expect(output.locator("mjx-container")).to_have_count(0)
