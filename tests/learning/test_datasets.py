import csv
import io
import re
from dataclasses import make_dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.datasets import load_breast_cancer, load_diabetes, load_digits, load_iris, load_wine

from gapviz import (
    OGD,
    Absolute,
    Convex,
    Gaptron,
    Linear,
    classify,
    digits,
    league_table,
    play_convex,
)

ROWS = np.random.default_rng(0).integers(0, 256, size=(40, 3))
LABELS = ROWS.argmax(1)
CLEAN = classify(Gaptron(), ROWS.astype(float), LABELS).expected_mistakes
NAMES = np.array(["ant", "bee", "猫"])[LABELS]


@pytest.mark.parametrize(
    "features",
    [
        ROWS.tolist(),
        list(csv.reader(f"{a}, {b},{c}" for a, b, c in ROWS)),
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


FRAME = pd.DataFrame(ROWS, columns=["a", "b", "c"])
Row = make_dataclass("Row", FRAME.columns)
LAYOUTS = {
    "dictionaries": lambda frame: frame.to_dict("records"),
    "keys in any order": lambda frame: [
        dict(reversed(row.items())) if t % 2 else row
        for t, row in enumerate(frame.to_dict("records"))
    ],
    "values of a dictionary": lambda frame: frame.to_dict("index").values(),
    "namedtuples": lambda frame: list(frame.itertuples(index=False)),
    "dataclasses": lambda frame: [Row(*row) for row in frame.to_numpy()],
    "Series": lambda frame: [row for _, row in frame.iterrows()],
    "DictReader": lambda frame: csv.DictReader(io.StringIO(frame.to_csv(index=False))),
    "columns": lambda frame: frame.to_dict("list"),
    "columns of Series": lambda frame: frame.to_dict("series"),
    "structured array": lambda frame: frame.to_records(index=False),
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_records_and_columns_are_read_as_the_same_data_frame_is(layout):
    assert classify(Gaptron(), layout(FRAME), LABELS).expected_mistakes == pytest.approx(CLEAN)
    with pytest.raises(ValueError, match="'37%' in row 0, column 'b'.*percentage") as refused:
        classify(Gaptron(), layout(FRAME.assign(b="37%")), LABELS)
    assert "reshape" not in str(refused.value)
    counted = FRAME.assign(c=range(40))
    with pytest.raises(ValueError, match="Column 'c'.*keep_columns"):
        classify(Gaptron(), layout(counted), LABELS)
    for kept in "c", 2:
        assert classify(Gaptron(), layout(counted), LABELS, keep_columns=[kept])


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_records_and_columns_are_data_for_convex_losses(layout):
    linear = lambda rows: Convex(lambda w, x: x @ w, lambda w, x: x, rows)
    for losses in Linear, linear, lambda rows: Absolute(rows, LABELS):
        ours, plain = (play_convex(OGD(0.1), losses(rows)) for rows in (layout(FRAME), ROWS))
        assert ours.losses == pytest.approx(plain.losses)


def test_labels_may_be_records_and_features_may_be_generated():
    run = classify(Gaptron(), iter(FRAME.to_dict("records")), [{"kind": name} for name in NAMES])
    assert run.expected_mistakes == pytest.approx(CLEAN)


def test_records_are_paired_by_position_unless_they_have_an_index():
    backwards = pd.Series(LABELS)[::-1]
    run = classify(Gaptron(), FRAME[::-1].to_dict("records"), backwards)
    assert run.labels.tolist() == backwards.tolist()
    for name in "Series", "columns of Series":
        with pytest.raises(ValueError, match="different orders"):
            classify(Gaptron(), LAYOUTS[name](FRAME), backwards)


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
        ([{"a": 1, "b": 2}, {"a": 3}], [0, 1], "missing in row 1, column 'b'"),
        ([{"a": 1, "b": 2}, [3, 4]], [0, 1], "records of one kind"),
        ({"a": [1, 2], "b": [3]}, [0, 1], "columns of one length"),
        (pd.Series([{1}, {2}]), [0, 1], "list of rows.*a set"),
        ({(1, 0), (0, 1)}, [0, 1], "list of rows.*a set"),
        (csv.DictReader([]), [], "no rows"),
        (np.ones((2, 3, 3)), [0, 1], r"reshape\(features, \(len"),
        (TWO, [[0], [0, 1]], "one column"),
        (csr_array(TWO), [0, 1], "toarray"),
        (np.zeros((2, 2)), [0, 1], "Every feature is zero"),
        (np.eye(2) * 1e200, [0, 1], "Divide the features by 1e\\+200"),
        (np.eye(2) * 1e-200, [0, 1], "Divide the features by 1e-200"),
        *((TWO, ["a", gap], "label is missing in row 1") for gap in (None, np.nan, pd.NA, " ")),
        (np.eye(3), [0, 1, 0.5], "mean of the others"),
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


def test_bytes_and_the_intervals_of_pd_cut_are_labels():
    encoded = classify(Gaptron(), ROWS, np.char.encode(NAMES))
    assert encoded.classes.tolist() == ["ant", "bee", "猫"]
    binned = classify(Gaptron(), ROWS, pd.cut(np.array([3, 7, 50])[LABELS], [0, 5, 10, 100]))
    assert list(map(str, binned.classes)) == ["(0, 5]", "(5, 10]", "(10, 100]"]
    for run in encoded, binned:
        assert run.expected_mistakes == pytest.approx(CLEAN)


@pytest.mark.parametrize(
    "twins, cause",
    [
        (("setosa", "Setosa"), r"capitals.*str.lower\(\).*classes="),
        ((" setosa", "setosa "), r"spaces.*str.strip\(\)"),
        (("setosa", "setosa\xa0"), "spaces"),
        (("setosa", "\ufeffsetosa"), "how they are written"),
        (("iris setosa", "Iris  setosa"), "how they are written"),
        (("A", "Ａ"), "how they are written"),
        (("setosa", "<b>setosa</b>&nbsp;"), "how they are written"),
        (("setosa", "**setosa**"), "how they are written"),
        (("1", "1.0"), "how they are written"),
        (("yes", "?"), "missing value"),
        (("yes", "#N/A"), "missing value"),
    ],
)
def test_a_label_in_two_spellings_is_two_classes_only_if_listed(twins, cause):
    with pytest.raises(ValueError, match=cause):
        classify(Gaptron(), TWO, twins)
    assert classify(Gaptron(), TWO, twins, classes=twins).labels.tolist() == [0, 1]


@pytest.mark.parametrize(
    "labels", [("A+", "A-"), ("+", "-"), ("None", "Some"), ("NA", "EU"), ("*", "**"), ("A", "A*")]
)
def test_classes_that_only_look_odd_are_accepted(labels):
    assert set(classify(Gaptron(), TWO, labels).classes) == set(labels)


@pytest.mark.parametrize("ours, theirs", [([3], [7]), ([39], [7]), ([3], [39]), ([3], [])])
def test_different_rows_are_not_paired_by_position(ours, theirs):
    with pytest.raises(ValueError, match=r"different rows.*to_numpy"):
        classify(Gaptron(), pd.DataFrame(ROWS).drop(ours), pd.Series(LABELS).drop(theirs))


def test_an_accent_is_the_same_however_it_is_stored():
    assert classify(Gaptron(), np.eye(3), ["\xe9", "e\u0301", "a"]).labels.tolist() == [1, 1, 0]


def test_an_index_of_dates_does_not_contradict_row_numbers():
    dated = pd.DataFrame(ROWS, pd.date_range("2020", periods=40))
    assert classify(Gaptron(), dated, pd.Series(LABELS)).expected_mistakes == pytest.approx(CLEAN)


NOISE = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["a", "b"])
SORTED = pd.Series(np.repeat(["x", "y", "z"], 20))
SHUFFLE = np.random.default_rng(1).permutation(60)


@pytest.mark.parametrize(
    "play", [partial(classify, Gaptron()), partial(league_table.draw, seeds=1)]
)
@pytest.mark.parametrize(
    "features, labels, columns",
    [
        (NOISE.assign(n=range(60)), SORTED, ["n"]),
        (NOISE.assign(n=range(60)).loc[SHUFFLE], SORTED[SHUFFLE], ["n"]),
        (NOISE.assign(time=1.7e9 + np.arange(60) ** 2), SORTED, ["time"]),
        (NOISE.assign(patient_id=np.arange(60) ** 2).loc[SHUFFLE], SORTED[SHUFFLE], ["patient_id"]),
        (NOISE.assign(n=np.r_[1:31, 1001:1030, 1][SHUFFLE]), SORTED[SHUFFLE].to_numpy(), ["n"]),
        (np.c_[np.arange(60), NOISE], SORTED, [0]),
        (NOISE.assign(code=np.repeat([7, 2, 5], 20)), SORTED, ["code"]),
        (np.c_[NOISE, SHUFFLE % 2], SHUFFLE % 2, [2]),
        (NOISE.join(pd.get_dummies(SORTED)), SORTED, ["x", "y", "z"]),
        (NOISE, pd.cut(NOISE["a"], 3), ["a"]),
    ],
)
def test_a_leak_is_refused_unless_it_is_kept(play, features, labels, columns):
    with pytest.raises(ValueError, match=rf"Column {columns[0]!r}.*drop it.*keep_columns"):
        play(features, labels)
    assert play(features, labels, keep_columns=columns)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_digits, load_breast_cancer])
