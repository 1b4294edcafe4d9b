"""The parts of the book in their order: the chapters, the reference pages, and the answers."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from ..notebooks import LOOK_IT_UP, START, givens_in, read
from .answers import Answers
from .cells import printed
from .exercises import CodeExercise, ProofExercise
from .links import Links
from .markup import parsed

LATER_VIEW = re.compile(r"\([b-z]\) ")


@dataclass
class Part:
    anchor: str
    title: str
    body: BeautifulSoup
    number: str = ""
    sections: list[Tag] = field(default_factory=list)  # those that the contents list


def parts_of(chapters: Sequence[Path], marking_schemes: bool) -> list[Part]:
    answers = Answers(marking_schemes)
    links = Links()
    parts = [_chapter(path, answers, links) for path in chapters]
    _number_figures(parts)
    parts += _reference_pages(answers, links)
    links.resolve(part.anchor for part in parts if part.number)
    return [
        *parts,
        Part("hints", "Hints", answers.hints),
        Part("solutions", "Solutions", answers.solutions),
    ]


def _body(path: Path, answers: Answers, links: Links) -> BeautifulSoup:
    """A notebook without its answers."""
    body = parsed("")
    exercise = None  # until its solution comes
    for cell in read(path).cells:
        tags = cell.metadata.get("tags", [])
        if "play" in tags:
            continue
        if "exercise" in tags:
            exercise = ProofExercise(cell) if givens_in(cell.source) else CodeExercise(cell)
            body.append(exercise.problem())
            continue
        content = parsed(printed(cell))
        links.collect(path, content)
        if path == START and content.h1:  # the title page has its title
            content.h1.string = "Introduction"
        if "solution" in tags:
            if exercise:
                code = content.select("pre.code")[-1]
                code.replace_with(exercise.solution(code.text))
                exercise = None
            answers.take(content, body)
        elif "checked-solution" in tags:
            _drop_asides(content)
            answers.add_checked_proof(content)
        else:
            _flatten_folds(content)
            body.append(content)
    return body


def _chapter(path: Path, answers: Answers, links: Links) -> Part:
    body = _body(path, answers, links)
    heading = body.h1.extract()
    number, _, title = heading.decode_contents().rpartition(" · ")
    links.add(path, path.stem, heading.text, body)
    return Part(path.stem, title, body, number, body.find_all("h2"))


def _reference_pages(answers: Answers, links: Links) -> list[Part]:
    """Each section of the notebook is a part."""
    parts = []
    for element in _body(LOOK_IT_UP, answers, links).find_all(recursive=False):
        if element.name == "h2":
            anchor = element.text.partition(" · ")[0].lower().replace(" ", "-")
            parts.append(Part(anchor, element.text, parsed("")))
        elif parts:  # what comes before them is only their table of contents
            element.name = {"h3": "h2", "h4": "h3"}.get(element.name, element.name)
            parts[-1].body.append(element)
    for part in parts:
        part.sections = part.body.find_all("h2")
        links.add(LOOK_IT_UP, part.anchor, part.title, part.body)
    return parts


def _drop_asides(content: BeautifulSoup) -> None:
    """What the checker folds away beside a proof, or repeats to save scrolling."""
    asides = (
        ".gapviz-example, .gapviz-fold:not([open], .gapviz-checked), .gapviz-checked .gapviz-facts"
    )
    for aside in content.select(asides):
        aside.extract()


def _flatten_folds(content: BeautifulSoup) -> None:
    """On paper nothing folds. Of the steps behind a write-up, only the verdict is printed."""
    _drop_asides(content)
    for checked in content.select("details.gapviz-checked"):
        checked.summary.name = "p"
        checked.p["class"] = "verdict"
        checked.replace_with(checked.p.extract())
    for folded in content.find_all("details"):
        folded["open"] = ""


def _number_figures(chapters: Sequence[Part]) -> None:
    """The views of a picture share its number. The introduction counts with chapter 0."""
    counts = Counter()
    for chapter in chapters:
        number = chapter.number or "0"
        for caption in chapter.body.select("figure > p"):
            if not (caption.b and LATER_VIEW.match(caption.b.text)):
                counts[number] += 1
            caption.name = "figcaption"
            caption.attrs = {}
            if settings := caption.i:
                settings.string = settings.text.replace(" = ", "\xa0=\xa0")
            caption.insert(0, parsed(f'<b class="number">Figure {number}.{counts[number]}</b> '))
