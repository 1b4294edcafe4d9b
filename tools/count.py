"""Count the marks on the proof steps of the stored notebooks, leaving out the exercises."""

from collections import Counter

from .notebooks import CHAPTERS, read


def summary() -> str:
    marks: Counter[str] = Counter()
    for cell in (cell for path in CHAPTERS for cell in read(path).cells):
        for output in cell.get("outputs", []):
            marks.update(output.get("metadata", {}).get("gapviz", {}).get("marks", {}))
    return f"{marks['proved']} proved, {marks['tested']} tested and {marks['cited']} cited"


if __name__ == "__main__":
    print(summary())
