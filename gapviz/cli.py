"""The `gapviz` command."""

import argparse
from pathlib import Path

from .showing.figures import write_figures


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="gapviz", description="A course in online learning.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    figures = commands.add_parser("figures", help="write the course's figures as PNG and PDF")
    figures.add_argument("dir", nargs="?", type=Path, default="figures", help="default: figures")
    figures.set_defaults(run=lambda given: print(*write_figures(given.dir), sep="\n"))

    given = parser.parse_args(argv)
    try:
        given.run(given)
    except OSError as error:
        parser.exit(1, f"gapviz: cannot write to {error.filename}: {error.strerror}\n")
