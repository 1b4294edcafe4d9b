"""Build the book: python -m tools.book [--marking-schemes] [FILE]"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gapcourse.release import SERIES

from ..notebooks import CHAPTERS, START
from ..site import npm
from ..site.proof_styles import proof_styles
from .markup import CODE_STYLES
from .parts import parts_of
from .printing import STATIC, print_to_pdf, printer

# With fonts of its own, the book needs only a Chinese one from the machine.
FONTS = {
    "@fontsource/source-serif-4@5.3.1": ("400", "600", "files/"),
    "@fontsource/source-sans-3@5.3.2": ("400", "600", "files/"),
    "@fontsource/source-code-pro@5.3.1": ("400", "600", "files/"),
}
FONT_OF_SYMBOLS = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans.ttf"


def build(
    target: Path, chapters: Sequence[Path] = (START, *CHAPTERS), marking_schemes: bool = False
) -> None:
    if target.is_dir() or not target.parent.is_dir():
        sys.exit(f"Cannot write {target}. Name a file in a folder that exists.")
    with printer() as page, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            npm.fetch(npm.MATHJAX | FONTS, folder)
        except subprocess.CalledProcessError:
            sys.exit("npm could not fetch MathJax and the fonts. Check your network.")
        shutil.copy(FONT_OF_SYMBOLS, folder)
        shutil.copytree(STATIC, folder, dirs_exist_ok=True)
        html = folder / "book.html"
        html.write_text(_html(chapters, marking_schemes), encoding="utf-8")
        pdf = print_to_pdf(page, html)
    _replace(target, pdf)
    print(f"Open {target.resolve()}")


def _html(chapters: Sequence[Path], marking_schemes: bool) -> str:
    templates = Environment(loader=FileSystemLoader(STATIC), undefined=StrictUndefined)
    return templates.get_template("book.html").render(
        parts=parts_of(chapters, marking_schemes),
        styles=proof_styles() + CODE_STYLES,
        version=SERIES,
        marking_schemes=marking_schemes,
    )


def _replace(target: Path, pdf: bytes) -> None:
    """In one step, so that a full disk leaves the earlier book whole."""
    draft = target.with_name(f"{target.name}.part")
    try:
        draft.write_bytes(pdf)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        sys.exit(f"Cannot write {target}: {error.strerror}.")
