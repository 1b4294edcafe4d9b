"""Markdown and code as HTML. Mathematics stays TeX, for MathJax to typeset."""

import re

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

CODE_STYLES = "\n".join(HtmlFormatter(style="friendly").get_token_style_defs("pre"))
# It ends at a space, or in Chinese, which has none, at the next word.
FORMULA_AND_PUNCTUATION = re.compile(r'[(“]?<span class="math inline">[^<]*</span>[^\s<一-鿿]*')


def listing(code: str, language: str = "python", _attributes: str = "") -> str:
    """Each line is a block of its own, so that a line that wraps can be indented."""
    lexer = get_lexer_by_name(language or "text")
    lines = highlight(code, lexer, HtmlFormatter(nowrap=True)).splitlines()
    blocks = "".join(f'<span class="line">{line}\n</span>' for line in lines)
    return f'<pre class="code">{blocks}</pre>'


MARKDOWN = MarkdownIt("commonmark", {"typographer": True, "highlight": listing})
MARKDOWN.enable(["table", "smartquotes"])
MARKDOWN.use(dollarmath_plugin, double_inline=True, allow_labels=False)


def prose(markdown: str) -> str:
    # A browser would gladly begin a line with the comma that follows a formula.
    return FORMULA_AND_PUNCTUATION.sub(
        r'<span class="unbroken">\g<0></span>', MARKDOWN.render(markdown)
    )


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")
