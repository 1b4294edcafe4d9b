"""A proof as it was typed, in plain data, so that it can be checked again somewhere else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..proof import Proof


def step_of(proof: Proof, number: int) -> str:
    return f"step {number} of '{proof.name}'" if proof.name else f"step {number}"


def first_fault(proofs: Iterable[Proof]) -> str:
    """The first line that is not proved, if there is one."""
    for proof in proofs:
        for number, line in enumerate(proof.lines):
            if line.mark not in (None, "proved"):
                fault = f"{step_of(proof, number)} is marked {line.mark}"
                if line.mark == "unknown" and len(set(line.cites)) > 1:
                    return f"{fault}, and names several facts. Give each a line of its own"
                return fault
    return ""


@dataclass
class Script:
    """Nothing in it is trusted but its admitted faults."""

    calls: list[dict[str, Any]]  # the last is the proof itself
    facts: dict[str, str]  # those that it names, or that its lemmas name
    has_blanks: bool
    fault: str

    @classmethod
    def of(cls, proof: Proof) -> "Script":
        used = proof.with_its_lemmas()
        # A lemma that is not cited may still show that a line is well defined.
        earlier = (lemma for lemma in proof.lemmas(proof.earlier) if lemma.status == "proved")
        cited = (name for part in used for name in part.cites)
        return cls(
            [part.call for part in (*earlier, proof)],
            {name: proof.facts[name] for name in cited if name in proof.facts},
            any(part.draft.has_blanks for part in used),
            first_fault(used),
        )
