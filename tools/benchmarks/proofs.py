"""The checker's slowest lines, and each chapter's time beside its time at another commit.

python -m tools.benchmarks.proofs [COMMIT]
"""

import os
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from gapproof.checking.line_checker import LineChecker
from tools.notebooks import CHAPTERS, run_proof_cells

from .chapters import run

ROOT = Path(__file__).parents[2]
SINGLE_ROUNDS = "63deae9"  # the last commit whose proofs were about one round at a time


def line_times(path: Path) -> list[tuple[float, str, str]]:
    """Seconds, mark and place of each line, with those that `what_if` checks again."""
    found = []
    check = LineChecker.check

    def timed(checker, step, *premise):
        began = time.perf_counter()
        line, decision = check(checker, step, *premise)
        place = f"{path.stem}, {checker.name}, step {step.number}"
        found.append((time.perf_counter() - began, line.mark, place))
        return line, decision

    with patch.object(LineChecker, "check", timed):
        run_proof_cells(path, skip={"exercise"})
    return found


def chapter_times(other: Path) -> dict[str, np.ndarray]:
    """Ours and theirs, as the best of three. They take turns, so that both meet the same load."""
    times = defaultdict(list)
    for path in [it for it in CHAPTERS if (other / "notebooks" / it.name).exists()] * 3:
        pair = []
        for root in ROOT, other:
            with patch.dict(os.environ, PYTHONPATH=str(root), PYTHONSAFEPATH="1"):
                pair.append(run(root / "notebooks" / path.name))
        times[path.stem].append(pair)
    return {name: np.min(seconds, axis=0) for name, seconds in times.items()}


def main(commit: str = SINGLE_ROUNDS) -> None:
    lines = sorted((it for path in CHAPTERS for it in line_times(path)), reverse=True)
    print(f"{len(lines)} lines, with a median of {lines[len(lines) // 2][0]:.3f} s")
    for seconds, mark, place in lines[:5]:
        print(f"{place}: {mark} in {seconds:.2f} s (target: 1)")
    with TemporaryDirectory() as other:
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, other], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=other, check=True)
        for name, (ours, theirs) in chapter_times(Path(other)).items():
            whole, cells = ours / theirs
            print(f"{name}: {ours[0]:.1f} s, {whole:.2f} times {commit} (target: 1.5).", end=" ")
            print(f"Its cells alone: {ours[1]:.1f} s, {cells:.2f} times.")


if __name__ == "__main__":
    main(*sys.argv[1:])
