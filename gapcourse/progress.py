"""Which exercises a reader has solved, by the verdicts saved in their notebooks. Nothing is run."""

from collections.abc import Iterator
from pathlib import Path

from gapviz.exercises.grading import chapter_of

from .cells.exercises import STATUSES, whole_notebooks
from .cells.reading import NOTEBOOK_NAME, code_cells, exercises_in, notebooks_in, saved_verdicts

LABELS = {
    "right": "solved",
    "not yet": "not yet",
    "not checked": "not checked",
    "not attempted": "to do",
}


def _row(title: str, statuses: dict[str, str]) -> str:
    details = []
    for status, label in LABELS.items():
        if names := [name for name in statuses if statuses[name] == status]:
            details.append(f"{label}: {' '.join(names)}")
    solved = list(statuses.values()).count("right")
    return f"{title:24} {solved} of {len(statuses)}   {'   '.join(details)}"


def _notebooks(path: Path) -> list[Path]:
    if path.is_file() or NOTEBOOK_NAME.fullmatch(path.name):
        code_cells(path)  # refuses what is no notebook
        return [path]
    return [file for file in notebooks_in(path, "*") if NOTEBOOK_NAME.fullmatch(file.name)]


def progress(path: Path) -> Iterator[str]:
    """A line for each chapter. Of several verdicts on one exercise, the best counts."""
    if not (files := _notebooks(path)):
        raise ValueError(f"There are no notebooks in {path}. Name a notebook, or their folder.")
    cells = []
    for file in files:
        try:
            cells += code_cells(file)
        except ValueError as error:
            yield f"Left out: {error}"
    verdicts = [verdict for cell in cells for verdict in saved_verdicts(cell)]
    best = dict(sorted(verdicts, key=lambda verdict: STATUSES.index(verdict[1])))
    present = exercises_in(cell["source"] for cell in cells)
    titles = whole_notebooks(present)
    titles |= {name: "your lecturer's" for name in present if chapter_of(name) is None}
    rows: dict[str, dict[str, str]] = {}
    for name, title in titles.items():
        rows.setdefault(title, {})[name] = best.get(name, "not attempted")
    yield from (_row(title, statuses) for title, statuses in rows.items())
    solved = sum(best.get(name) == "right" for name in titles)
    yield f"Solved: {solved} of {len(titles)}, as the notebooks were last run and saved."
