"""Count the marks on the stored notebooks' proof steps, but for exercises, and the kernel's lines."""

from collections import Counter
from pathlib import Path

from gapviz.proving import kernel

from .notebooks import CHAPTERS, read


def summary() -> str:
    marks: Counter[str] = Counter()
    for cell in (cell for path in CHAPTERS for cell in read(path).cells):
        for output in cell.get("outputs", []):
            marks.update(output.get("metadata", {}).get("gapviz", {}).get("marks", {}))
    return f"{marks['proved']} proved, {marks['tested']} tested and {marks['cited']} cited"


def kernel_size() -> str:
    files = list(Path(kernel.__file__).parent.glob("*.py"))
    lines = sum(len(file.read_bytes().splitlines()) for file in files)
    return f"{lines:,} lines in {len(files)} files"


if __name__ == "__main__":
    print(f"Proof steps: {summary()}. The kernel: {kernel_size()}.")
