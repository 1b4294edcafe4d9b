"""The files of ours that a page downloads: only those that the browser's Python can load."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path, PurePosixPath

from gapcourse.release import PACKAGES, shipped_files

IN_BROWSER = Path(__file__).parent / "in_browser"
LIBRARIES = {"numpy", "z3", "sympy", "mpmath", "markdown_it", "mdit_py_plugins"}
OF_THE_COMMAND = {"gapcourse", "gapcourse.cells", "gapcourse.cells.dependencies"}


def _package(name: str) -> str:
    return ".".join(PurePosixPath(name).parent.parts)


def _module(name: str) -> str:
    return name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _imports(name: str, source: bytes) -> set[str]:
    """What is loaded with the module. A name that it imports from a package may be a module too."""
    imported = {_package(name)}
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            imported |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom):
            origin = resolve_name("." * statement.level + (statement.module or ""), _package(name))
            imported |= {origin, *(f"{origin}.{alias.name}" for alias in statement.names)}
    return imported


def _left_out(imports: dict[str, set[str]]) -> set[str]:
    """Most of gapcourse, the libraries that the browser lacks, and whatever imports one of those."""
    present = {*sys.stdlib_module_names, *LIBRARIES, *PACKAGES}
    named = set().union(*imports.values())
    absent = {module for module in named if module.partition(".")[0] not in present}
    absent |= {module for module in imports if module.startswith("gapcourse")} - OF_THE_COMMAND
    while more := {module for module in imports if imports[module] & absent} - absent:
        absent |= more
    return absent


def our_files() -> dict[str, bytes]:
    """By their names among the browser's packages."""
    shipped = shipped_files()
    code = {name: file.read_bytes() for name, file in shipped.items() if file.suffix == ".py"}
    left_out = _left_out({_module(name): _imports(name, source) for name, source in code.items()})
    files = {name: source for name, source in code.items() if _module(name) not in left_out}
    for name, file in shipped.items():
        if file.suffix == ".json" and not name.startswith("gapcourse/"):
            files[name] = file.read_bytes()
    for file in sorted(IN_BROWSER.glob("*.py")):
        files[f"in_browser/{file.name}"] = file.read_bytes()
    return files
