"""The `gapviz` command."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import release
from .copies import SEE_CHANGELOG, Folder, Report, copy_course


def _tell(report: Report) -> None:
    if report.saved_by_hand:
        print(
            f"In {release.COURSE}, these were saved in JupyterLab: {', '.join(report.saved_by_hand)}"
        )
        print(f"They were copied with your changes. {SEE_CHANGELOG}")
    if report.updated:
        print(f"Brought up to date: {', '.join(report.updated)}")
    if report.kept:
        print(f"Kept as you left them: {', '.join(report.kept)}")
    for name, beside in report.newer.items():
        print(f"Kept your {name}. The course's latest version is beside it: {beside}")
    for name, cause in report.failed.items():
        print(f"Could not update {name}: {cause}. Nothing of yours was changed.", file=sys.stderr)


def _lab(folder: Path, options: list[str]) -> None:
    from . import lab

    if bare := [option for option in options if lab.lacks_a_value(option)]:
        advice = "If it is an option that takes a value, write it with =, as in --port=8890."
        if not bare[0].startswith("-"):
            advice = 'If the name of the folder has a space, put it in quotes: "my course".'
        raise ValueError(f"{bare[0]} is not understood. {advice}")
    if folder.resolve() == release.COURSE.resolve():
        print("You are editing the course's source. To study or to lecture, use a copy: gapviz lab")
        lab.trust(release.chapter_files())
    else:
        report = copy_course(folder)
        _tell(report)
        if report.failed and not any(folder.glob("*.ipynb")):
            sys.exit(f"gapviz: cannot write to {folder}. Name another folder.")
        lab.trust(report.ours)
    print(f"The notebooks are in {folder.resolve()}", flush=True)
    lab.launch(folder, options)


def _handout(folder: Path, chapters: list[int]) -> None:
    from .handout import handouts
    from .lab import trust

    report = Folder(folder, handouts=True).receive(handouts(chapters))
    _tell(report)
    trust(report.ours)
    if report.failed:
        sys.exit(1)
    print(f"The notebooks are in {folder.resolve()}")


def _figures(folder: Path, long: bool) -> None:
    from .showing.figures import write_figures

    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # fail now, not after minutes of work
    print(*write_figures(folder, long), sep="\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="gapviz", description="A course in online learning.")
    parser.add_argument("--version", action="version", version=f"gapviz {release.version()}")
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
    # A folder's name may not fit the terminal's encoding.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    parser = _parser()
    given, others = parser.parse_known_args(argv)
    if others and given.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if given.dir.is_file():
        parser.error(f"{given.dir} is a file. Name a folder.")
    try:
        if given.command == "figures":
            _figures(given.dir, given.long)
        elif given.command == "handout":
            _handout(given.dir, given.chapters)
        else:
            _lab(given.dir, others)
    except OSError as error:
        place = error.filename or given.dir
        parser.exit(1, f"gapviz: cannot write to {place}: {error.strerror}. Name another folder.\n")
    except ValueError as error:
        parser.exit(1, f"gapviz: {error}\n")
