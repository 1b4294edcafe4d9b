"""A page for each student, with each verdict and its reason. It needs no network, and has no script."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from gapproof import COLOURS
from gapviz.exercises.grading import COLOURED_AS

from .students import Mark, Student
from .table import one_line

LONGEST_WORKING = 200_000  # characters
MISSING = "An answer is found by the gv.grade line at the end of its cell."
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{name}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
p, li {{ overflow-wrap: anywhere }}
section {{ border-top: 1px solid #ddd }}
small {{ color: #666 }}
table {{ border-collapse: collapse }}
th, td {{ padding: 0.25em 0.6em; text-align: left }}
td:last-child {{ white-space: nowrap }}
menclose {{ border: 1px solid; padding: 0.1em }}
.working {{ overflow-x: auto; margin-bottom: 1em }}
</style>
<h1>{name}</h1>
{body}
</html>
"""
MATHML = "math mrow mi mn mo mtext mspace mstyle mfrac msqrt mroot msub msup msubsup munder mover"
MATHML += " munderover mtable mtr mtd menclose mpadded"
LAYOUT = "div p span b i em strong ul li table thead tbody tr th td details summary code"
OF_FORMULAS = "displaystyle mathvariant stretchy fence form width accent lspace rspace columnalign"
# The checker writes these, and latex2mathml would drop or garble them.
FOR_THE_CONVERTER = {
    r"\mathop{\textstyle\sum}": r"\sum",
    r"\arg": r"\operatorname{arg}",
    r"\begin{aligned}": r"\begin{array}{rl}",
    r"\end{aligned}": r"\end{array}",
}


def _formula(latex: str, _: object) -> str:
    simpler = latex
    for ours, understood in FOR_THE_CONVERTER.items():
        simpler = simpler.replace(ours, understood)
    try:
        return convert(simpler)
    except Exception:  # a student's own LaTeX, in a reason; the library has no common error
        return f"<code>{escape(latex)}</code>"


_markdown = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)


def _working(markdown: str) -> str:
    """It comes from the student's process, so only text, tables and formulas are let through."""
    if not markdown or len(markdown) > LONGEST_WORKING:
        return ""
    cleaned = nh3.clean(
        _markdown.render(markdown.encode(errors="replace").decode()),
        tags={*MATHML.split(), *LAYOUT.split()},
        attributes={"*": {"style", *OF_FORMULAS.split()}},
        filter_style_properties={"color", "border-left", "padding-left"},
    )
    return f'<div class="working">{cleaned}</div>'


def _text(words: str) -> str:
    return escape(one_line(words))


def _section(mark: Mark, with_notebook: bool) -> str:
    colour = COLOURS[COLOURED_AS.get(mark.status)]
    verdict = f'<b style="color: {colour}">Exercise {_text(mark.exercise)}: {mark.status}.</b>'
    if mark.status == "not attempted":
        return f"<section><p>{verdict}</p></section>"
    origin = f" <small>{_text(mark.notebook)}</small>" if with_notebook else ""
    return (
        f"<section><p>{verdict} {_text(mark.comment)}{origin}</p>{_working(mark.working)}</section>"
    )


def _page(student: Student, exercises: Sequence[str]) -> str:
    parts = [f"<p><b>{student.has_right(exercises)} of {len(exercises)} right.</b></p>"]
    marks = (student.marks[name] for name in exercises if name in student.marks)
    parts += (_section(mark, with_notebook=len(student.notebooks) > 1) for mark in marks)
    if missing := [name for name in exercises if name not in student.marks]:
        parts.append(
            f"<section><p><b>Missing: {_text(', '.join(missing))}.</b> {MISSING}</p></section>"
        )
    if student.notes:
        notes = "".join(f"<li>{_text(note)}</li>" for note in student.notes)
        parts.append(f"<h2>Notes</h2><ul>{notes}</ul>")
    parts.append(f"<p><small>Files: {_text(', '.join(student.files)) or 'none'}</small></p>")
    return PAGE.format(name=_text(student.name), body="\n".join(parts))


def write_pages(folder: Path, students: Sequence[Student], exercises: Sequence[str]) -> None:
    folder.mkdir()
    taken = set()
    for student in students:
        # A name that every system allows, also where ann and Ann are the same file.
        stem = re.sub(r'[<>:"/\\|?*]|^\.', "_", one_line(student.name))[:60] or "_"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        (folder / f"{stem}.html").write_text(_page(student, exercises), encoding="utf-8")
