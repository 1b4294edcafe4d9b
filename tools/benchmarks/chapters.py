"""The time to run each chapter, and the slowest move of each picture, beside chapter 5's time."""

import itertools
import time
from datetime import datetime
from pathlib import Path

import numpy as np
from nbclient import NotebookClient

from gapviz.showing.picture import Choice
from tools.controls import PICTURES, draw, ends
from tools.notebooks import CHAPTERS, read


def run(path: Path) -> tuple[float, float]:
    """Seconds from the start of the kernel to its end, and those of them that the cells take."""
    notebook = read(path)
    began = time.perf_counter()
    NotebookClient(notebook).execute()
    whole = time.perf_counter() - began
    clocks = [cell.metadata.execution for cell in notebook.cells if cell.cell_type == "code"]
    first = datetime.fromisoformat(clocks[0]["iopub.status.busy"])
    last = datetime.fromisoformat(clocks[-1]["iopub.status.idle"])
    return whole, (last - first).total_seconds()


def chapter_times() -> dict[str, np.ndarray]:
    """The best of three. The chapters take turns, so that all meet the same load."""
    times: dict[str, list] = {path.stem: [] for path in CHAPTERS}
    for path in CHAPTERS * 3:
        times[path.stem].append(run(path))
    return {name: np.min(seconds, axis=0) for name, seconds in times.items()}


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
    unit, cells_unit = chapters["05-gradient-descent"]
    for name, (whole, cells) in chapters.items():
        print(f"{name}: {whole:.1f} s, {whole / unit:.2f} times chapter 5 (target: 2).", end=" ")
        print(f"Its cells alone: {cells:.1f} s, {cells / cells_unit:.2f} times.")
    for name in sorted(PICTURES, key=slowest_move, reverse=True)[:6]:
        seconds = min(slowest_move(name) for _ in range(3))
        print(
            f"a move of {name}: {seconds:.2f} s, {seconds / unit:.2f} of chapter 5 (target: 0.33)"
        )


if __name__ == "__main__":
    main()
