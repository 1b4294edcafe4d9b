"""The handle of a slider can be seen from the back of the room."""

import io

import pytest
from PIL import Image

from tools.lab import jupyterlab


def brightness(page, x, y):
    return Image.open(io.BytesIO(page.screenshot())).convert("L").getpixel((x, y))


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_a_handle_stands_out_from_the_page(browser, theme):
    settings = {"@jupyterlab/apputils-extension:themes": {"theme": theme}}
    with jupyterlab(browser, settings) as lab:
        notebook = lab.write("handles.ipynb", "import gapviz as gv\ngv.gap_explorer()")
        with lab.open(notebook) as tab:
            tab.run_all()
            handle = tab.page.locator(".noUi-handle").first
            handle.click(trial=True)  # waits until nothing covers it
            tab.page.mouse.move(0, 0)
            box = handle.bounding_box()
            x = box["x"] + box["width"] / 2
            middle = brightness(tab.page, x, box["y"] + box["height"] / 2)
            above = brightness(tab.page, x, box["y"] - 3)
            assert abs(middle - above) > 150
