"""What Sphinx's search cannot find: problems by their number, and the glossary's definitions."""

import re
from typing import Any

from nbformat import NotebookNode

from .in_browser.outputs import markdown

PROBLEM = re.compile(r"^\*\*(\d+\.[\dA-Z]+)\b ?([^*]*?)\.?\*\*", re.M)
GLOSSARY_ROW = re.compile(
    r"^\| (?P<english>[^|\n]+) \| (?P<chinese>[^|\n]*[一-鿿][^|\n]*)"
    r" \| (?P<definition>[^|\n]+) \| (?P<chapters>[^|\n]*\d[^|\n]*) \|",
    re.M,
)

Entry = dict[str, Any]


def _problem(number: str, kind: str) -> Entry:
    title = f"Exercise {number}: {kind}" if kind else f"Homework {number}"
    return {"number": number, "title": title, "id": f"problem-{number.replace('.', '-').lower()}"}


def _names(english: str, chinese: str) -> list[str]:
    """A row may have several, and an abbreviation in brackets."""
    in_full = re.sub(r" \(.*?\)", "", english)
    names = [
        english,
        *in_full.split(","),
        *re.split(r",| and ", in_full),
        *re.findall(r"\((.*?)\)", english),
        *re.split("[，（）]", chinese),
    ]
    return list(dict.fromkeys(filter(None, (name.strip(" †◇") for name in names))))


def _term(english: str, chinese: str, definition: str, chapters: str) -> Entry:
    return {
        "names": _names(english, chinese),
        "title": f"{english} · {chinese}",
        "id": "-".join(["term", *re.findall(r"[a-z0-9]+", english.lower())]),
        "definition": markdown.renderInline(definition),
        "chapters": [int(number) for number in re.findall(r"\d+", chapters)],
    }


def add_anchors(notebook: NotebookNode) -> list[Entry]:
    """Give each problem and each row of the glossary a place to link to, and list them."""
    entries = []

    def anchor(entry: Entry) -> str:
        entries.append(entry)
        return f'<span id="{entry["id"]}"></span>'

    def problem(found: re.Match[str]) -> str:
        return anchor(_problem(*found.groups())) + found[0]

    def row(found: re.Match[str]) -> str:
        return "| " + anchor(_term(**found.groupdict())) + found[0].removeprefix("| ")

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = GLOSSARY_ROW.sub(row, PROBLEM.sub(problem, cell.source))
    return entries