def test_real_tables_have_no_leak(load):
    features, labels = load(return_X_y=True, as_frame=True)
    assert classify(Gaptron(), features, labels).labels.tolist() == labels.tolist()


@pytest.mark.parametrize("features", [np.eye(2)[SHUFFLE % 2], np.c_[np.arange(60), np.ones(60)]])
def test_a_stream_made_by_hand_is_no_leak(features):
    assert (classify(Gaptron(), features, SHUFFLE % 2).features == features).all()


def split(text):
    table = pd.read_csv(io.StringIO(text))
    return table.iloc[:, :-1], table.iloc[:, -1]


def with_cell(cell, other=None):
    return split(f'x,y,kind\n1,"{cell}",a\n2,"{other or cell}",b\n')


@pytest.mark.parametrize(
    "data, cause",
    [
        (with_cell("5,35"), 'decimal comma.*decimal=","'),
        (with_cell("1,234"), 'decimal=",".*thousands=","'),
        (with_cell("1,234.5"), "thousands=','"),
        (with_cell("37%"), "percentage.*replace"),
        (with_cell("$5"), "unit"),
        (with_cell("5 kg"), "unit"),
        (with_cell("−5"), "minus sign"),
        (with_cell("31/12/2020"), "date"),
        (
            with_cell("#DIV/0!", 3),
            r"row 0, column 'y'.*spreadsheet's error.*na_values=\['#DIV/0!'\]",
        ),
        (with_cell("5,35", "#DIV/0!"), "row 1.*spreadsheet's error"),
        (with_cell("37%", 0.4), "Correct it in the file"),
        (with_cell("5,35", 0.4), "Correct it in the file"),
        (with_cell(" ", 3), r"na_values=\[' '\]"),
        (with_cell("2020年3月1日"), "date"),
        ((pd.DataFrame({"pay": ["850", "1.200"]}), [0, 1]), 'thousands="."'),
        (([[1, 2], [3, 4], []], [0, 1, 0]), "row 2 has 0 cells"),
        ((NOISE.assign(name=[f"P{n}" for n in range(60)]), SORTED), "Drop the column"),
        ((np.vstack([NOISE, NOISE.sum()]), [*SORTED, "All"]), "Row 60 is the sum"),
        ((np.eye(4), ["Total:", "a", "a", "b"]), "a summary of the others"),
        (with_cell("63 kg", "8400 g"), "differ between rows"),
        (with_cell("841,50", "7.594,50"), "row 1.*between its thousands"),
        ((pd.DataFrame({"age": ["18-64", "65+", "65+"]}), [0, 1, 0]), "get_dummies"),
        ((np.vstack([NOISE, NOISE.mean()]), [*SORTED, "Middle"]), "Row 60 is the mean"),
        (with_cell("y"), "repeats the header"),
        (split("x,kind,\n1,a,\n2,b,\n"), "labels is empty.*axis=1"),
        (split("x,,kind\n1,,a\n2,,b\n"), "Column 'Unnamed: 1'.*empty.*axis=1"),
        (split("x;y;kind\n1;2;a\n3;4;b\n"), 'sep=";"'),
        (split("x;y;kind\n1,5;2;a\n3,5;4;b\n"), 'sep=";"'),
        (([["1;2"], ["3;4"]], [0, 1]), 'sep=";"'),
        (([["x", "y"], ["1", "2"], ["3", "4"]], ["kind", "a", "b"]), "holds names"),
        (("iris.csv", "kind"), "reads no files.*read_csv"),
        ((Path("iris.xlsx"), [0, 1]), "reads no files"),
        ((TWO, "kind"), r"table\['kind'\]"),
        ((TWO, pd.cut([0, 1], [0, 1, 2])), "pd.cut"),
    ],
)
def test_a_spreadsheet_s_fault_is_named_with_its_remedy(data, cause):
    with pytest.raises(ValueError, match=cause):
        league_table(*data)


