"""From a slider move to a new picture in JupyterLab: gapviz beside plain `interact`."""

from statistics import median

from tools.lab import chromium, jupyterlab

INTERACT = """import io, ipywidgets, IPython.display

@ipywidgets.interact(eta=ipywidgets.FloatSlider(1 / 8, min=0, max=1 / 2, step=1 / 80))
def plain(eta):
    picture, png = gv.gap_explorer.draw(eta), io.BytesIO()
    print(picture.start())
    picture.figure.savefig(png, format="png")
    IPython.display.display(IPython.display.Image(png.getvalue(), retina=True))"""

# Timed inside the page: from the key event to the first animation frame with the new image decoded.
ONE_MOVE = """async (cell, key) => {
  const image = () => cell.querySelector('.jupyter-widgets img');
  const before = image().src, began = performance.now();
  cell.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key}));
  do await new Promise(requestAnimationFrame);
  while (!image() || image().src === before || !image().complete);
  return performance.now() - began;
}"""


def main() -> None:
    times: dict[str, list[float]] = {"gv.gap_explorer()": [], "ipywidgets.interact": []}
    with chromium() as browser, jupyterlab(browser) as lab:
        notebook = lab.write("bench.ipynb", "import gapviz as gv", "gv.gap_explorer()", INTERACT)
        with lab.open(notebook) as tab:
            tab.run_all()
            for key in ("ArrowRight", "ArrowLeft"):
                for name, moves in times.items():
                    cell = tab.cell(name)
                    cell.locator(".jupyter-widgets img").scroll_into_view_if_needed()
                    for _ in range(20):
                        tab.page.wait_for_timeout(200)
                        moves.append(cell.evaluate(ONE_MOVE, key))
    ours, plain = map(median, times.values())
    print(f"Slider move to new picture, median of 40: gapviz {ours:.0f} ms, ", end="")
    print(f"interact {plain:.0f} ms, {plain / ours:.1f} times faster")


if __name__ == "__main__":
    main()
