"""Write what follows from the list of public names: python -m tools.reference

That is the index of the chapters' pictures, the stub for editors, and a table in the manual.
"""

import re
from collections import defaultdict
from pathlib import Path

import gapviz
from gapviz import chapters

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/reference.md"
TABLE_HEAD = "| chapter | its own pictures |\n|---|---|\n"
NOTICE = "Written by `make notebooks`: do not edit."


def public_names() -> dict[str, str]:
    """Each name behind `gv.`, and its module."""
    library = [(name, home) for home, names in gapviz._LIBRARY.items() for name in names.split()]
    modules = {}
    for name, module in [*library, *chapters.pictures()]:
        if modules.setdefault(name, module) != module:
            raise ValueError(f"Both {modules[name]} and {module} define {name}. Rename one.")
    return modules


def stub() -> str:
    """`import x as x` is how a stub exports a name."""
    lines = [
        f'"""The names behind `gv.`, for editors. {NOTICE}"""',
        "",
        "# ruff: noqa: I001",
        "# fmt: off",
        "from . import chapters as chapters",
        *(f"from .{module} import {name} as {name}" for name, module in public_names().items()),
    ]
    return "\n".join(lines) + "\n"


def picture_index() -> str:
    entries = "".join(f'    "{name}": "{module}",\n' for name, module in chapters.pictures())
    return f'"""The module of each chapter\'s picture. {NOTICE}"""\n\nPICTURES = {{\n{entries}}}\n'


def picture_table() -> str:
    names = defaultdict(list)
    for name, module in chapters.pictures():
        names[int(re.findall(r"\d+", module)[0])].append(f"`{name}`")
    rows = (f"| {chapter} | {', '.join(pictures)} |\n" for chapter, pictures in names.items())
    return TABLE_HEAD + "".join(rows)


def generated_code() -> dict[Path, str]:
    return {
        ROOT / "gapviz/__init__.pyi": stub(),
        ROOT / "gapviz/chapters/picture_index.py": picture_index(),
    }


def main() -> None:
    old_table = rf"{re.escape(TABLE_HEAD)}(\|.*\n)*"
    page = re.sub(old_table, picture_table(), PAGE.read_text(encoding="utf-8"))
    for path, text in (generated_code() | {PAGE: page}).items():
        path.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
