"""Tell an answer that was begun from one that was never touched. Both still have a `...`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..cells.reading import exercises_in
from ..cells.statements import statements_of

COMMENT_IN_A_PROOF = re.compile(r"#.*?(?=\\n|$)|\\n", re.M)
TOKEN = re.compile(r"\.\.\.|\w+|\S")


class Blanks(NamedTuple):
    """Counts and not text, because an older release's exercise may have other names in it."""

    left: int
    tokens: int  # in the statements that have them

    def goes_beyond(self, as_set: "Blanks") -> bool:
        return self.left > 0 and (self.left != as_set.left or self.tokens > as_set.tokens)


def blanks_in(cells: Iterable[str]) -> dict[str, Blanks]:
    """By exercise."""
    found: dict[str, Blanks] = {}
    for cell in cells:
        tokens = []
        for statement in statements_of(cell) if exercises_in([cell]) else ():
            if "..." in statement:
                tokens += TOKEN.findall(COMMENT_IN_A_PROOF.sub(" ", statement))
            if exercises := exercises_in([statement]):
                found |= dict.fromkeys(exercises, Blanks(tokens.count("..."), len(tokens)))
                tokens = []
    return found
