"""Count the chapters' checked theorems and what they assume, and the kernel's lines."""

import re
from collections import Counter
from pathlib import Path

from gapproof import kernel
from gapproof.checking.citing import results

from .notebooks import CHAPTERS, read


def assumed() -> dict[str, int]:
    """Each given that a stored box labels as assumed, with its chapter."""
    found = {}
    for path in CHAPTERS:
        for output in (it for cell in read(path).cells for it in cell.get("outputs", [])):
            page = output.get("data", {}).get("text/markdown", "")
            names = re.findall(r"^\| <i>([^<]*)</i> \|.*>assumed</span> \|$", page, re.M)
            found |= dict.fromkeys(names, int(path.name[:2]))
    return found


def summary() -> str:
    titles = Counter(it["title"] for it in results().values())
    return (
        f"{titles['Theorem']} theorems and {titles['Lemma']} named lemmas, "
        f"with {len(assumed())} assumed results among their givens"
    )


def kernel_size() -> str:
    files = list(Path(kernel.__file__).parent.glob("*.py"))
    lines = sum(len(file.read_bytes().splitlines()) for file in files)
    return f"{lines:,} lines in {len(files)} files"


if __name__ == "__main__":
    print(f"Checked: {summary()}.")
    print(*(f"  assumed in chapter {n}: {name}" for name, n in assumed().items()), sep="\n")
    print("Steps that are argued in words are not counted. The start page lists them.")
    print(f"The kernel: {kernel_size()}.")
