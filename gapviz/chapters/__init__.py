"""One folder for each chapter, such as c01_cover, with its own pictures.py and exercises.py.

The library finds them through this file, and names none.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

_SHOWN_FUNCTION = re.compile(r"^@Shown\b.*\n(?:@.*\n)*def (\w+)", re.MULTILINE)


def _files(part: str, number: str = "[0-9][0-9]") -> list[Path]:
    return sorted(Path(__file__).parent.glob(f"c{number}_*/{part}.py"))


def pictures() -> Iterator[tuple[str, str]]:
    """The name and the module of each picture, for picture_index.py.

    The files are read and not imported, so that a misspelt name gets its error without Matplotlib.
    """
    for file in _files("*"):
        for name in _SHOWN_FUNCTION.findall(file.read_text(encoding="utf-8")):
            yield name, f"chapters.{file.parent.name}.{file.stem}"


def modules(part: str, chapter: int | None = None) -> list[ModuleType]:
    """The "pictures" or the "exercises" of one chapter, or of all."""
    files = _files(part) if chapter is None else _files(part, f"{chapter:02}")
    return [import_module(f".{file.parent.name}.{part}", __name__) for file in files]
