"""What a handout has in place of a check that holds its answer. Handouts call these by name."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gapproof import Script

from .answers import NotAttempted, NotChecked, filled
from .functions import Example, on_examples


@dataclass(frozen=True)
class AtExamples:
    """For a function, by its values at a few inputs. `names` are those of its arguments."""

    names: Sequence[str]
    examples: Sequence[Example]

    def __call__(self, answer: Any) -> str | None:
        return on_examples(self.names, self.examples)(answer)

    @property
    def caveat(self) -> str:
        return f"It was tried at only {len(self.examples)} inputs here. Marking tries many more."


def in_marking_only(answer: Any) -> None:
    if isinstance(answer, Script) and answer.has_blanks:
        raise NotAttempted
    filled(list(answer.values()) if isinstance(answer, dict) else answer)
    raise NotChecked
