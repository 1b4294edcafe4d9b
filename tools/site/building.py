"""Build the site. Once built, it asks no other host for anything."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from gapcourse.release import version
from gapviz.showing import style

from ..notebooks import CHAPTERS, NOTEBOOKS, read
from . import npm
from .chapter_pages import described_cells, prepare
from .proof_styles import proof_styles
from .python_files import write_python
from .search import add_anchors
from .stills import frame_stills

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DOCS = ROOT / "docs"
MANUAL = [  # the names of its pages, such as "checker/proofs"
    page.relative_to(DOCS).with_suffix("").as_posix()
    for page in [*sorted(DOCS.glob("*.md")), *sorted(DOCS.glob("*/*.md"))]
]
VERSION = "_static/version.txt"
COLOURS = ("BLACK", "GREY", "GREEN", "RED", "BLUE", "AMBER", "PALE_GREEN", "PALE_AMBER")
CONFIG = {
    "project": "gapviz",
    "author": "the gapviz developers",
    "extensions": ["myst_nb", "sphinx.ext.githubpages"],  # or GitHub would leave out _static
    "exclude_patterns": ["_static"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "myst_dmath_double_inline": True,
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "html_theme": "sphinx_book_theme",
    "html_title": "gapviz: online learning whose proofs run",
    "html_favicon": "_static/icon.svg",
    "html_show_copyright": False,
    "html_copy_source": False,
    "html_static_path": ["_static"],
    "html_css_files": ["from-gapviz.css", "site.css", "live.css"],
    "html_js_files": [(name, {"defer": "defer"}) for name in ("site.js", "tables.js", "search.js")],
    "html_theme_options": {
        "use_download_button": False,
        "navbar_persistent": [],
        "back_to_top_button": False,
    },
    "mathjax_path": "mathjax/tex-chtml.js",
    "mathjax4_config": {
        # "safe" keeps links and styles out of the formulas in a reader's proof.
        "loader": {"paths": {"fonts": "[mathjax]/.."}, "load": ["ui/safe"]},
        # Speech runs in a web worker, which a page that is opened from a file may not start.
        "options": {
            "menuOptions": {"settings": {"enrich": False, "speech": False, "braille": False}}
        },
    },
}
FRONT_PAGE = """# gapviz

A course in online learning whose proofs run.

**[Start with the tour](00-tour.ipynb).** It takes one evening, needs no other chapter, and ends with the main theorem
for two classes. Then [choose a path](00-start.ipynb) through the chapters, and [look up](look-it-up.ipynb) a word or a
symbol when you need it.

Every picture and proof is here. When these pages come from a web server, you can also edit each proof and have your
answers checked, with nothing installed. To play the games, and to move every slider, [install the course](installing.md).

![The surrogate gap, as the gap map and the learning rate change](figures/explorer.gif)
"""

PageData = dict[str, Any]  # by the name of a page, what its scripts are told


def _contents(caption: str, pages: list[str]) -> str:
    names = "\n".join(pages)
    return f"\n```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```\n"


def _stage_static(static: Path) -> None:
    shutil.copytree(HERE / "static", static)
    colours = "; ".join(f"--{name.lower()}: {getattr(style, name)}" for name in COLOURS)
    styles = f"{proof_styles()}.explorer {{ {colours} }}\n"
    (static / "from-gapviz.css").write_text(styles, encoding="utf-8")
    npm.fetch(npm.MATHJAX, static)


def _link_to(path: Path) -> dict[str, str]:
    heading = read(path).cells[0].source.partition("\n")[0]
    return {"page": path.stem, "title": heading.removeprefix("# ")}


def _stage(source: Path) -> PageData:
    _stage_static(source / "_static")
    python = write_python(source / "_static/python")
    (source / "_static/notebooks").mkdir()
    data: PageData = {}
    entries = []
    for path in NOTEBOOKS:
        shutil.copy(path, source / f"_static/notebooks/{path.stem}.json")  # any host serves JSON
        notebook = read(path)
        data[path.stem] = {"name": path.stem, "cells": described_cells(notebook), "python": python}
        entries += [anchor | {"page": path.stem} for anchor in add_anchors(notebook)]
        prepare(notebook)
        frame_stills(notebook, source)
        nbformat.write(notebook, source / path.name)
    data["search"] = {"entries": entries, "chapters": [*map(_link_to, CHAPTERS)]}
    shutil.copytree(DOCS, source, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
    shutil.copytree(ROOT / "figures", source / "figures")
    course = [path.stem for path in NOTEBOOKS]
    front_page = FRONT_PAGE + _contents("The course", course) + _contents("Manual", MANUAL)
    (source / "index.md").write_text(front_page, encoding="utf-8")
    return data


def _give_to_pages(app: Sphinx, data: PageData) -> None:
    def add(app: Sphinx, page: str, _: str, context: dict[str, Any], *__: Any) -> None:
        if page == "search":
            context["has_maths_elements"] = True  # its excerpts have formulas
        if page in data:
            body = json.dumps(data[page], ensure_ascii=False).replace("<", r"\u003c")
            kind = "search" if page == "search" else "chapter"
            app.add_js_file(None, body=body, type="application/json", id=f"gapviz-{kind}")

    app.connect("html-page-context", add, priority=400)  # before MathJax is added, or left out


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # MyST-NB litters the folder above the pages, so they are built here and then copied.
        source, pages, trees = (Path(scratch) / name for name in ("source", "pages", "trees"))
        data = _stage(source)
        app = Sphinx(source, None, pages, trees, "html", CONFIG, None, warningiserror=True)
        _give_to_pages(app, data)
        app.build(force_all=True)
        shutil.copytree(pages, target, dirs_exist_ok=True)
    if app.statuscode:
        sys.exit("The site has warnings.")
    (target / VERSION).write_text(version(), encoding="utf-8")


def is_up_to_date(site: Path) -> bool:
    return (site / VERSION).is_file() and (site / VERSION).read_text(encoding="utf-8") == version()
