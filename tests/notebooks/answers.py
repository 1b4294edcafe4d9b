"""A chapter's exercises and folded solutions."""

import re


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def solutions(notebook):
    """By exercise, the last block of code in its solution."""
    code = (
        re.findall(r"```python\n(.*?)```", cell.source, re.S)[-1]
        for cell in tagged(notebook, "solution")
    )
    return {re.search(r'grade\("(.*?)"', source)[1]: source for source in code}
