"""The time to mark thirty notebooks, beside one whole run of their chapter at the last release."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.classroom.submissions import hand_in, right, statuses, table
from tools.notebooks import CHAPTERS

from .chapters import LAST_RELEASE, ROOT, best_times, export_last_release

STUDENTS = 30


def marking(chapter: Path, code: Path) -> float:
    """Every answer is right, since a wrong one is judged sooner."""
    environment = os.environ | {"PYTHONPATH": str(code), "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            hand_in(chapter, Path(folder, f"student {student}.ipynb"), right)
        command = [sys.executable, "-m", "gapviz", "mark", folder]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=folder, env=environment)
        seconds = time.perf_counter() - began
        rows = table(Path(folder, "marks.csv")).values()
        assert len(rows) == STUDENTS and all(set(statuses(row)) == {"right"} for row in rows)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        export_last_release(release := Path(folder))
        for path in [CHAPTERS[int(number)] for number in sys.argv[1:]] or CHAPTERS[1:]:
            as_released = release / "notebooks" / path.name
            whole = best_times([(as_released, release)])[0].whole
            before = marking(as_released, release)
            seconds = marking(path, ROOT)
            print(
                f"{path.stem}: {seconds:.1f} s, or {seconds / whole:.1f} runs of {whole:.1f} s "
                f"(target: 10). {LAST_RELEASE} took {before:.1f} s ({seconds / before:.2f}; target: 0.5).",
                flush=True,
            )


if __name__ == "__main__":
    main()
