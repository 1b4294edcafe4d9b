import argparse
from pathlib import Path

from .building import build

parser = argparse.ArgumentParser("python -m tools.book", description="Print the course as one PDF.")
parser.add_argument("file", nargs="?", type=Path, default="book.pdf", help="default: book.pdf")
build(parser.parse_args().file)
