"""Say which folder cannot be written, and only when that is the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot write to {folder}: {error.strerror}"
        raise ValueError(f"{cause}. Name another folder.") from None
