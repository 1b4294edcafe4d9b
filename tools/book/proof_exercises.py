"""A proof exercise and its solution are Python in the notebook. The checker typesets them here."""

import sys

from bs4 import BeautifulSoup

import gapviz
from gapproof import Proof, Setting, forget_earlier_runs
from gapviz.exercises.grading import Grade, judged_by

from .markup import parsed, prose


class ProofExercise:
    """Its cell states all its givens, so it needs no other cell."""

    def __init__(self, source: str) -> None:
        forget_earlier_runs()
        self.variables = {"gv": gapviz, "display": lambda *shown: None}
        self.unfinished = self._handed_in(source)
        (self.setting,) = (value for value in self.variables.values() if isinstance(value, Setting))
        self.earlier_results = list(self.setting.proofs)

    def problem(self) -> BeautifulSoup:
        """The givens, and the proof with its blanks."""
        boxes = [self.setting._repr_markdown_()]
        if self.earlier_results:
            boxes.append(self.setting.summary(*self.earlier_results)._repr_markdown_())
        chain = parsed(prose(self.unfinished.proof.markdown(with_ending=False)))
        for mark in chain.select("tr > :last-child"):  # they only say that blanks prove nothing
            mark.clear()
        chain.div.attrs.pop("style")
        chain.div["class"].append("unfinished")
        problem = parsed(prose("\n\n".join(boxes)))
        problem.append(chain)
        return problem

    def typeset_solution(self, answer: BeautifulSoup) -> None:
        """In the place of the answer's last block of code."""
        code = answer.select("pre.code")[-1]
        solved = self._handed_in(code.text)
        if solved.proof.status != "proved":
            sys.exit(f"The solution of exercise {solved.exercise} is not proved.")
        pages = (
            proof.markdown(with_ending=False)
            for proof in solved.proof.with_its_lemmas()
            if proof.name not in self.earlier_results
        )
        code.replace_with(parsed(prose("\n\n".join(pages))))

    def _handed_in(self, source: str) -> Grade:
        grades = []

        def keep(exercise: str, proof: Proof) -> Grade:
            grades.append(Grade(exercise, "not attempted", proof=proof))
            return grades[-1]

        with judged_by(keep):
            exec(source, self.variables)
        return grades[-1]
