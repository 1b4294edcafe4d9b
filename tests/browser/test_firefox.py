"""Smoke tests in Firefox. Playwright drives only its own build, so Mozilla's client does this."""

import os
import shutil

import pytest
from marionette_driver import By, Keys, Wait
from marionette_driver.marionette import Marionette

from gapviz.learning.margins import gap_verdict
from tools.lab import free_port

pytestmark = pytest.mark.xdist_group("firefox")
# The kind of each picture that can be seen.
PICTURES = """return [...document.querySelectorAll('.jp-OutputArea img')]
  .filter(image => image.checkVisibility() && image.naturalWidth)
  .map(image => image.closest('.live-frame') ? 'live' : 'still').join()"""


@pytest.fixture(scope="module")
def firefox():
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox was not found. Install it, or set FIREFOX to its path."
    firefox = Marionette(bin=program, headless=True, port=free_port(), gecko_log=os.devnull)
    firefox.start_session()
    yield firefox
    firefox.quit(in_app=False)
    firefox.cleanup()


def until(firefox, script, wanted):
    ask = lambda _: firefox.execute_script(script, sandbox=None)
    Wait(firefox, timeout=180).until(lambda _: wanted in str(ask(_)), message=f"{script}: {wanted}")
    return ask(None)


def text_of(selector):
    return f"return document.querySelector('{selector}')?.textContent"


def test_in_jupyterlab_a_still_gives_way_to_its_live_picture_and_comes_back(firefox, lab):
    name = lab.write("firefox.ipynb", "import gapviz as gv\ngv.gap_explorer()")
    notebook = "window.jupyterapp?.shell.currentWidget"
    firefox.navigate(f"{lab.url}/lab/workspaces/firefox/tree/{name}?token={lab.token}")
    until(firefox, f"return {notebook}?.sessionContext?.kernelDisplayStatus", "idle")
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')", sandbox=None)
    until(firefox, text_of(".still-sentence"), "[η = ")
    assert until(firefox, PICTURES, "live") == "live"
    firefox.find_elements(By.CSS_SELECTOR, ".noUi-handle")[2].send_keys(Keys.ARROW_LEFT)
    until(firefox, text_of(".live-frame p"), "The gap is positive")

    leave = f"{notebook}.context.save().then(() => {notebook}.sessionContext.shutdown())"
    firefox.execute_async_script(f"{leave}.then(arguments[0])", sandbox=None)
    firefox.refresh()
    until(firefox, text_of(".jp-OutputArea"), "model not found")
    assert until(firefox, PICTURES, "still") == "still"
    assert "model not found" not in firefox.find_element(By.CSS_SELECTOR, ".jp-OutputArea").text


def test_on_the_site_the_picture_moves_and_a_proof_is_checked(firefox, address):
    firefox.navigate(f"{address}00-start.html")
    until(firefox, text_of(".explorer label"), "η")
    firefox.find_element(By.CSS_SELECTOR, ".explorer input").send_keys(Keys.END)
    values = "return [...document.querySelectorAll('.explorer input')].slice(0, 3).map(input => input.value)"
    eta, strength, power = map(float, firefox.execute_script(values))
    assert eta == 0.5
    until(firefox, text_of(".explorer .sentence"), gap_verdict(eta, strength, power))

    box = firefox.find_element(By.CSS_SELECTOR, ".live textarea")
    box.clear()
    box.send_keys(
        'gv.Setting(numbers="x").prove("x**2 + 1 >= 2*x", name="fox")', Keys.SHIFT, Keys.ENTER
    )
    assert "✓ proved" in until(firefox, text_of(".live .cell_output"), "Fox.")
