import argparse
from pathlib import Path

from .building import build

parser = argparse.ArgumentParser("python -m tools.book", description="Print the course as one PDF.")
parser.add_argument("file", nargs="?", type=Path, default="book.pdf", help="default: book.pdf")
parser.add_argument(
    "--marking-schemes",
    action="store_true",
    help="print the lecturer's copy, with a marking scheme under each homework's solution",
)
options = parser.parse_args()
build(options.file, marking_schemes=options.marking_schemes)
