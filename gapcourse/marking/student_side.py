"""The process in which a student's cells run. It judges nothing, and only replies with plain data."""

import inspect
import json
import os
import pickle
import sys
from contextlib import nullcontext, suppress
from dataclasses import asdict
from multiprocessing.connection import Connection
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gapproof import Proof, Script
from gapviz.exercises.answers import NotAttempted, as_numbers, failure
from gapviz.exercises.grading import Grade, judged_by
from gapviz.showing.headless import skip_pictures


class Shell(InteractiveShell):
    """It opens no window, and runs no `!command` or `%pip`."""

    def enable_gui(self, gui: Any = None) -> None:
        pass

    def system(self, command: str) -> None:
        pass

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed, and an endless loop would fill the memory."""
        return nullcontext()


def parameters_of(function: Any) -> list[str]:
    return list(inspect.signature(function).parameters)


class StudentSide:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.objects: list[Any] = []

    def send(self, *message: Any) -> None:
        self.connection.send_bytes(json.dumps(message, default=list).encode())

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

    def ask_the_marker(self, exercise: str, answer: Any) -> Grade:
        """Until the verdict comes, this does what the check asks of the answer."""
        self.send("answer", str(exercise), self.encoded(answer))
        while not isinstance(request := pickle.loads(self.connection.recv_bytes()), Grade):
            function, place, arguments = request
            try:
                reply = ["value", self.encoded(function(self.objects[place], *arguments))]
            except Exception as error:
                reply = ["error", [type(error).__name__, str(error)]]
            self.send(*reply)
        return request


def run_cells(connection: Connection, sources: list[str], folder: str) -> None:
    os.chdir(folder)
    sys.path.append(folder)  # for a module that a cell writes
    os.environ |= {"MPLBACKEND": "agg", "IPYTHONDIR": folder}
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    side = StudentSide(connection)
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    with judged_by(side.ask_the_marker), skip_pictures():
        for source in sources:
            result = shell.run_cell(source, store_history=True)
            error = result.error_before_exec or result.error_in_exec
            side.send("ran", failure(error) if error else "")
    # Stay, so that any process that a cell has started is ended with this one.
    connection.poll(None)
