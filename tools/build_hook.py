"""What goes into a wheel, and how an editable install finds the checkout."""

import os
import runpy
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Contents(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            # Python 3.11 reads a .pth file in the locale's encoding, so ours must be ASCII.
            pointer = Path(self.scratch.name) / "gapviz.pth"
            line = f"import os, sys; sys.path.append(os.fsdecode({os.fsencode(self.root)!r}))\n"
            pointer.write_text(line, encoding="ascii")
            files = {pointer.name: pointer}
        else:
            files = runpy.run_path(f"{self.root}/gapcourse/release.py")["shipped_files"]()
        build_data["force_include"] |= {str(file): name for name, file in files.items()}

    def finalize(self, version: str, build_data: dict, artifact_path: str) -> None:
        self.scratch.cleanup()
