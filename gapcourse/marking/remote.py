"""A student's Python in another process, whose answers are judged in this one.

So nothing that the cells redefine or print can reach a check or a verdict.
"""

import copy
import inspect
import json
import operator
import pickle
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from gapproof import InputError, Script
from gapviz.exercises.grading import Grade, grade

from . import student_side
from .sandbox import Launcher
from .students import Mark
from .watching import Watch

LONGEST_REPLY = 10**7  # bytes
SECONDS_TO_START = 120


class Stopped(BaseException):
    """The student's process is gone. No check may take that for a wrong answer, and go on."""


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
            [inspect.Parameter(name, kind) for name in self._ask(student_side.parameters_of)]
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


@dataclass
class Outcome:
    """Of one statement."""

    marks: list[Mark] = field(default_factory=list)
    error: str = ""
    missed_a_name: bool = False  # here, or in an answer that a check has called


class StudentPython:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.requests = process.stdin
        self.replies = process.stdout
        self.watch = Watch(process.pid, SECONDS_TO_START)
        self._outcome = Outcome()

    def exchange(self, request: Any = None) -> list[Any]:
        """Send the request, if there is one, and wait for their next message."""
        sent = b"" if request is None else pickle.dumps(request)
        self.watch.is_their_turn = True
        try:
            self.requests.write(sent)
            self.requests.flush()
            return list(json.loads(self.replies.readline(LONGEST_REPLY)))
        except (OSError, TypeError, ValueError):
            raise Stopped from None
        finally:
            self.watch.is_their_turn = False

    def _ask(self, place: int, function: Callable[..., Any], *arguments: Any) -> Any:
        match self.exchange((function, place, arguments)):
            case ["value", [kind, data]]:
                return self._decoded(kind, data)
            case ["error", "AttributeError", str(message)]:
                raise AttributeError(message.removeprefix("AttributeError: "))  # for hasattr
            case ["error", kind, message]:
                self._outcome.missed_a_name |= kind == "NameError"
                raise InputError(message)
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

    def _judged(self, exercise: str, answer: list[Any]) -> Grade:
        try:
            return grade(exercise, self._decoded(*answer))
        except InputError as error:
            return Grade(exercise, "not yet", str(error))

    def run(self, statement: str, seconds: float) -> Outcome:
        self.watch.allow(seconds)
        outcome = self._outcome = Outcome()
        marks = outcome.marks
        request: Any = statement
        while True:
            match self.exchange(request):
                case ["answer", str(exercise), answer]:
                    request = self._judged(exercise, answer)
                    marks.append(Mark(exercise, request.status, request.comment))
                case ["working", str(working), str(fault)] if marks:
                    marks[-1] = replace(marks[-1], working=working, fault=fault)
                    request = None
                case ["ran", kind, str(error)]:
                    outcome.error = error
                    outcome.missed_a_name |= kind == "NameError"
                    return outcome
                case ["ran"]:
                    return outcome
                case _:
                    raise Stopped


@contextmanager
def started(
    launcher: Launcher, helpers: dict[str, bytes], notebook: str
) -> Iterator[StudentPython]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = subprocess.Popen(
            launcher.command(f"from {student_side.__name__} import main; main()"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=launcher.environment,
            start_new_session=True,  # away from the lecturer's terminal
        )
        python = StudentPython(process)
        try:
            try:
                python.exchange((helpers, notebook))
            except Stopped:
                raise InputError("Python did not start. Mark this student again.") from None
            yield python
        finally:
            python.watch.finish()
            process.wait()
            python.replies.close()
            with suppress(OSError):  # a request may be left in it
                python.requests.close()
