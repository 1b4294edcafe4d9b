"""What a chapter says about running its pictures, put so that it is true outside JupyterLab."""

import re

from nbformat import NotebookNode

HOW_TO_RUN = "Choose Run ▸ Run All Cells"

IN_PROSE = {
    r"Choose \*\*Run ▸ Run All Cells\*\* from the menu, and the picture will get sliders\.": (
        "Where the picture has sliders, try them."
    ),
    rf"\*\*Run it first\.\*\* {HOW_TO_RUN}, and wait .*? buttons\.": (
        "**Most pictures here are stills.** In JupyterLab they have sliders and buttons."
    ),
    rf"{HOW_TO_RUN}, and play a game": "In JupyterLab you can play a game",
    r"(?:Now r|R)un the next cell,? to watch": "In JupyterLab, the next picture lets you watch",
    r"Then try `gv\.three": "Then, in JupyterLab, try `gv.three",
    r"To see what you have solved, save": "To see what you have solved in JupyterLab, save",
    r"Edit the cell, and try": "In JupyterLab, edit the cell, and try",
    r"Its code is folded into a grey line: click to open it": "Its code is folded: open it",
}
IN_OUTPUTS = {
    f"{HOW_TO_RUN} to get the controls.": "Its controls work in JupyterLab.",
    f"{HOW_TO_RUN} to play your own.": "You can play your own in JupyterLab.",
    "Write your learner, and its curve will appear here.": (
        "In JupyterLab, the curve of your learner appears here."
    ),
    " Replace each ... and run the cell.": "",
}


def reword_prose(notebook: NotebookNode, wordings: dict[str, str]) -> None:
    for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
        for pattern, wording in wordings.items():
            cell.source = re.sub(pattern, wording, cell.source)


def reword(notebook: NotebookNode) -> None:
    reword_prose(notebook, IN_PROSE)
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            for kind in data.keys() & {"text/html", "text/markdown"}:
                for sentence, wording in IN_OUTPUTS.items():
                    data[kind] = data[kind].replace(sentence, wording)
