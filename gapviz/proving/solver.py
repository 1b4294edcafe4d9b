"""Z3 in a process of its own. It can overrun its own time limit by minutes; a process can be ended.

Run as a script, this file is that process: one question in, one answer out, each a line of JSON.
"""

import atexit
import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

GRACE = 0.4  # seconds past the limit before the process is ended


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

    def ask(self, problem: str, complete: bool, seconds: float) -> tuple[str, dict[str, Any]]:
        """For a problem in SMT-LIB: "sat", "unsat" or "unknown", and a model if there is one."""
        with self._lock:
            reply = ""
            try:
                process = self._start()
                assert process.stdin and process.stdout
                print(json.dumps([problem, complete, seconds]), file=process.stdin, flush=True)
                watchdog = threading.Timer(seconds + GRACE, process.kill)
                watchdog.start()
                try:
                    reply = process.stdout.readline()
                finally:
                    watchdog.cancel()
            finally:
                if not reply.endswith("\n"):  # ended or interrupted: leave no late answer behind
                    self._stop()
            answer, model = json.loads(reply) if reply.endswith("\n") else ("unknown", {})
            return answer, model


def _serve() -> None:
    import signal

    import z3

    signal.signal(
        signal.SIGINT, signal.SIG_DFL
    )  # an interrupted kernel prints no traceback of ours
    sys.set_int_max_str_digits(0)
    print("ready", flush=True)
    for question in sys.stdin:
        problem, complete, seconds = json.loads(question)
        context = z3.Context()  # a new one, so that no answer depends on earlier questions
        solver = (
            z3.Tactic("qfnra-nlsat", context).solver() if complete else z3.SimpleSolver(context)
        )
        solver.set(timeout=max(1, int(1000 * seconds)))
        solver.from_string(problem)
        answer = solver.check()
        values: dict[str, Any] = {}
        for name in (model := solver.model() if answer == z3.sat else []):
            # A value is a fraction, with its polynomial too if it is only near an irrational root.
            if z3.is_rational_value(value := model[name]):
                values[name.name()] = [value.as_string(), []]
            elif z3.is_algebraic_value(value):
                values[name.name()] = [
                    value.approx(30).as_string(),
                    [c.as_string() for c in value.poly()],
                ]
        print(json.dumps([str(answer), values]), flush=True)


if __name__ == "__main__":
    _serve()
