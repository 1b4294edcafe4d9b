"""Write the table of the chapters' pictures into docs/reference.md: python -m tools.reference"""

import re
from collections import defaultdict
from pathlib import Path

from gapviz import chapters

PAGE = Path(__file__).parents[1] / "docs/reference.md"
HEAD = "| chapter | its own pictures |\n|---|---|\n"


def picture_table() -> str:
    rows = defaultdict(list)
    for name, module in chapters.pictures():
        rows[int(re.findall(r"\d+", module)[0])].append(f"`{name}`")
    return HEAD + "".join(f"| {number} | {', '.join(names)} |\n" for number, names in rows.items())


if __name__ == "__main__":
    page = re.sub(rf"{re.escape(HEAD)}(\|.*\n)*", picture_table(), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")
