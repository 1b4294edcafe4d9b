"""Split the text of a proof into its heading and its lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

RELATION = re.compile(r"(=>|<=|>=|==?|<|>|≤|≥)?\s*(.*)")
SPELLINGS = {"=": "==", "≤": "<=", "≥": ">="}
# In a reason: $mathematics$, or [a fact], or [a lemma: q = the value to use it at].
CITATION = re.compile(r"\$([^$]*)\$|\[([^\]:]+)(?::([^\]]*))?\]")


@dataclass
class Step:
    number: int
    relation: str
    text: str
    reason: str

    def citations(self) -> list[tuple[str, dict[str, str]]]:
        """The facts that the reason names, each with the values for its variables."""
        return [
            (name.strip(), dict(re.findall(r"(\w+)\s*=\s*([^;]*[^;\s])", values)))
            for _, name, values in CITATION.findall(self.reason)
            if name
        ]


@dataclass
class Script:
    """`variables` and `condition` come from a first line `case ...` or `for q: ...`."""

    variables: list[str]
    condition: str | None
    steps: list[Step]

    def conclusion(self) -> str:
        relations = {step.relation for step in self.steps[1:]}
        if relations <= {"=>"}:
            return self.steps[-1].text
        if "=>" in relations or (relations & {"<", "<="} and relations & {">", ">="}):
            raise ValueError("A chain must run one way: it cannot mix <=, >= and =>.")
        overall = next(r for r in ("<", ">", "<=", ">=", "==") if r in relations)
        return f"({self.steps[0].text}) {overall} ({self.steps[-1].text})"


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where a reading error happened."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None


def read_script(source: str) -> Script:
    script = Script([], None, [])
    for row in source.splitlines():
        text, _, reason = (part.strip() for part in row.partition("#"))
        relation, rest = RELATION.findall(text)[0]
        if not script.steps and (heading := re.fullmatch(r"(?:case|for ([\w, ]+):) (.*)", text)):
            if script.condition:
                raise ValueError("A proof has one heading. Join the conditions with 'and'.")
            script.variables, script.condition = re.findall(r"\w+", heading[1] or ""), heading[2]
        elif script.steps and not relation and text[:1] in ("", "+", "-", "*"):
            last = script.steps[-1]  # a long line, continued
            last.text, last.reason = (
                f"{last.text} {text}".strip(),
                f"{last.reason} {reason}".strip(),
            )
        elif text:
            if bool(relation) != bool(script.steps):
                raise ValueError(
                    f"Step {len(script.steps)}, `{text}`: the first line is a formula, "
                    "and each later one starts with =, <=, <, >=, > or =>."
                )
            script.steps.append(
                Step(len(script.steps), SPELLINGS.get(relation, relation), rest, reason)
            )
    if not script.steps:
        raise ValueError("The proof has no steps.")
    return script
