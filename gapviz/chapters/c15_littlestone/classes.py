"""The classes of this chapter, as tables: a row for each question, a column for each hypothesis."""

import itertools

import numpy as np

from ...learning.arrays import Array

ANIMALS = ["crab", "frog", "oyster", "shark", "camel", "eagle", "elephant", "goat", "zebra"]
WHO_SAYS_YES = {
    "in water?": "crab frog oyster shark",
    "a shell?": "crab oyster",
    "legs?": "crab frog camel eagle elephant goat zebra",
    "a hump?": "camel",
    "wings?": "eagle",
    "a trunk?": "elephant",
    "horns?": "goat",
    "stripes?": "zebra",
}
QUESTIONS = list(WHO_SAYS_YES)
ZOO = np.array(
    [[animal in yes.split() for animal in ANIMALS] for yes in WHO_SAYS_YES.values()], int
)
KINDS = ["thresholds", "singletons", "pairs"]


def on_numbers(kind: str, n: int) -> tuple[Array, list[str]]:
    """The questions are 1 to n. With the table comes a name for each hypothesis."""
    x = np.arange(1, n + 1)
    if kind == "thresholds":
        return x[:, None] >= x, [str(threshold) for threshold in x]
    sets = list(itertools.combinations(x.tolist(), 2 if kind == "pairs" else 1))
    names = ["{" + ", ".join(map(str, members)) + "}" for members in sets]
    return np.transpose([np.isin(x, members) for members in sets]), names


def families(k: int) -> Array:
    """2^k hypotheses, in families of half, a quarter, and so on. The last one is alone.

    The first k questions ask for a family each, and the others for one hypothesis each.
    """
    family = np.array([k - index.bit_length() for index in reversed(range(2**k))])
    return np.vstack([np.arange(k)[:, None] == family, np.eye(2**k)]).astype(int)
