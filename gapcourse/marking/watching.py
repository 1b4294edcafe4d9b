"""End a student's process when it takes too long, or too much memory."""

import threading
from contextlib import suppress

import psutil

TICK = 0.25  # seconds between two readings
LEAST_SHARE = 1 / 20  # of a processor, which a process that is at work is charged for
MOST_GIGABYTES = 2


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        return [*process.children(recursive=True), process]
    return []


def end_with_its_children(pid: int) -> None:
    for member in _family(pid):
        with suppress(psutil.NoSuchProcess):
            member.kill()


def _usage(pid: int) -> tuple[float, int]:
    """Seconds of processor time, and bytes of memory."""
    seconds = 0.0
    memory = 0
    for member in _family(pid):
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:2])
            memory += member.memory_info().rss
    return seconds, memory


class Watch:
    """A process is charged for its work and its sleep, and not for a wait on a busy machine."""

    def __init__(self, pid: int, seconds: float) -> None:
        self.pid = pid
        self.fate = "ended Python"  # unless the watch ends it
        self.is_their_turn = False
        self._finished = threading.Event()
        self.allow(seconds)
        threading.Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        self._allowed = seconds
        self._charged = 0.0

    def finish(self) -> None:
        self._finished.set()
        end_with_its_children(self.pid)

    def _watch(self) -> None:
        before = 0.0
        while not self._finished.wait(TICK):
            now, memory = _usage(self.pid)
            if now > before:
                self._charged += max(now - before, LEAST_SHARE * TICK)
            elif self.is_their_turn:
                self._charged += TICK
            before = now
            if memory > MOST_GIGABYTES * 10**9:
                self.fate = f"took more than {MOST_GIGABYTES} GB of memory"
                self.finish()
            elif self._charged > self._allowed:
                self.fate = f"did not finish in {self._allowed:g} seconds"
                self.finish()
