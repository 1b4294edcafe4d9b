"""The look of proofs outside JupyterLab."""

import json

from gapcourse.release import PACKAGE
from gapproof import COLOURS

# A notebook's marks have one colour for both themes. A page knows its theme, and can do better.
ON_LIGHT_AND_DARK = {
    COLOURS["refuted"]: ("#c4262e", "#ff8589"),
    COLOURS["unknown"]: ("#8a5f00", "#e8b339"),
    COLOURS["cited"]: ("#1c5fd1", "#7fb2ff"),
    COLOURS["proved"]: ("#14753a", "#4fcb7c"),
    COLOURS[None]: ("#666666", "#a8adb3"),
}


def proof_styles() -> str:
    """JupyterLab's rules, and the colours of the marks."""
    settings = json.loads((PACKAGE / "jupyterlab.json").read_bytes())
    in_lab = settings["@deathbeds/jupyterlab-fonts:fonts"]["styles"][":root"]
    rules = {selector.replace("&", ":root"): rule for selector, rule in in_lab.items()}
    for colour, (on_light, on_dark) in ON_LIGHT_AND_DARK.items():
        mark = f'span[style="color: {colour}"]'
        rules[mark] = {"color": f"{on_light} !important"}
        rules[f'[data-theme="dark"] {mark}'] = {"color": f"{on_dark} !important"}
    block = lambda rule: "; ".join(f"{name}: {value}" for name, value in rule.items())
    return "".join(f"{selector} {{ {block(rule)} }}\n" for selector, rule in rules.items())
