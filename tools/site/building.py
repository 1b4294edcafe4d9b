"""Build the course as a site that needs no network: python -m tools.site [DIR]"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.application import Sphinx

from ..notebooks import CHAPTERS, read
from . import npm
from .proof_styles import proof_styles
from .wording import reword

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
CONFIG = {
    "project": "gapviz",
    "author": "the gapviz developers",
    "extensions": ["myst_nb"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "myst_dmath_double_inline": True,
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",  # proofs are tables with mathematics
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "html_theme": "sphinx_book_theme",
    "html_title": "gapviz: online learning whose proofs run",
    "html_show_copyright": False,
    "html_copy_source": False,
    "html_show_search_summary": False,  # a page opened from a file may not fetch others
    "html_static_path": ["_static"],
    "html_css_files": ["site.css"],
    "html_theme_options": {"use_download_button": False, "navbar_persistent": []},
    "mathjax_path": "mathjax/tex-chtml.js",
    "mathjax4_config": {
        "loader": {"paths": {"fonts": "[mathjax]/.."}},
        # Speech runs in a web worker, which a page that is opened from a file may not start.
        "options": {
            "menuOptions": {"settings": {"enrich": False, "speech": False, "braille": False}}
        },
    },
}
STYLES = """
.bd-main .bd-content .bd-article-container { max-width: 62em }
.bd-sidebar-secondary { display: none }
.cell_output img { height: auto !important }
html[data-theme="dark"] .bd-content div.cell_output .text_html { background: none; color: inherit }
blockquote .math { color: var(--pst-color-text-base) }
details { margin-bottom: 0.8em }
"""


def _stage(source: Path) -> None:
    for path in CHAPTERS:
        notebook = read(path)
        reword(notebook)
        for cell in notebook.cells:
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                cell.metadata.tags = [*cell.metadata.get("tags", []), "hide-input"]
        nbformat.write(notebook, source / path.name)
    for page in MANUAL:
        shutil.copy(page, source)
    shutil.copytree(ROOT / "figures", source / "figures")
    contents = "".join(
        f"\n```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{chr(10).join(p.stem for p in pages)}\n```\n"
        for caption, pages in (("The course", CHAPTERS), ("Manual", MANUAL))
    )
    (source / "index.md").write_text(
        "# gapviz\n\nA course in online learning whose proofs run. These pages show every picture "
        "and proof as it stands. To move the sliders, play the games and have your answers checked, "
        "[install the course](installing.md).\n\n"
        f"![The surrogate gap, as the gap map and the learning rate change](figures/explorer.gif)\n{contents}",
        encoding="utf-8",
    )
    (source / "_static").mkdir()
    (source / "_static/site.css").write_text(STYLES + proof_styles(), encoding="utf-8")
    npm.fetch(npm.MATHJAX, source / "_static")


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # MyST-NB litters the folder above the pages, so they are built here and then copied.
        source, pages, trees = (Path(scratch) / name for name in ("source", "pages", "trees"))
        source.mkdir()
        _stage(source)
        app = Sphinx(source, None, pages, trees, "html", CONFIG, None, warningiserror=True)
        app.build(force_all=True)
        shutil.copytree(pages, target, dirs_exist_ok=True)
    if app.statuscode:
        sys.exit("The site has warnings.")
    print(f"Open {target.resolve() / 'index.html'}")
