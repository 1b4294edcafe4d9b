"""An exercise's cell, and the block of code that ends its solution, as the book prints them."""

import sys

from bs4 import BeautifulSoup
from nbformat import NotebookNode

import gapviz
from gapproof import Proof, Setting, forget_earlier_runs
from gapviz.exercises.grading import Grade, judged_by

from .cells import printed
from .listings import for_paper
from .markup import listing, parsed, prose


class CodeExercise:
    def __init__(self, cell: NotebookNode) -> None:
        # Its result only says that nobody has answered yet.
        shown = [output for output in cell.outputs if output.output_type != "execute_result"]
        self.cell = NotebookNode(cell, outputs=shown)

    def problem(self) -> BeautifulSoup:
        return parsed(printed(self.cell))

    def solution(self, code: str) -> BeautifulSoup:
        return parsed(listing(for_paper(code)))


class ProofExercise:
    """The checker runs it and typesets it. Its cell has all its givens, and needs no other cell."""

    def __init__(self, cell: NotebookNode) -> None:
        forget_earlier_runs()
        self.variables = {"gv": gapviz, "display": lambda *shown: None}
        self.unfinished = self._handed_in(cell.source)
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

    def solution(self, code: str) -> BeautifulSoup:
        solved = self._handed_in(code)
        if solved.proof.status != "proved":
            sys.exit(f"The solution of exercise {solved.exercise} is not proved.")
        pages = (
            proof.markdown(with_ending=False)
            for proof in solved.proof.with_its_lemmas()
            if proof.name not in self.earlier_results
        )
        return parsed(prose("\n\n".join(pages)))

    def _handed_in(self, source: str) -> Grade:
        grades = []

        def keep(exercise: str, proof: Proof) -> Grade:
            grades.append(Grade(exercise, "not attempted", proof=proof))
            return grades[-1]

        with judged_by(keep):
            exec(source, self.variables)
        return grades[-1]
