"""Count the chapters' checked theorems, and what they assume: python -m tools.count"""

from collections import Counter

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from nbformat import NotebookNode

from gapviz.chapters.c00_start.pictures import CORE
from gapviz.proofs import Setting

from .notebooks import CHAPTERS, read

MARKDOWN = MarkdownIt("commonmark").enable("table")


def _formulas_in_tables(markdown: str) -> int:
    page = BeautifulSoup(MARKDOWN.render(markdown), "html.parser")
    for closed in page.select("details:not([open])"):
        closed.decompose()
    rows = page.select(".gapviz-proof > table > tbody > tr")
    return sum(r"$\displaystyle" in row.text for row in rows)


def formulas_on_the_page(notebook: NotebookNode) -> int:
    """The checker's formulas that a lesson shows with its folds closed, up to its exercises."""
    count = 0
    for cell in notebook.cells:
        if "## Exercises" in cell.source:
            break
        for output in cell.get("outputs", []):
            count += output.get("metadata", {}).get("gapviz", {}).get("formulas", 0)
            count += _formulas_in_tables(output.get("data", {}).get("text/markdown", ""))
    return count


def assumed() -> dict[str, int]:
    """Each given that a result takes on trust from the literature, with its chapter."""
    results = Setting.results.values()
    return {name: result["chapter"] for result in results for name in result["cited"]}


def summary() -> str:
    titles = Counter(result["title"] for result in Setting.results.values())
    return (
        f"{titles['Theorem']} theorems and {titles['Lemma']} named lemmas, "
        f"with {len(assumed())} assumed results among their givens"
    )


if __name__ == "__main__":
    print(f"Checked: {summary()}.")
    for name, chapter in assumed().items():
        print(f"  assumed in chapter {chapter}: {name}")
    print("Steps that are argued in words are not counted. look-it-up.ipynb lists them.")
    counts = [formulas_on_the_page(read(path)) for path in CHAPTERS]
    print(f"With the folds closed, the core shows {sum(counts[n] for n in CORE)} checked formulas.")
    print("  by chapter:", ", ".join(f"{n}: {count}" for n, count in enumerate(counts)))
