"""From a slider move to a new picture in JupyterLab: gapviz, the floor, and plain `interact`."""

from statistics import median

from tools.lab import Tab, chromium, jupyterlab

FLOOR = """import ipywidgets

floor = ipywidgets.FloatSlider(1 / 8, min=0, max=1 / 2, step=1 / 80)
answer = ipywidgets.HTML("<p>0</p>")
floor.observe(lambda change: setattr(answer, "value", f"<p>{change.new}</p>"), "value")
ipywidgets.VBox([floor, answer])"""

INTERACT = """import io, IPython.display

@ipywidgets.interact(eta=ipywidgets.FloatSlider(1 / 8, min=0, max=1 / 2, step=1 / 80))
def plain(eta):
    picture = gv.gap_explorer.draw(eta)
    png = io.BytesIO()
    print(picture.start())
    picture.figure.savefig(png, format="png")
    IPython.display.display(IPython.display.Image(png.getvalue(), retina=True))"""

# Timed inside the page: from the key event to the first animation frame with the answer in it.
# The random wait spreads the moves evenly between animation frames.
ONE_MOVE = """async (cell, [key, selector]) => {
  const part = () => cell.querySelector('.jupyter-widgets ' + selector);
  const state = () => part()?.src ?? part()?.textContent;
  await new Promise(done => setTimeout(done, 17 * Math.random()));
  const before = state(), began = performance.now();
  cell.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key}));
  do await new Promise(requestAnimationFrame);
  while (!state() || state() === before || part().complete === false);
  return performance.now() - began;
}"""
EXPLORER = "gv.gap_explorer()"
ANSWERS = {EXPLORER: "img", "floor.observe": "p", "ipywidgets.interact": "img"}
PAUSE = 300  # milliseconds


def time_moves(tab: Tab, name: str, keys: list[str]) -> list[float]:
    cell = tab.cell(name)
    cell.locator(f".jupyter-widgets {ANSWERS[name]}").scroll_into_view_if_needed()
    times = []
    for key in keys:
        tab.page.wait_for_timeout(PAUSE)
        times.append(cell.evaluate(ONE_MOVE, [key, ANSWERS[name]]))
    return times


def main() -> None:
    cells = ("import gapviz as gv", EXPLORER, FLOOR, INTERACT)
    with (
        chromium() as browser,
        jupyterlab(browser) as lab,
        lab.open(lab.write("bench.ipynb", *cells)) as tab,
    ):
        tab.run_all()
        times: dict[str, list[float]] = {name: [] for name in ANSWERS}
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft") * 2:
            for name in ANSWERS:
                times[name] += time_moves(tab, name, [key] * 10)
        # Only the next notch is drawn ahead. A jump of five is drawn when it comes, as in a drag.
        jumps = time_moves(tab, EXPLORER, (["PageUp"] * 6 + ["PageDown"] * 6) * 3)
    ours, floor, plain = map(median, times.values())
    print(f"A slider that redraws nothing: {floor:.0f} ms. ipywidgets.interact: {plain:.0f} ms.")
    print(f"gapviz, one notch: {ours:.0f} ms, {ours / floor:.2f} times the floor (target: 1.5).")
    print(f"gapviz, a jump: {median(jumps):.0f} ms, {median(jumps) / floor:.2f} times the floor.")


if __name__ == "__main__":
    main()
