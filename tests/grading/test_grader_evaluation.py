import numpy as np
import pytest
from grading.simulated_articles import FAMILIES, SCALE, simulate

from wikiquality.analytics.evaluation.grader import calibration_error, evaluate_grader
from wikiquality.analytics.grading.grader import grade


@pytest.fixture(scope="module")
def articles():
    """Only the content tells their classes apart."""
    length, edits = np.random.default_rng(1).random((2, 240))
    return simulate().assign(length=length, edits=edits)


@pytest.fixture(scope="module")
def tables(articles):
    return evaluate_grader(articles, FAMILIES, SCALE)


def test_accuracy_is_that_of_the_grades_and_beats_the_baselines(articles, tables):
    table = tables["accuracy"].set_index("model")
    assert list(table.index) == ["grader", "majority class", "length alone", "edit count alone"]
    grades = grade(articles, FAMILIES, SCALE)
    assert table.loc["grader", "accuracy"] == (grades["predicted"] == articles["rating"]).mean()
    assert table.loc["grader", "accuracy_low"] > table["accuracy_high"].drop("grader").max()
    assert table["accuracy"].between(table["accuracy_low"], table["accuracy_high"]).all()


def test_only_the_family_that_matters_shows_a_gain(tables):
    gains = tables["families"].set_index("family")
    assert list(gains.index) == ["content", "history"]
    assert gains.loc["content", "gain_low"] > 0.5
    assert gains.loc["history", "gain_low"] <= 0


def test_the_tables_agree(tables):
    accuracy = tables["accuracy"].loc[0, "accuracy"]
    confusion, calibration = tables["confusion"].set_index("rating"), tables["calibration"]
    assert confusion.sum(axis=1).to_dict() == dict.fromkeys(["Stub", "Start", "C", "B", "GA", "FA"], 40)
    assert np.trace(confusion) / 240 == pytest.approx(accuracy)
    assert np.average(calibration["accuracy"], weights=calibration["articles"]) == pytest.approx(accuracy)


def test_a_baseline_with_nothing_to_go_on_is_left_out():
    tables = evaluate_grader(simulate({"Stub": 20, "B": 20}).assign(edits=1), {"history": ["edits"]}, SCALE)
    assert list(tables["accuracy"]["model"]) == ["grader", "majority class", "length alone"]
    assert tables["families"].empty


def test_calibration_error():
    confidence, is_right = np.array([0.95, 0.95, 0.55, 0.55]), np.array([True, False, True, True])
    assert calibration_error(confidence, is_right) == pytest.approx(0.45)
