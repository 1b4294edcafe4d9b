"""Start JupyterLab on a folder, with this Python as its kernel."""

import sqlite3
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

import nbformat
import zmq
from ipykernel.kernelspec import KERNEL_NAME, RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from .cells.reading import notebooks_in
from .release import START


class OwnKernel(KernelSpecManager):
    """The chapters ask for "python3". A kernel of that name may be another Python, without gapviz."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == KERNEL_NAME:
            return KernelSpec(resource_dir=str(RESOURCES), **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


def trust(files: Iterable[Path]) -> None:
    """Sign notebooks. Until it is all run, an unsigned one loses its sliders at each reload."""
    try:
        with NotebookNotary() as notary:
            for file in files:
                notary.sign(nbformat.read(file, as_version=4))
    except (OSError, sqlite3.Error) as error:
        print(f"Could not mark the notebooks as trusted: {error}", file=sys.stderr)


def lacks_a_value(option: str) -> bool:
    """JupyterLab's flags stand alone. Every other option is written with =."""
    return "=" not in option and option.lstrip("-") not in LabApp.flags


def arguments(folder: Path, options: Sequence[str]) -> list[str]:
    ours = [
        "--allow-root",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--ServerApp.kernel_spec_manager_class={__name__}.{OwnKernel.__name__}",
    ]
    if notebooks := notebooks_in(folder):
        # A handout may not have the start page.
        start = next((file for file in notebooks if file.name == START), notebooks[0])
        ours.append(f"--LabApp.default_url=/lab/tree/{quote(start.name)}")
    if zmq.has("curve"):
        ours.append("--MappingKernelManager.transport_encryption=auto")
    # Jupyter refuses an option that comes twice.
    given = {option.partition("=")[0] for option in options}
    return [*(option for option in ours if option.partition("=")[0] not in given), *options]


def launch(folder: Path, options: Sequence[str]) -> None:
    LabApp.launch_instance(arguments(folder, options))
