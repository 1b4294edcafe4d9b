"""Run a student's cells in another process, and judge their answers in this one.

So nothing that the cells redefine or print can reach a check or a verdict.
"""

import copy
import inspect
import json
import multiprocessing
import operator
import pickle
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import numpy as np
import psutil

from gapproof import InputError, Script
from gapviz.exercises.grading import Grade, grade

from ..cells.reading import exercises_in
from .student_side import parameters_of, run_cells

LONGEST_REPLY = 10**7  # bytes
MOST_RESTARTS = 2
TICK = 0.5  # seconds between two readings of a cell's processor time
LEAST_SHARE = 1 / 20  # of a processor, which a cell that is at work is charged for
NO_ANSWER = "Its cell does not hand an answer to gapviz's own grade."


class Stopped(BaseException):
    """The student's process is gone. No check may take that for a wrong answer, and go on."""


def end_with_its_children(pid: int | None) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


class Remote:
    """Stands for a function, a class or a learner in the student's process."""

    def __init__(self, ask: Callable[..., Any]) -> None:
        self._ask = ask

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._ask(partial(operator.call, **named), *arguments)

    def __deepcopy__(self, _: Any) -> Any:
        return self._ask(copy.deepcopy)

    @property
    def __signature__(self) -> inspect.Signature:
        """Only the names, by which a learner's `start` asks for the domain or for a generator."""
        kind = inspect.Parameter.KEYWORD_ONLY
        return inspect.Signature(
            [inspect.Parameter(name, kind) for name in self._ask(parameters_of)]
        )

    @property
    def __module__(self) -> str:  # type: ignore[override]
        """Theirs, and not this file: a check refuses a learner that inherits from one of ours."""
        return self._ask(getattr, "__module__")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__array"):
            raise AttributeError(name)
        return self._ask(getattr, name)

    def __repr__(self) -> str:
        return self._ask(repr)


class Rerun:
    def __init__(self, sources: Sequence[str], folder: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=run_cells, args=(theirs, sources, folder))
        self.process.start()
        theirs.close()
        self.has_hung = False
        self._is_their_turn = False

    def _receive(self) -> list[Any]:
        self._is_their_turn = True
        try:
            return list(json.loads(self.connection.recv_bytes(LONGEST_REPLY)))
        except (EOFError, OSError, TypeError, ValueError):
            raise Stopped from None
        finally:
            self._is_their_turn = False

    def _watch(self, seconds: float, finished: threading.Event) -> None:
        """A cell is charged for its work and its sleep, and not for a wait on a busy machine."""
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(self.process.pid)
            before = sum(process.cpu_times()[:2])
            while seconds > 0:
                if finished.wait(TICK):
                    return
                now = sum(process.cpu_times()[:2])
                if now > before:
                    seconds -= max(now - before, LEAST_SHARE * TICK)
                elif self._is_their_turn:
                    seconds -= TICK
                before = now
            self.has_hung = True
            end_with_its_children(self.process.pid)

    @contextmanager
    def limited_to(self, seconds: float) -> Iterator[None]:
        finished = threading.Event()
        threading.Thread(target=self._watch, args=(seconds, finished), daemon=True).start()
        try:
            yield
        finally:
            finished.set()

    def _send(self, request: Any) -> None:
        try:
            self.connection.send_bytes(pickle.dumps(request))
        except OSError:
            raise Stopped from None

    def _ask(self, place: int, function: Callable[..., Any], *arguments: Any) -> Any:
        self._send((function, place, arguments))
        match self._receive():
            case ["value", [kind, data]]:
                return self._decoded(kind, data)
            case ["error", ["AttributeError", message]]:
                raise AttributeError(message)  # for hasattr
            case ["error", [name, message]]:
                raise InputError(f"{name}: {message}")
        raise Stopped

    def _decoded(self, kind: str, data: Any) -> Any:
        parts = lambda: (self._decoded(*part) for part in data)
        readers: dict[str, Callable[[], Any]] = {
            "plain": lambda: data,
            "blank": lambda: ...,
            "list": lambda: list(parts()),
            "tuple": lambda: tuple(parts()),
            "set": lambda: set(parts()),
            "dict": lambda: dict(parts()),
            "proof": lambda: Script(**data),
            "array": lambda: np.array(data)[()],
            "object": lambda: Remote(partial(self._ask, data)),
        }
        return readers[kind]()

    def next_cell(self, source: str) -> Iterator[Grade]:
        unanswered = exercises_in([source])
        while (message := self._receive())[0] == "answer":
            _, name, answer = message
            try:
                verdict = grade(name, self._decoded(*answer))
            except InputError as error:
                verdict = Grade(name, "not yet", str(error))
            unanswered = [other for other in unanswered if other != name]
            yield verdict
            self._send(verdict)
        reason = f"Its cell fails. {message[1]}" if message[1] else NO_ANSWER
        yield from (Grade(name, "not yet", reason) for name in unanswered)


def rerun(sources: Sequence[str], seconds: float) -> Iterator[Grade | str]:
    """Verdicts, and notes. After a cell that hangs or crashes, the others are run without it."""
    cells = list(sources)
    for _ in range(MOST_RESTARTS + 1):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            run = Rerun(cells, folder)
            try:
                with suppress(Stopped):
                    for source in cells:
                        with run.limited_to(seconds):
                            yield from run.next_cell(source)
                    return
            finally:
                end_with_its_children(run.process.pid)
                run.process.join()
        fate = f"did not finish in {seconds:g} seconds" if run.has_hung else "ended Python"
        yield from (Grade(name, "not yet", f"Its cell {fate}.") for name in exercises_in([source]))
        yield f"The cell that starts with `{source.strip().splitlines()[0]:.60}` {fate}."
        cells.remove(source)
    yield "The cells after that were not run."
