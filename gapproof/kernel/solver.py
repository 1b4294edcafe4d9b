"""Z3, limited by its own count of work, which is the same on every machine.

Z3 can go for minutes without counting, so it has a process of its own, which ends itself when one
question has had too much processor time. Run as a script, this file is that process: each line
in and out is JSON.
"""

import atexit
import json
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

# For each unknown: a truth value, or a fraction, with its polynomial if it is only near a root.
Model = dict[str, Any]


class Answer(NamedTuple):
    verdict: str  # "sat", "unsat", "unknown" or "stalled"
    model: Model
    work: int


SPARE_CONTEXTS = 3


class Solver:
    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def _start(self) -> "subprocess.Popen[str]":
        if self._process is None or self._process.poll() is not None:
            pipe = subprocess.PIPE
            command = [sys.executable, "-P", __file__]
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8")
            if self._process.stdout is None or self._process.stdout.readline() != "ready\n":
                raise RuntimeError("Z3 did not start. Is the z3-solver package installed?")
        return self._process

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()

    def ask(self, problem: str, complete: bool, work: int, seconds: float) -> Answer:
        """The answer of `solve`, or "stalled" if it needs more `seconds` of the processor."""
        with self._lock:
            reply = ""
            try:
                process = self._start()
                assert process.stdin and process.stdout
                question = [seconds, problem, complete, work]
                print(json.dumps(question), file=process.stdin, flush=True)
                reply = process.stdout.readline()
            finally:
                if not reply.endswith("\n"):  # ended or interrupted: leave no late answer behind
                    self._stop()
            return (
                Answer(*json.loads(reply)) if reply.endswith("\n") else Answer("stalled", {}, work)
            )


class SolverInABrowser:
    """A web page can start no process. Its backstop is the reader, who can stop all of Python."""

    def ask(self, problem: str, complete: bool, work: int, seconds: float) -> Answer:
        import z3

        return solve(z3.Context(), problem, complete, work)


def solve(context: Any, problem: str, complete: bool, work: int) -> Answer:
    """`complete` picks Z3's engine for polynomials, and otherwise its general one."""
    import z3

    solver = z3.Tactic("qfnra-nlsat", context).solver() if complete else z3.SimpleSolver(context)
    solver.set(rlimit=work)
    solver.from_string(problem)
    answer = solver.check()
    values: Model = {}
    for name in (model := solver.model() if answer == z3.sat else []):
        if z3.is_bool(value := model[name]):
            values[name.name()] = z3.is_true(value)
        elif z3.is_rational_value(value):
            values[name.name()] = [value.as_string()]
        elif z3.is_algebraic_value(value):
            values[name.name()] = [
                numeral.as_string() for numeral in (value.approx(30), *value.poly())
            ]
    statistics = solver.statistics()
    has_counted = "rlimit count" in statistics.keys()  # noqa: SIM118 - it is no dictionary
    return Answer(
        str(answer), values, statistics.get_key_value("rlimit count") if has_counted else 0
    )


class _Watchdog(threading.Thread):
    """Ends this process at a `deadline`. The time that other programs take does not count."""

    deadline = math.inf

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.is_asked = threading.Event()

    def run(self) -> None:
        while self.is_asked.wait():
            time.sleep(0.02)
            if time.process_time() > self.deadline:
                os._exit(1)

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        self.deadline = time.process_time() + seconds
        self.is_asked.set()
        yield
        self.is_asked.clear()
        self.deadline = math.inf


def _serve() -> None:
    """Each question gets a new context, so that no answer depends on earlier ones.

    To make a context and to free it takes longer than most questions, so another thread does both.
    """
    import z3

    def renewed(used: list[Any]) -> list[Any]:
        used.clear()
        return [z3.Context()]

    watchdog = _Watchdog()
    watchdog.start()
    maker = ThreadPoolExecutor(1)
    ready = deque(maker.submit(renewed, []) for _ in range(SPARE_CONTEXTS))
    print("ready", flush=True)
    for question in sys.stdin:
        seconds, *arguments = json.loads(question)
        holder = ready.popleft().result()
        with watchdog.allowing(seconds):
            reply = solve(holder[0], *arguments)
        print(json.dumps(reply), flush=True)
        ready.append(maker.submit(renewed, holder))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # an interrupt prints no traceback of ours
    sys.set_int_max_str_digits(0)
    _serve()
