"""Move hints and solutions to the back of the book, and leave page references both ways.

The hints stand apart from the solutions, so that a reader can take a hint and see no more.
"""

import re
import sys

from bs4 import BeautifulSoup, Tag

from .markup import parsed

PROBLEM = re.compile(r"(\d+)\.(\d+|[A-Z])\b")


class Answers:
    def __init__(self) -> None:
        self.hints = parsed("")
        self.solutions = parsed("")

    def take(self, cell: BeautifulSoup, chapter: BeautifulSoup) -> None:
        """The cell answers the last problem that the chapter has so far."""
        names = chapter.select("p > strong:first-child")
        numbered = [name for name in names if PROBLEM.match(name.text)]
        if not numbered or numbered[-1].parent.has_attr("id"):
            sys.exit(f"A solution in “{chapter.h1.text}” follows no numbered problem.")
        number = PROBLEM.match(numbered[-1].text)[0]
        numbered[-1].parent.attrs = {"id": f"problem-{number}", "class": "problem"}

        hints = [part.extract() for part in cell("details") if part.summary.text.startswith("Hint")]
        references = []
        if hints:
            _file(self.hints, "hint", number, hints, chapter.h1.text)
            references.append(_reference("Hints" if hints[1:] else "Hint", f"hint-{number}"))
        _file(self.solutions, "solution", number, list(cell.children), chapter.h1.text)
        references.append(_reference("Solution", f"solution-{number}"))
        chapter.append(parsed(f'<p class="references">{" · ".join(references)}</p>'))


def _reference(words: str, anchor: str) -> str:
    return f'<a href="#{anchor}">{words} on page <span class="page"></span></a>'


def _file(back: BeautifulSoup, kind: str, number: str, content: list[Tag], chapter: str) -> None:
    if not back.find("h2", string=chapter):
        back.append(back.new_tag("h2", string=chapter))
    problem = "Homework" if number[-1].isalpha() else "Exercise"
    entry = parsed(
        f'<div class="answer" id="{kind}-{number}"><header><b>{kind.title()} {number}</b> '
        f"{_reference(problem, f'problem-{number}')}</header></div>"
    ).div
    entry.extend(content)
    for folded in entry("details"):
        label = folded.summary.extract().text
        if label != kind.title():  # such as "Hint 2"
            (folded.p or folded).insert(0, parsed(f"<b>{label.removeprefix('Hint ')}.</b> "))
        folded.unwrap()
    back.append(entry)
