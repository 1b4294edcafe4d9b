"""Turn the notebooks' links to each other into links within the book."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from .markup import parsed


def _letters(heading: str) -> str:
    """What a heading and a link to it have in common."""
    return re.sub(r"[\W_]", "", heading).lower()


class Links:
    def __init__(self) -> None:
        # By notebook and heading. The notebook's start has the heading "".
        self.anchors: dict[str, dict[str, str]] = {}
        self.links: list[tuple[str, Tag]] = []

    def add(self, notebook: Path, anchor: str, title: str, body: BeautifulSoup) -> None:
        """Note the places of one part of the book, and give each heading its anchor."""
        anchors = self.anchors.setdefault(notebook.name, {"": anchor})
        anchors[_letters(title)] = anchor
        for count, heading in enumerate(body.find_all(["h2", "h3"]), 1):
            heading["id"] = f"{anchor}-section-{count}"
            anchors.setdefault(_letters(heading.text), heading["id"])

    def collect(self, notebook: Path, cell: BeautifulSoup) -> None:
        self.links += [(notebook.name, link) for link in cell.select("a[href]")]

    def resolve(self, chapters: Iterable[str]) -> None:
        """A reader finds the `chapters` by their numbers. A link to another place gets its page."""
        numbered = set(chapters)
        for origin, link in self.links:
            address = urlsplit(link["href"])
            anchors = self.anchors.get(address.path or origin)
            if address.scheme or anchors is None:  # it is not in this book
                link.unwrap()
                continue
            anchor = anchors.get(_letters(unquote(address.fragment)))
            if anchor is None:
                sys.exit(f"In {origin}, the link to {unquote(link['href'])} names no heading.")
            link["href"] = f"#{anchor}"
            if anchor not in numbered:
                link.append(parsed(' (page&nbsp;<span class="page"></span>)'))
