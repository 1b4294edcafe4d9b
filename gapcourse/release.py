"""What this release ships, and a version that changes whenever any of it does.

The build runs this file on its own, so it imports nothing of gapviz.
"""

import hashlib
from pathlib import Path

SERIES = "0.3.0"
PACKAGES = ("gapproof", "gapviz", "gapcourse")
SUFFIXES = (".py", ".pyi", ".typed", ".json", ".js", ".css")
PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package. In a checkout they are beside it.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent / "notebooks"
START = "00-start.ipynb"
TOUR = "00-tour.ipynb"
LOOK_IT_UP = "look-it-up.ipynb"


def notebook_files() -> list[Path]:
    """In the order of reading: the start page, the tour, the chapters, the page for looking up."""
    return sorted([*COURSE.glob("[0-9][0-9]-*.ipynb"), *COURSE.glob(LOOK_IT_UP)])


def shipped_files() -> dict[str, Path]:
    """By their names in a wheel."""
    everything = (file for name in PACKAGES for file in (PACKAGE.parent / name).rglob("*"))
    code = [file for file in everything if file.suffix in SUFFIXES]
    files = {file.relative_to(PACKAGE.parent).as_posix(): file for file in code}
    files |= {f"gapcourse/course/{file.name}": file for file in notebook_files()}
    return {name: files[name] for name in sorted(files) if "/." not in name}


def version() -> str:
    """pip skips an upgrade whose version it has, so the version ends in a digest of the files."""
    digest = hashlib.sha256()
    for name, file in shipped_files().items():
        digest.update(name.encode() + file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{SERIES}+c{digest.hexdigest()[:8]}"
