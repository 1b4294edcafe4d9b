"""The time to a verdict, beside the last release's: python -m tools.benchmarks.proofs

Each task runs in a new Python, after one easy proof has started the solver.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .chapters import LAST_RELEASE, ROOT, TRIES, export_last_release

TIMED = """
import time, gapviz as gv
gv.Setting(numbers="z").prove("z**2 >= 0")
began = time.perf_counter()
{task}
print(time.perf_counter() - began, proof.status)
"""
CHAIN = """
given = gv.Setting(numbers="x y", facts={{"step 0": "x <= y**2"}})
for n in range(1, {length} + 1):
    proof = given.prove(f"x <= y**2 + {{n}}  # [step {{n - 1}}]", name=f"step {{n}}")
"""
DESCENT = """gv.Setting(
    numbers="eta", integers="T", vectors="u w[t] g[t]", assume=["eta > 0", "T >= 1"],
    definitions={"start": "w[1] == 0", "step": "for t: w[t+1] == w[t] - eta*g[t]"},
    facts={"small": "for t: norm(g[t]) <= 1"},
)"""
WEIGHTS = """gv.Setting(
    numbers="eta p[t,i] ell[t,i] Z[t]", integers="T N", ranges={"i": "N"},
    assume=["eta > 0", "T >= 1", "N >= 2", "for t, i: 0 <= ell[t,i] <= 1"],
    definitions={
        "start": "for i: p[1,i] == 1/N",
        "total": "for t: Z[t] == sum(p[t,i]*exp(-eta*ell[t,i]), i)",
        "step": "for t, i: p[t+1,i]*Z[t] == p[t,i]*exp(-eta*ell[t,i])",
    },
)"""
POSITIVE = 'gv.Setting(numbers="x y z", assume=["x > 0", "y > 0", "z > 0"])'
# True, but too large a step for the checker.
LEAPS = {
    "the regret of gradient descent": (
        DESCENT,
        "sum(dot(g[t], w[t] - u), t, 1, T) <= norm(u)**2/(2*eta) + eta*T/2",
    ),
    "how far it moves": (DESCENT, "norm(w[T+1]) <= eta*T  # [start], [step], [small]"),
    "the regret of exponential weights": (
        WEIGHTS,
        "sum(sum(p[t,i]*ell[t,i], i) - ell[t,1], t, 1, T) <= ln(N)/eta + eta*T",
    ),
    "the log-sum inequality": (POSITIVE, "(x + y)*ln((x + y)/(z + 1)) <= x*ln(x/z) + y*ln(y)"),
    "a bound on the exponential": (POSITIVE, "exp(x) + exp(-x) <= 2*exp(x**2/2)"),
}
TASKS = {
    "a chain of 20 lemmas": CHAIN.format(length=20),
    "a chain of 200 lemmas": CHAIN.format(length=200),
    "a wrong constant": f'proof = {DESCENT}.prove("norm(w[T+1]) <= 10*eta")',
    **{
        f"in one line, {name}": f"proof = {setting}.prove({line!r})"
        for name, (setting, line) in LEAPS.items()
    },
}


def run(task: str, tree: Path) -> tuple[float, str]:
    """The seconds, and the mark."""
    command = [sys.executable, "-P", "-c", TIMED.format(task=task)]
    printed = subprocess.check_output(
        command, env=os.environ | {"PYTHONPATH": str(tree)}, text=True
    )
    seconds, mark = printed.split()
    return float(seconds), mark


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        export_last_release(Path(folder))
        for name, task in TASKS.items():
            turns = [[run(task, tree) for tree in (ROOT, Path(folder))] for _ in range(TRIES)]
            (today, mark), (released, its_mark) = map(min, zip(*turns, strict=True))
            print(
                f"{name}: {mark} in {today:.2f} s; {its_mark} in {released:.2f} s at {LAST_RELEASE}",
                flush=True,
            )
    print('Targets: 10 times as long for 10 times the lemmas, and 2 s for an "unknown".')


if __name__ == "__main__":
    main()
