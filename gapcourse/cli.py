"""The `gapviz` command."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

from . import release
from .errors import writing_to
from .folder import SEE_CHANGELOG, Folder, Report, copy_course


def _say(*lines: object) -> None:
    """The work goes on if nobody reads any more, as after `| head`."""
    try:
        print(*lines, sep="\n", flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _tell(report: Report) -> None:
    if report.saved_by_hand:
        _say(
            f"In {release.COURSE}, these were saved in JupyterLab: {', '.join(report.saved_by_hand)}"
        )
        _say(f"They were copied with your changes. {SEE_CHANGELOG}")
    if report.updated:
        _say(f"Brought up to date: {', '.join(report.updated)}")
    if report.kept:
        _say(f"Kept as you left them: {', '.join(report.kept)}")
    for name, beside in report.newer.items():
        _say(f"Kept your {name}. The course's latest version is beside it: {beside}")
    for name, cause in report.failed.items():
        print(f"Could not update {name}: {cause}. Nothing of yours was changed.", file=sys.stderr)


def _lab(folder: Path, options: list[str]) -> None:
    from . import lab
    from .handouts.folders import holds_a_handout

    if bare := [option for option in options if lab.lacks_a_value(option)]:
        advice = "If it is an option that takes a value, write it with =, as in --port=8890."
        if not bare[0].startswith("-"):
            advice = 'If the name of the folder has a space, put it in quotes: "my course".'
        raise ValueError(f"{bare[0]} is not understood. {advice}")
    if folder.resolve() == release.COURSE.resolve():
        _say("You are editing the course's source. To study or to lecture, use a copy: gapviz lab")
        lab.trust(release.notebook_files())
    elif holds_a_handout(folder):
        _say("This folder holds a handout, so nothing is added to it.")
    else:
        report = copy_course(folder)
        _tell(report)
        if report.failed and not any(folder.glob("*.ipynb")):
            sys.exit(f"gapviz: cannot write to {folder}. Name another folder.")
        lab.trust(report.ours)
    _say(f"The notebooks are in {folder.resolve()}")
    lab.launch(folder, options)


def _handout(typed: str, notebooks: list[str]) -> None:
    from .handouts.folders import require_no_answers
    from .handouts.writing import handouts
    from .lab import trust

    if re.fullmatch(r"\d\d?([,-]\d\d?)*|.*\.ipynb", typed):
        advice = f"If {typed} is your folder, write ./{typed}"
        raise ValueError(f"The folder comes first, as in: gapviz handout week-1 1 2. {advice}")
    if not notebooks:
        raise ValueError(f"Name the chapters too, as in: gapviz handout {typed} 1 2")
    folder = Path(typed)
    files = handouts(notebooks, folder)
    target = Folder(folder, handouts=True)
    require_no_answers(target, files)
    report = target.receive(files)
    _tell(report)
    trust(report.ours)
    if report.failed:
        sys.exit(1)
    _say(f"The notebooks are in {folder.resolve()}")


def _progress(folder: Path) -> None:
    from .progress import progress

    _say(*progress(folder))


def _mark(path: Path, handouts: list[Path], seconds: float, is_sandboxed: bool) -> None:
    from .marking.marks import mark
    from .marking.sandbox import sandbox, unconfined

    if not 1 <= seconds <= 3600:
        raise ValueError("--seconds must be from 1 to 3600.")
    for line in mark(path, handouts, seconds, sandbox() if is_sandboxed else unconfined()):
        _say(line)


def _figures(folder: Path, long: bool) -> None:
    from gapviz.showing.figures import write_figures

    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # fail now, not after minutes of work
        files = list(write_figures(folder, long))
    _say(*files)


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
    handout.add_argument("dir", help="a folder of its own, such as week-1")
    handout.add_argument(
        "notebooks",
        nargs="*",
        help="chapters' numbers, such as 1 2; tour; look-it-up; and notebooks of your own",
    )

    progress = commands.add_parser("progress", help="show which exercises you have solved")
    progress.add_argument(
        "dir",
        nargs="?",
        type=Path,
        default="gapviz-course",
        help="a folder, or one notebook; default: %(default)s",
    )

    mark = commands.add_parser(
        "mark",
        help="run submitted notebooks in a sandbox, and write marks.csv and a page for each student",
    )
    mark.add_argument(
        "dir",
        type=Path,
        help="a folder or a zip: from Canvas, Moodle or Gradescope, or with one entry for each student",
    )
    mark.add_argument(
        "--handout",
        type=Path,
        action="append",
        default=[],
        help="its folder, or your own notebook with the checks; may be repeated",
    )
    mark.add_argument(
        "--no-sandbox",
        action="store_true",
        help="run the students' code with all your rights, and with the network",
    )
    mark.add_argument(
        "--seconds",
        type=float,
        default=30,
        help="the limit for one statement; default: %(default)s",
    )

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
    if given.command in ("lab", "figures") and given.dir.is_file():
        parser.error(f"{given.dir} is a file. Name a folder.")
    try:
        if given.command == "figures":
            _figures(given.dir, given.long)
        elif given.command == "handout":
            _handout(given.dir, given.notebooks)
        elif given.command == "progress":
            _progress(given.dir)
        elif given.command == "mark":
            _mark(given.dir, given.handout, given.seconds, not given.no_sandbox)
        else:
            _lab(given.dir, others)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        parser.exit(1, f"gapviz: {place}{error.strerror or error}.\n")
    except KeyboardInterrupt:
        parser.exit(130, "gapviz: stopped.\n")
    except ValueError as error:
        parser.exit(1, f"gapviz: {error}\n")
