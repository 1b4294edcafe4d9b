"""The process in which a student's cells run. It judges nothing, and only replies with plain data."""

import builtins
import getpass
import inspect
import json
import os
import pickle
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import gapviz
from gapproof import InputError, Proof, Script
from gapviz.exercises.answers import NotAttempted, as_numbers, failure
from gapviz.exercises.grading import Grade, judged_by
from gapviz.showing.headless import skip_pictures

LARGEST_FILE = 10**8  # bytes that a cell may write to one


class Shell(InteractiveShell):
    """It shows nothing, and runs no `!command` or `%pip`."""

    def system(self, command: str) -> None:
        pass

    def ask_exit(self) -> None:
        pass

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        pass

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed, and an endless loop would fill the memory."""
        return nullcontext()


def parameters_of(function: Any) -> list[str]:
    return list(inspect.signature(function).parameters)


def _nobody_types(*args: Any, **kwargs: Any) -> str:
    raise InputError(
        "It waits for typing, but nobody types in marking. Write the value in the cell."
    )


def _first_note(proof: Proof) -> str:
    broken = (
        part.lines[number] for part in proof.with_its_lemmas() for number in part.broken_lines()
    )
    return next((line.note for line in broken), "")


def _described(error: BaseException) -> list[str]:
    kind = type(error).__name__
    if isinstance(error, SyntaxError):  # its own message names a file that does not exist
        return [kind, f"{kind} in line {error.lineno}: {error.msg}"]
    return [kind, failure(error)]


class StudentSide:
    def __init__(self) -> None:
        """It takes the standard streams for itself. What the cells print goes nowhere."""
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        for descriptor in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        self.objects: list[Any] = []

    def receive(self) -> Any:
        return pickle.load(self.requests)

    def send(self, *message: Any) -> None:
        self.replies.write(json.dumps(message, default=list).encode() + b"\n")
        self.replies.flush()

    def encoded(self, value: Any) -> list[Any]:
        """A kind, and its data. Functions and the like stay here, and are sent as a place in a list."""
        if value is None or isinstance(value, str | int | float):
            return ["plain", value]
        if value is ...:
            return ["blank", None]
        for kind in (list, tuple, set, dict):
            if isinstance(value, kind):
                parts = value.items() if isinstance(value, dict) else value
                return [kind.__name__, [self.encoded(part) for part in parts]]
        if isinstance(value, Proof):
            return ["proof", asdict(Script.of(value))]
        with suppress(NotAttempted):
            if not callable(value) and (array := as_numbers(value)) is not None:
                return ["array", array.tolist()]
        self.objects.append(value)
        return ["object", len(self.objects) - 1]

    def ask_the_marker(self, exercise: Any, answer: Any) -> Grade:
        """Until the verdict comes, this does what the check asks of the answer."""
        if isinstance(answer, str) and not isinstance(exercise, str):
            exercise, answer = answer, exercise  # as in gv.grade(regret, "1.1")
        self.send("answer", str(exercise), self.encoded(answer))
        while not isinstance(request := self.receive(), Grade):
            function, place, arguments = request
            try:
                with np.errstate(all="ignore"):  # as under a check in the notebook
                    self.send("value", self.encoded(function(self.objects[place], *arguments)))
            except BaseException as error:  # exit() too
                self.send("error", *_described(error))
        if isinstance(answer, Proof) and request.status != "right":
            self.send("working", answer.working(), _first_note(answer))
        return request


def _move_in(helpers: dict[str, bytes], notebook: str) -> None:
    """Among the student's own files, in the folder of this notebook."""
    home = Path.cwd()
    os.environ["IPYTHONDIR"] = str(home / ".ipython")
    for name, content in helpers.items():
        with suppress(OSError, ValueError):  # this system may not allow the name
            if (file := home / name).is_relative_to(home):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
    with suppress(OSError, ValueError):
        if (folder := (home / notebook).parent).is_relative_to(home):
            folder.mkdir(parents=True, exist_ok=True)
            os.chdir(folder)
    sys.path.append(str(Path.cwd()))
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))


def _shell() -> Shell:
    config = Config(HistoryManager={"enabled": False}, DisplayFormatter={"active_types": []})
    shell = Shell.instance(config=config)
    shell.register_magic_function(lambda line: None, "line", "matplotlib")
    shell.push({"gv": gapviz, "np": np})  # so that no slip in the first cell costs every exercise
    builtins.input = getpass.getpass = _nobody_types
    return shell


def main() -> None:
    """It stays until it is ended, so that any process that a cell has started is ended with it."""
    side = StudentSide()
    _move_in(*side.receive())
    shell = _shell()
    side.send("ran")
    with judged_by(side.ask_the_marker), skip_pictures():
        while True:
            result = shell.run_cell(side.receive(), store_history=True)
            error = result.error_before_exec or result.error_in_exec
            side.send("ran", *(_described(error) if error else ()))
