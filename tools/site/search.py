"""What Sphinx's search cannot find: problems by their number, and words inside Chinese text."""

import re
from collections.abc import Callable
from functools import partial

from nbformat import NotebookNode

PROBLEM = re.compile(r"^()\*\*(\d+\.[\dA-Z]+)\b ?([^*]*?)\.?\*\*", re.M)
GLOSSARY_ROW = re.compile(r"^(\| )([^|\n]+) \| ([^|\n]*[一-鿿][^|\n]*) \|", re.M)

Entry = dict[str, str]


def _problem(number: str, kind: str) -> Entry:
    title = f"Exercise {number}: {kind}" if kind else f"Homework {number}"
    return {"number": number, "title": title, "id": f"problem-{number.replace('.', '-').lower()}"}


def _term(english: str, chinese: str) -> Entry:
    name = "-".join(re.findall(r"[a-z0-9]+", english.lower()))
    return {"chinese": chinese, "title": f"{chinese} · {english}", "id": f"term-{name}"}


def add_anchors(notebook: NotebookNode) -> list[Entry]:
    """Give each problem and each row of the glossary a place to link to, and list them."""
    entries = []

    def anchored(entry_for: Callable[[str, str], Entry], found: re.Match[str]) -> str:
        entries.append(entry := entry_for(found[2], found[3]))
        before = found[1]
        return f'{before}<span id="{entry["id"]}"></span>{found[0].removeprefix(before)}'

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = PROBLEM.sub(partial(anchored, _problem), cell.source)
            cell.source = GLOSSARY_ROW.sub(partial(anchored, _term), cell.source)
    return entries
