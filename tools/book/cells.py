"""What of a notebook's cell is printed, as HTML."""

import html

from nbformat import NotebookNode

from .listings import for_paper
from .markup import listing, prose


def printed(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return prose(cell.source)
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    code = "" if folded else for_paper(cell.source, draws=any(map(_is_picture, cell.outputs)))
    blocks = [listing(code)] if code else []
    remaining = list(cell.outputs)
    while remaining:
        output = remaining.pop(0)
        if _is_picture(output):
            has_sentence = remaining and _is_sentence(remaining[0])
            blocks.append(_figure(output, remaining.pop(0) if has_sentence else None))
        else:
            blocks.append(_output(output))
    return "".join(blocks)


def _is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def _is_sentence(output: NotebookNode) -> bool:
    return output.get("data", {}).get("text/html", "").startswith("<p")


def _figure(picture: NotebookNode, sentence: NotebookNode | None) -> str:
    """Where the notebook has no sentence under a picture, the picture's description serves."""
    described = html.escape(picture.metadata["image/png"]["alt"])
    image = f'<img alt="{described}" src="data:image/png;base64,{picture.data["image/png"]}">'
    caption = sentence.data["text/html"] if sentence else f"<p>{described}</p>"
    return f"<figure>{image}{caption}</figure>"


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/markdown" in data:
        return prose(data["text/markdown"])
    if "text/html" in data:
        return data["text/html"]
    text = output.text if output.output_type == "stream" else data["text/plain"]
    return listing(text, "text").replace('class="code"', 'class="output"', 1)
