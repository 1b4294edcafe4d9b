"""What a chapter says about the screen, put so that it is true on paper."""

import re

from nbformat import NotebookNode

from ..site.wording import reword, reword_prose

IN_PROSE = {
    r"\A# Online learning, up to the surrogate gap": "# 0 · Introduction",  # the title page has it
    r"Where the picture has sliders, try them": "In the notebook, this picture has sliders",
    r"Most pictures here are stills": "The pictures here are stills",
    r"Its code is folded: open it,": "In the notebook you can open its code,",
    r"The rest of this page is for looking things up\.": (
        "The [notation](#notation) and the [glossary](#glossary) are at the back of the book."
    ),
    r"Open the cell above,": "In the notebook, open the cell of this proof,",
    r"are folded under each problem, also in the homework: open one hint": (
        "are at the back of the book, also for the homework: read one hint"
    ),
}
# The note at the front says this once, for all the pictures.
IN_CAPTIONS = re.compile(r" (Its controls work|You can play your own) in JupyterLab\.")


def reword_for_paper(notebook: NotebookNode) -> None:
    reword(notebook)
    reword_prose(notebook, IN_PROSE)
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/html" in data:
                data["text/html"] = IN_CAPTIONS.sub("", data["text/html"])
