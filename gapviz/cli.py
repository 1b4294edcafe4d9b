"""The `gapviz` command."""

import argparse
import tempfile
from pathlib import Path

from .copies import copy_course, write_handout
from .showing.figures import write_figures

# JupyterLab options that take no value. After any other, a bare value would be read as the folder.
FLAGS = ("--no-browser", "--debug")


def _report(folder: Path, kept: list[str]) -> None:
    for name in kept:
        print(f"Kept your {name}: it differs from the course's. Rename it to get a fresh copy.")
    print(f"The notebooks are in {folder.resolve()}", flush=True)


def _open_lab(folder: Path, jupyter_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp  # slow to import, and only this command needs it

    start = ["--allow-root", f"--ServerApp.root_dir={folder.resolve()}"]
    LabApp.launch_instance(
        [*start, "--LabApp.default_url=/lab/tree/00-start.ipynb", *jupyter_options]
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gapviz", description="A course in online learning.")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")

    lab = commands.add_parser(
        "lab",
        help="copy the course into a folder and open it in JupyterLab",
        epilog="Other options, such as --no-browser or --port=8890, go to JupyterLab.",
    )
    lab.add_argument(
        "dir", nargs="?", type=Path, default="gapviz-course", help="default: %(default)s"
    )

    handout = commands.add_parser("handout", help="write chapters without hints and solutions")
    handout.add_argument("dir", type=Path)
    handout.add_argument("chapters", nargs="+", type=int, help="their numbers, such as 1 2 3")

    figures = commands.add_parser("figures", help="write the course's figures as PNG and PDF")
    figures.add_argument(
        "dir", nargs="?", type=Path, default="figures", help="default: %(default)s"
    )
    figures.add_argument(
        "--long",
        action="store_true",
        help="write the Banditron experiment instead, which takes minutes",
    )
    return parser


def main(argv: list[str] | None = None) -> None:
    parser = _parser()
    given, others = parser.parse_known_args(argv)
    if others and given.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if bare := [option for option in others if "=" not in option and option not in FLAGS]:
        parser.error(f"write JupyterLab's options with =, as in --port=8890, not {bare[0]}")
    try:
        given.dir.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=given.dir).close()  # fail now, not after minutes of work
        if given.command == "figures":
            print(*write_figures(given.dir, given.long), sep="\n")
        elif given.command == "handout":
            _report(given.dir, write_handout(given.dir, given.chapters))
        else:
            _report(given.dir, copy_course(given.dir))
    except OSError as error:
        parser.exit(
            1, f"gapviz: cannot write to {given.dir}: {error.strerror}. Name another folder.\n"
        )
    except ValueError as error:
        parser.exit(1, f"gapviz: {error}\n")
    if given.command == "lab":
        _open_lab(given.dir, others)
