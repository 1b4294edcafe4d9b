"""The time to mark thirty notebooks, beside one whole run of their chapter."""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.classroom.submissions import hand_in, right
from tools.notebooks import CHAPTERS

from .chapters import ROOT, best_times

STUDENTS = 30


def marking(path: Path) -> float:
    """Every answer is right, since a wrong one is judged sooner."""
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            hand_in(path, Path(folder, f"student {student}.ipynb"), right)
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "gapviz", "mark", folder], check=True, stdout=subprocess.DEVNULL
        )
        seconds = time.perf_counter() - began
        with Path(folder, "marks.csv").open(encoding="utf-8-sig") as table:
            assert all(set(row[2:-1]) == {"right"} for row in list(csv.reader(table))[1:])
    return seconds


if __name__ == "__main__":
    for path in [CHAPTERS[int(number)] for number in sys.argv[1:]] or CHAPTERS[1:]:
        whole = best_times([(path, ROOT)])[0].whole
        seconds = marking(path)
        print(
            f"{path.stem}: {seconds:.0f} s, or {seconds / whole:.1f} runs of {whole:.1f} s (target: 10)",
            flush=True,
        )
