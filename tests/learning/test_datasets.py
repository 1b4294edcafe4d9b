import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.datasets import load_diabetes

from gapviz import Gaptron, classify

ROWS = np.random.default_rng(0).integers(0, 256, size=(40, 3))
LABELS = ROWS.argmax(1)
CLEAN = classify(Gaptron(), ROWS.astype(float), LABELS).expected_mistakes
NAMES = np.array(["ant", "bee", "猫"])[LABELS]


@pytest.mark.parametrize(
    "features",
    [
        ROWS.tolist(),
        *(ROWS.astype(kind) for kind in ("uint8", "int16", "float16", "float32", object)),
        pd.DataFrame(ROWS, index=range(80, 40, -1)).astype({0: "Int64", 1: "float32"}),
        *(ROWS * scale for scale in (1e-130, 1e-8, 1e9, 1e130)),
    ],
)
def test_features_of_any_type_and_scale(features):
    assert classify(Gaptron(), features, LABELS).expected_mistakes == pytest.approx(CLEAN)


@pytest.mark.parametrize(
    "labels",
    [
        NAMES.tolist(),
        pd.Series(NAMES),
        pd.Series(NAMES, dtype="category"),
        pd.DataFrame({"kind": NAMES}),
        1000 * LABELS - 7,
        [2**63 + int(y) for y in LABELS],
        LABELS.astype(float),
    ],
)
def test_labels_of_any_kind(labels):
    run = classify(Gaptron(), ROWS, labels)
    assert run.expected_mistakes == pytest.approx(CLEAN)
    assert run.classes.tolist() == sorted(set(np.ravel(np.asarray(labels, dtype=object))))


def test_given_classes_keep_their_order_and_may_be_absent():
    run = classify(Gaptron(), ROWS[:3], ["b"] * 3, classes=["c", "b", "a"])
    assert run.labels.tolist() == [1, 1, 1] and run.weights.shape == (3, 3)


TWO = [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "features, labels, cause",
    [
        ([[1, 0], [np.nan, 1]], [0, 1], "missing in row 1, column 0"),
        ([[1, None], [0, 1]], [0, 1], "missing in row 0, column 1"),
        (pd.DataFrame({"age": pd.array([1, None])}), [0, 1], "missing in row 1, column 'age'"),
        (np.ma.masked_equal(TWO, 0), [0, 1], "missing"),
        ([[1, np.inf], [0, 1]], [0, 1], "not finite"),
        (pd.DataFrame({"x": [1, 2], "town": ["Ely", "Rye"]}), [0, 1], "column 'town'.*text"),
        (pd.DataFrame({"day": pd.to_datetime(["2020-01-01", None])}), [0, 1], "'day'"),
        (np.array(TWO) * 1j, [0, 1], "not a real number"),
        ([1, 2], [0, 1], "one row per round"),
        ([[1, 2], [3]], [0, 1], "same length"),
        (csr_array(TWO), [0, 1], "toarray"),
        (np.zeros((2, 2)), [0, 1], "Every feature is zero"),
        (np.eye(2) * 1e200, [0, 1], "Divide the features by 1e\\+200"),
        (np.eye(2) * 1e-200, [0, 1], "Divide the features by 1e-200"),
        *((TWO, ["a", gap], "label is missing in row 1") for gap in (None, np.nan, pd.NA, " ")),
        (TWO, [0.5, 1.7], "continuous measurement"),
        (*load_diabetes(return_X_y=True), "measurements"),
        (TWO, [1, "1"], "mix strings and numbers"),
        (TWO, TWO, "one column"),
        (pd.DataFrame({"age": [1, None]}, index=[9, 17]), [0, 1], "missing in row 17, column"),
        (TWO, pd.Series(["a", None], index=["x", "y"]), "label is missing in row 'y'"),
        (pd.DataFrame(TWO, index=[1, 0]), pd.Series([0, 1]), "same index in different orders"),
        (TWO, ["pro", "pro "], "differ only in spaces"),
        (TWO, [0, 1, 1], "2 rows of features but 3 labels"),
        (TWO, ["a", "a"], "only one class, 'a'"),
    ],
)
def test_bad_data_is_named(features, labels, cause):
    with pytest.raises(ValueError, match=cause):
        classify(Gaptron(), features, labels)


@pytest.mark.parametrize("classes, cause", [([0, 2], "label 1 is not among"), ([0, 1, 1], "twice")])
def test_bad_classes_are_named(classes, cause):
    with pytest.raises(ValueError, match=cause):
        classify(Gaptron(), TWO, [0, 1], classes=classes)
