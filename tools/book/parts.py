"""The parts of the book in their order: the chapters, the reference pages, and the answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from ..notebooks import read
from .answers import Answers
from .cells import printed
from .markup import parsed

REFERENCE_PAGES = re.compile(r"Notation|Glossary")


@dataclass
class Part:
    anchor: str
    title: str
    body: BeautifulSoup
    number: str = ""

    def __post_init__(self) -> None:
        for count, section in enumerate(self.sections, 1):
            section["id"] = f"{self.anchor}-section-{count}"

    @property
    def sections(self) -> list[Tag]:
        return self.body.find_all("h2")


def parts_of(paths: Sequence[Path]) -> list[Part]:
    answers = Answers()
    chapters = [_chapter(path, answers) for path in paths]
    return [
        *chapters,
        *_take_reference_pages(chapters[0]),
        Part("hints", "Hints", answers.hints),
        Part("solutions", "Solutions", answers.solutions),
    ]


def _chapter(path: Path, answers: Answers) -> Part:
    body = parsed("")
    for cell in read(path).cells:
        if "play" in cell.metadata.get("tags", []):
            continue
        content = parsed(printed(cell))
        for link in content.select('a[href$=".ipynb"]'):
            link["href"] = f"#{Path(link['href']).stem}"
        if "solution" in cell.metadata.get("tags", []):
            answers.take(content, body)
        else:
            body.append(content)
    _flatten_folds(body)
    number, _, title = body.h1.extract().decode_contents().partition(" · ")
    for count, figure in enumerate(body.find_all("figure"), 1):
        _add_caption(figure, f"Figure {number}.{count}")
    return Part(path.stem, title, body, number)


def _flatten_folds(body: BeautifulSoup) -> None:
    """On paper nothing folds. Of the checker's closed folds, only the verdict is printed."""
    for example in body.select("details.gapviz-example"):
        example.decompose()
    for checked in body.select("details.gapviz-checked"):
        checked.summary.name = "p"
        checked.p["class"] = "verdict"
        checked.replace_with(checked.p.extract())
    for closed in body.select("details.gapviz-fold:not([open])"):
        closed.decompose()
    for folded in body.find_all("details"):
        folded["open"] = ""


def _add_caption(figure: Tag, name: str) -> None:
    """Where the notebook has no sentence under a picture, the picture's description serves."""
    sentences = [paragraph.extract().decode_contents() for paragraph in figure.find_all("p")]
    caption = parsed(f"<figcaption><b>{name}</b> {' '.join(sentences)}</figcaption>")
    if not sentences:
        caption.figcaption.append(figure.img["alt"])
    figure.append(caption)


def _take_reference_pages(introduction: Part) -> list[Part]:
    """These sections end the first notebook. A book has them at its back."""
    parts = []
    for heading in reversed(introduction.body.find_all("h2", string=REFERENCE_PAGES)):
        body = parsed("")
        body.extend(heading.find_next_siblings())
        for subsection in body.find_all("h3"):
            subsection.name = "h2"
        title = heading.extract().text
        parts.insert(0, Part(title.split()[0].lower(), title, body))
    return parts
