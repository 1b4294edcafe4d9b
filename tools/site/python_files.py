"""The Python that a page downloads: Pyodide, the wheels that the checker needs, and gapviz."""

import gzip
import hashlib
import io
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from . import npm
from .our_files import our_files

HERE = Path(__file__).parent
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
PYODIDE = {"pyodide@314.0.8": (*RUNTIME, "pyodide-lock.json")}
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
# NumPy and Z3 are not at the versions of requirements.txt, which have no wheels for a browser.
WHEELS = {
    "numbers.zip": ["numpy==2.6.0"],
    "checker.zip": [
        "z3-solver==5.3.3.0",
        "sympy==1.14.0",
        "mpmath==1.3.0",
        "markdown-it-py==4.4.0",
        "mdit-py-plugins==0.8.0",
        "mdurl==0.1.2",
    ],
}
NEVER_LOADED = re.compile(r"/(tests|benchmarks|include|f2py|_examples)/|\.(pyi|a|h)$|libz3\.so\.")


def _wheel_files(requirements: list[str]) -> dict[str, bytes]:
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "--quiet"]
        options = ["--no-deps", "--only-binary=:all:", *PLATFORM, "--dest", folder]
        subprocess.run([*pip, *options, *requirements], check=True)
        for wheel in sorted(Path(folder).iterdir()):
            with zipfile.ZipFile(wheel) as archive:
                names = (name for name in archive.namelist() if not NEVER_LOADED.search(name))
                files |= {name: archive.read(name) for name in names}
    return files


def _zipped(files: dict[str, bytes]) -> bytes:
    """Not compressed, for the browser is quicker at that than its Python is."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # with no date, so that it is cached
    return packed.getvalue()


def write_python(folder: Path) -> dict[str, Any]:
    """Returns what a page must know to load it.

    Each file is gzipped, under a name that no host treats specially, with a digest for caches.
    """
    with tempfile.TemporaryDirectory() as scratch:
        npm.fetch(PYODIDE, Path(scratch))
        fetched = {file.name: file.read_bytes() for file in Path(scratch).glob("pyodide/*")}
    contents = {name: fetched[name] for name in RUNTIME}
    contents |= {name: _zipped(_wheel_files(wheels)) for name, wheels in WHEELS.items()}
    contents["course.zip"] = _zipped(our_files())
    contents["worker.js"] = (HERE / "in_browser/worker.js").read_bytes()
    folder.mkdir(parents=True)
    files = {}
    for name, content in contents.items():
        file = folder / f"{name.replace('.', '-')}.bin"
        size = file.write_bytes(gzip.compress(content, 6, mtime=0))
        address = f"{folder.name}/{file.name}?v={hashlib.sha256(content).hexdigest()[:8]}"
        files[name] = {"address": address, "size": size}
    about = json.loads(fetched["pyodide-lock.json"])["info"]
    return {"files": files, "lock": {"info": about, "packages": {}}}
