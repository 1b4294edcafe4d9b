"""Each stored picture as a figure, in one frame with its caption."""

import base64
import hashlib
from html import escape
from pathlib import Path

from nbformat import NotebookNode

FOLDER = "_static/stills"


def html_output(html: str) -> NotebookNode:
    return NotebookNode(output_type="display_data", data={"text/html": html}, metadata={})


def is_still(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def _caption_in(output: NotebookNode) -> str:
    """A picture's caption is a paragraph. A table that follows a picture is not one."""
    html = output.get("data", {}).get("text/html", "")
    return f"<figcaption>{html}</figcaption>" if html.startswith(("<p ", "<p>")) else ""


def _image(output: NotebookNode, source: Path) -> str:
    """It links to its file, which a phone can enlarge."""
    png = base64.b64decode(output.data["image/png"])
    address = f"{FOLDER}/{hashlib.sha256(png).hexdigest()[:16]}.png"
    (source / FOLDER).mkdir(parents=True, exist_ok=True)
    (source / address).write_bytes(png)
    about = output.metadata.get("image/png", {})
    attributes = " ".join(f'{name}="{escape(str(value))}"' for name, value in about.items())
    return f'<a href="{address}"><img src="{address}" {attributes}></a>'


def frame_stills(notebook: NotebookNode, source: Path) -> None:
    """The images are written into `source`, the folder of the pages."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        waiting = cell.outputs
        cell.outputs = []
        while waiting:
            output = waiting.pop(0)
            if is_still(output):
                caption = _caption_in(waiting[0]) if waiting else ""
                if caption:
                    waiting.pop(0)
                figure = f'<figure class="still">{_image(output, source)}{caption}</figure>'
                output = html_output(figure)
            cell.outputs.append(output)
