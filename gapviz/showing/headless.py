"""Run a notebook whose pictures nobody will see, as in marking. This file needs no Matplotlib."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .. import chapters

_skipping = ContextVar("skipping", default=False)


@contextmanager
def skip_pictures() -> Iterator[None]:
    """Inside, a call of a chapter's picture does nothing.

    The library's pictures still run, for later cells may use the numbers that `compare` returns.
    """
    token = _skipping.set(True)
    try:
        yield
    finally:
        _skipping.reset(token)


def is_skipped(module: str) -> bool:
    """Are the pictures of this module being skipped?"""
    return _skipping.get() and module.startswith(f"{chapters.__name__}.")


def no_picture(*args: object, **kwargs: object) -> None:
    """Stands in for a skipped picture, so that its module is not even loaded."""
