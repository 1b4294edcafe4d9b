"""The time to run each chapter, and the slowest move of each picture, beside chapter 5's time."""

import itertools
import time
from statistics import median

from gapviz.showing.picture import Choice
from tools.controls import PICTURES, draw, ends
from tools.notebooks import CHAPTERS, executed, read


def chapter_times() -> dict[str, float]:
    """From the start of the kernel to its end, as the median of three. The chapters take turns."""
    times: dict[str, list[float]] = {path.stem: [] for path in CHAPTERS}
    for path in CHAPTERS * 3:
        began = time.perf_counter()
        executed(read(path))
        times[path.stem].append(time.perf_counter() - began)
    return {name: median(seconds) for name, seconds in times.items()}


def slowest_move(name: str) -> float:
    """Over every mixture of the menus' options and the other controls' ends."""
    picture = draw(name)
    picture.start()
    picture.frame()
    settings = (it.options if isinstance(it, Choice) else ends(it) for it in picture.controls)
    slowest = 0.0
    for values in itertools.product(*settings):
        began = time.perf_counter()
        picture.update(*values)
        picture.frame()
        slowest = max(slowest, time.perf_counter() - began)
    return slowest


def main() -> None:
    chapters = chapter_times()
    unit = chapters["05-gradient-descent"]
    for name, seconds in chapters.items():
        print(f"{name}: {seconds:.1f} s, {seconds / unit:.2f} times chapter 5 (target: 2)")
    moves = sorted(((slowest_move(name), name) for name in PICTURES), reverse=True)
    for seconds, name in moves[:6]:
        print(
            f"a move of {name}: {seconds:.2f} s, {seconds / unit:.2f} of chapter 5 (target: 0.33)"
        )


if __name__ == "__main__":
    main()
