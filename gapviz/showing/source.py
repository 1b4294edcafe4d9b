"""Show the very source that runs, so that a chapter keeps no second copy."""

import inspect
import textwrap
from typing import Any

from IPython.display import Markdown, display


def show_source(*parts: Any) -> None:
    """Display the source of classes, methods or functions."""
    source = "\n".join(textwrap.dedent(inspect.getsource(part)) for part in parts)
    display(Markdown(f"```python\n{source}```"))
