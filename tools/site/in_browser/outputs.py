"""A cell's outputs, as a notebook stores them and as a page shows them."""

import io
import traceback
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

Output = dict[str, Any]
CELL = "the cell"  # its file name in a traceback
MOST_CHARACTERS = 20_000
MOST_OUTPUTS = 60
LEFT_OUT = "\n… The rest is left out."


def _for_mathjax(latex: str, options: dict[str, bool]) -> str:
    return rf"\[{escape(latex)}\]" if options["display_mode"] else rf"\({escape(latex)}\)"


markdown = MarkdownIt("commonmark").enable("table")
markdown.use(dollarmath_plugin, renderer=_for_mathjax)


def _printed(text: str) -> Output:
    return {"output_type": "stream", "name": "stdout", "text": text}


def _cut(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + LEFT_OUT


class Outputs(io.TextIOBase):
    """What is printed and displayed, up to a limit: an endless loop would fill the memory."""

    def __init__(self) -> None:
        self.kept: list[Output] = []

    def _add(self, output: Output) -> None:
        if len(self.kept) <= MOST_OUTPUTS:
            self.kept.append(output if len(self.kept) < MOST_OUTPUTS else _printed(LEFT_OUT))

    def write(self, text: str) -> int:
        if not (self.kept and "text" in self.kept[-1]):
            self._add(_printed(_cut(text)))
        elif not self.kept[-1]["text"].endswith(LEFT_OUT):
            self.kept[-1]["text"] = _cut(self.kept[-1]["text"] + text)
        return len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            data = {"text/plain": _cut(repr(value))}
            metadata = {}
            if hasattr(type(value), "_repr_markdown_"):
                data["text/markdown"] = value._repr_markdown_()
            elif hasattr(type(value), "_repr_mimebundle_"):
                rich, metadata = value._repr_mimebundle_()
                data |= rich
            self._add({"output_type": "display_data", "data": data, "metadata": metadata})

    def fail(self, error: BaseException) -> None:
        about = {"ename": type(error).__name__, "evalue": _cut(str(error))}
        self.kept.append({"output_type": "error", **about, "traceback": [_cut(_explained(error))]})


def _explained(error: BaseException) -> str:
    """With only the reader's own lines."""
    if hasattr(error, "_render_traceback_"):
        return "\n".join(error._render_traceback_())
    if isinstance(error, ModuleNotFoundError):
        return (
            f"{error}. The browser has NumPy, SymPy, and gapviz without its pictures. "
            "For more than that, download the notebook and use JupyterLab."
        )
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(CELL)]
    lines = [f"In line {frame.lineno}: {frame.line}\n" for frame in own[-3:]]
    lines += traceback.format_exception_only(error)
    # Python has no narrower error for a full-width bracket, say.
    if isinstance(error, SyntaxError) and "character" in str(error) and "U+" in str(error):
        lines.append("Python takes only the signs of an English keyboard. Type that one again.")
    return "".join(lines)


def as_html(output: Output) -> str:
    data = output.get("data", {})
    if "text/markdown" in data:
        return f'<div class="checked">{markdown.render(data["text/markdown"])}</div>'
    if output["output_type"] == "error":
        return f'<pre class="failure">{escape("".join(output["traceback"]))}</pre>'
    return f'<pre class="printed">{escape(output.get("text", data.get("text/plain", "")))}</pre>'