@pytest.mark.parametrize(
    "cell, number",
    [
        ("95,6%", 95.6),
        ("$2,305", 2305),
        ("56.1 mmol/L", 56.1),
        ("1 234,5", 1234.5),
        ("−5 °C", -5),
        ("84.5 lb.", 84.5),
        ("28 kg/m2", 28),
        ("7.594,50", 7594.5),
    ],
)
def test_the_code_in_the_remedies_leads_to_the_number(cell, number):
    features, labels = with_cell(cell)
    for _ in range(3):
        try:
            run = classify(Gaptron(), features, labels)
        except ValueError as error:
            exec(re.search(r"features\[.*\)", str(error))[0], {"features": features})
    assert run.features[0, 1] == number


def test_the_digits_are_those_of_scikit_learn():
    pixels, labels = load_digits(return_X_y=True)
    features, ours = digits()
    assert np.array_equal(ours, labels)
    assert np.array_equal(features, pixels / np.linalg.norm(pixels, axis=1, keepdims=True))


def test_labels_may_come_from_a_generator():
    features, labels = digits()
    runs = [classify(Gaptron(), features[:60], some) for some in (labels[:60], iter(labels[:60]))]
    assert np.array_equal(*(run.expected_mistakes for run in runs))


def test_rows_whose_pairing_is_in_doubt_are_refused_with_a_remedy():
    square = pd.DataFrame({"a": [1.0, -1, 2], "b": [0.5, 0.3, 0.1], "c": [3.0, 7, 4]})
    labels = pd.Series(["p", "n", "p"])
    for rows, column, remedy in [
        (square, {1: "n", 0: "p", 2: "p"}, "pd.Series"),
        (pd.Series(square.to_dict("records")), labels.sort_values(), "features.tolist"),
        (square.to_dict("index"), labels, "from_dict"),
        (square.to_dict(), labels, "for columns"),
    ]:
        with pytest.raises(ValueError, match=remedy):
            classify(Gaptron(), rows, column)
