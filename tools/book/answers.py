"""Move hints and solutions to the back of the book, and leave page references both ways.

The hints stand apart from the solutions, so that a reader can take a hint and see no more.
"""

import re
import sys

from bs4 import BeautifulSoup, Tag

from .markup import parsed

PROBLEM = re.compile(r"(\d+)\.(\d+|[A-Z])\b")
MARKING_SCHEME = re.compile(r"Marks out of \d+")


class Answers:
    def __init__(self, marking_schemes: bool) -> None:
        self.marking_schemes = marking_schemes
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

        if not self.marking_schemes:
            for opening in cell("em", string=MARKING_SCHEME):
                opening.parent.extract()
        hints = [part.extract() for part in cell("details") if part.summary.text.startswith("Hint")]
        references = []
        if hints:
            _file(self.hints, "hint", number, hints, chapter.h1.text)
            references.append(_reference("Hints" if hints[1:] else "Hint", f"hint-{number}"))
        _file(self.solutions, "solution", number, list(cell.children), chapter.h1.text)
        references.append(_reference("Solution", f"solution-{number}"))
        chapter.append(parsed(f'<p class="references">{" · ".join(references)}</p>'))

    def add_checked_proof(self, cell: BeautifulSoup) -> None:
        """To the last solution, with all its steps."""
        for checked in cell.select("details.gapviz-checked"):
            verdict = checked.summary.extract()
            verdict.name = "p"
            verdict["class"] = "verdict"
            checked.append(verdict)
            checked.insert(0, parsed('<p class="lead-in"><b>The checked proof.</b></p>'))
            checked.unwrap()
        self.solutions.select(".answer")[-1].append(cell)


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
