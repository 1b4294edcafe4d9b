"""Fetch what a page needs from npm, so that the page itself asks no other host."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

# Each package, and the parts of it that a page loads.
MATHJAX = {
    "mathjax@4.1.3": ("tex-chtml.js", "input/", "ui/", "a11y/", "sre/", "LICENSE"),
    "@mathjax/mathjax-newcm-font@4.1.3": ("chtml/", "package.json"),
}


def fetch(packages: dict[str, tuple[str, ...]], folder: Path) -> None:
    """Each goes into a folder of its own name."""
    if not (npm := shutil.which("npm")):
        sys.exit(f"npm is needed, to fetch {' and '.join(packages)}. Install Node.js.")
    for package, parts in packages.items():
        command = [npm, "pack", "--silent", package]
        packed = folder / subprocess.check_output(command, cwd=folder, text=True).strip()
        with tarfile.open(packed) as archive:
            wanted = [f for f in archive if f.name.removeprefix("package/").startswith(parts)]
            archive.extractall(folder, wanted, filter="data")
        (folder / "package").rename(folder / package.rpartition("@")[0].rpartition("/")[2])
        packed.unlink()
