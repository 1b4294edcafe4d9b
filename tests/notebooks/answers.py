"""A chapter's exercises and folded solutions."""

import re


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def solutions(notebook):
    """By exercise, the last block of code in its solution. Homework has none."""
    blocks = (
        re.findall(r"```python\n(.*?)```", cell.source, re.S)
        for cell in tagged(notebook, "solution")
    )
    return {re.search(r'grade\("(.*?)"', code[-1])[1]: code[-1] for code in blocks if code}
