"""Count the chapters' checked theorems, and what they assume: python -m tools.count"""

from collections import Counter

from gapviz.proofs import Setting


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
    print("Steps that are argued in words are not counted. The start page lists them.")
