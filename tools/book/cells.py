"""What of a notebook's cell is printed, as HTML."""

import html
import re

from nbformat import NotebookNode

from .markup import listing, prose

# Code that tells a reader on paper nothing.
PLUMBING = re.compile(
    r"""
    (import\ numpy\ as\ np\s+)? import\ gapviz\ as\ gv
    | gv\.(show_source|your_\w+)\(.*\)
    | gv\.\w+\((\w+=[^(),]+,?\ ?)*\)  # a picture, with at most the settings of its controls
    """,
    re.VERBOSE,
)
CALL_OF_THE_CHECK = re.compile(r'\n+gv\.grade\("[\d.]+", \w+\)$', re.MULTILINE)


def printed(cell: NotebookNode) -> str:
    tags = cell.metadata.get("tags", [])
    source = CALL_OF_THE_CHECK.sub("", cell.source)
    if cell.cell_type == "markdown":
        return prose(source)
    outputs = cell.outputs
    if "exercise" in tags:  # its result only says that nobody has answered yet
        outputs = [output for output in outputs if output.output_type != "execute_result"]
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    code = "" if folded or PLUMBING.fullmatch(source) else listing(source)
    shown = "".join(map(_output, outputs))
    if any("image/png" in output.get("data", {}) for output in outputs):
        return f"{code}<figure>{shown}</figure>"
    return code + shown


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        described = html.escape(output.metadata["image/png"]["alt"])
        return f'<img alt="{described}" src="data:image/png;base64,{data["image/png"]}">'
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/html" in data:
        return data["text/html"]
    text = output.text if output.output_type == "stream" else data["text/plain"]
    return listing(text, "text").replace('class="code"', 'class="output"', 1)
