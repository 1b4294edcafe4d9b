"""Start the Python that runs a student's cells: under bubblewrap, unless the lecturer says not to."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from ..release import PACKAGE, PACKAGES

HOME = "/student"  # in the sandbox's memory, like all else that can be written there
WITHOUT_ONE = (
    "To run the students' code with all your rights instead, as in a virtual machine "
    "that holds nothing else, add --no-sandbox."
)
TRIAL = "gapviz.Setting(numbers='x').prove('x**4 + 1 >= x')"  # which needs Z3


class Launcher(NamedTuple):
    prefix: list[str]
    environment: dict[str, str]

    def command(self, program: str) -> list[str]:
        return [*self.prefix, sys.executable, "-P", "-c", program]


def _environment() -> dict[str, str]:
    return {
        "PYTHONPATH": os.pathsep.join([*filter(os.path.isabs, sys.path), str(PACKAGE.parent)]),
        "PYTHONUTF8": "1",
        "PYTHONIOENCODING": "utf-8:replace",
        "PYTHONBREAKPOINT": "0",
        "MPLBACKEND": "agg",
        # Students are marked one to a core, and each thread's time would be charged.
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }


def _python() -> Path:
    return Path(sys.executable).resolve()


def _libraries() -> list[Path]:
    """Never a whole prefix or checkout, in which a lecturer may also keep submissions."""
    prefixes = ["/", "/usr", sys.base_prefix, sys.prefix, str(_python().parents[1])]
    parts = ["lib", "lib64", "pyvenv.cfg"]
    paths = [_python(), *(Path(prefix, part) for prefix in prefixes for part in parts)]
    paths += map(Path, ["/bin", "/usr/bin", "/etc/ld.so.cache", "/etc/alternatives"])
    paths += map(Path, [*site.getsitepackages(), site.getusersitepackages()])
    paths += (PACKAGE.parent / name for name in PACKAGES)
    return sorted({path for path in paths if path.exists() and not _is_under(path, paths)})


def _is_under(path: Path, others: list[Path]) -> bool:
    return any(other in path.parents for other in others)


def _bubblewrap(program: str) -> list[str]:
    options = [program, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    options += ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--dir", HOME, "--chdir", HOME]
    libraries = _libraries()
    for path in libraries:
        options += ["--ro-bind", str(path), str(path)]
    if (link := Path(sys.executable)) not in libraries and not _is_under(link, libraries):
        options += ["--symlink", str(_python()), str(link)]  # as in a virtual environment
    return options


def unconfined() -> Launcher:
    return Launcher([], os.environ | _environment())


def sandbox() -> Launcher:
    """It is tried first, so that a sandbox which does not work costs nobody a mark."""
    if not (program := shutil.which("bwrap")):
        advice = "Install it, as with: sudo apt install bubblewrap."
        if sys.platform != "linux":
            advice = "It needs Linux: mark in WSL 2 or a virtual machine, and install it there."
        raise ValueError(
            f"Nothing was run, because the sandbox, bubblewrap, is missing. {advice} {WITHOUT_ONE}"
        )
    own = {"HOME": HOME, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
    own |= {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
    launcher = Launcher(_bubblewrap(program), own | _environment())
    command = launcher.command(f"import gapviz, {__package__}.student_side; {TRIAL}")
    trial = subprocess.run(command, env=launcher.environment, capture_output=True, text=True)
    if trial.returncode:
        cause = trial.stderr.strip().rpartition("\n")[2]
        raise ValueError(
            f"Nothing was run, because Python does not start under bubblewrap here ({cause}). "
            f'A container or AppArmor may forbid it: see "The sandbox" in docs/homework.md. {WITHOUT_ONE}'
        )
    return launcher
