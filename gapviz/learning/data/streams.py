"""The streams of examples that the chapters use. Each is a pair (features, labels)."""

from importlib.metadata import distribution

import numpy as np

from ..arrays import Array
from ..games.validation import number_in, rounds


def _on_circle(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], -1)


def arc_centres() -> Array:
    """The three unit vectors in the middle of the three arcs, as rows."""
    return _on_circle(2 * np.pi * np.arange(3) / 3)


def three_arcs(T: int = 20_000, noise: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """Unit vectors on three arcs, labelled by arc. A share `noise` of the labels is changed."""
    rng = np.random.default_rng(seed)
    arc = rng.integers(3, size=rounds(T))
    features = _on_circle(2 * np.pi * arc / 3 + rng.uniform(-0.6, 0.6, T))
    return features, changed_labels(arc, 3, noise, rng)


def digits() -> tuple[Array, Array]:
    """Alpaydin and Kaynak's 1,797 handwritten digits, in file order, each scaled to norm 1."""
    # The file of sklearn.datasets.load_digits, whose import would take a second.
    file = distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")
    table = np.loadtxt(str(file), int, delimiter=",")
    pixels = table[:, :-1]
    labels = table[:, -1]
    return pixels / np.linalg.norm(pixels, axis=1, keepdims=True), labels


def right_angles(T: int) -> tuple[Array, Array]:
    """The stream on which the Perceptron errs in every round: each x is at right angles to it."""
    features = np.empty((rounds(T), 2))
    labels = np.empty(T, int)
    features[0] = (1, 0)
    labels[0] = 1  # at W = 0 the tie goes to label 0
    w = features[0].copy()  # the Perceptron's second row; its first is -w
    for t in range(1, T):
        along = w / np.linalg.norm(w)
        side = (-1) ** t
        # The tilt settles the tie: the Perceptron predicts 1 when side is +1, else 0.
        x = side * (np.array([-along[1], along[0]]) + 1e-9 * along)
        features[t] = x / np.linalg.norm(x)
        labels[t] = side < 0
        w -= side * features[t]
    return features, labels


def zigzag(T: int) -> Array:
    """The slopes -0.5, +1, -1, +1, ... that break follow-the-leader."""
    return np.r_[-0.5, (-1.0) ** np.arange(rounds(T) - 1)]


def changed_labels(labels: Array, K: int, noise: float, rng: np.random.Generator) -> Array:
    """A share `noise` of the labels is changed to one of the other K - 1."""
    changed = rng.random(len(labels)) < number_in("noise", noise, 0, 1)
    return (labels + changed * rng.integers(1, K, size=len(labels))) % K


def synthetic_documents(T: int, noise: float = 0.05, seed: int = 0) -> tuple[Array, Array]:
    """Kakade, Shalev-Shwartz and Tewari's nine topics, as 400 words that are present or not.

    A topic has 20 to 40 of the first 120 words. A document drops 5 of them and adds 20 of the
    last 280. The features are bytes, and a shorter stream is the start of a longer one.
    """
    rng = np.random.default_rng(seed)
    topics = rng.random((9, 120)).argsort(1) < rng.integers(20, 41, size=(9, 1))
    features = np.zeros((rounds(T, most=10**7), 400), np.uint8)
    labels = np.empty(T, int)
    for start in range(0, T, 5000):
        topic = rng.integers(9, size=5000)
        priorities = rng.random((5000, 400))
        words = np.c_[topics[topic], np.zeros((5000, 280), bool)]
        np.put_along_axis(
            words, (priorities[:, :120] + ~topics[topic]).argpartition(5)[:, :5], False, 1
        )
        np.put_along_axis(words, 120 + priorities[:, 120:].argpartition(20)[:, :20], True, 1)
        features[start : start + 5000] = words[: T - start]
        labels[start : start + 5000] = changed_labels(topic, 9, noise, rng)[: T - start]
    return features, labels
