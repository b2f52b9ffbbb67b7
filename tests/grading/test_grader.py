import numpy as np
import pandas as pd
import pytest
from grading.simulated_articles import FAMILIES, SCALE, simulate
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from wikiquality.analytics.grading import sample
from wikiquality.analytics.grading.grader import grade
from wikiquality.analytics.grading.model import fit_ridge
from wikiquality.core.errors import NotEnoughDataError
from wikiquality.core.terms import pack_terms
from wikiquality.loader.ratings.rules import load_rules


def accuracy(articles, families=FAMILIES, scale=SCALE):
    return (grade(articles, families, scale)["predicted"] == articles["rating"]).mean()


def test_every_article_on_the_scale_gets_a_grade():
    articles = simulate().rename(index=lambda number: 1000 - number)
    articles.loc[1000, "rating"] = None
    articles.loc[999, "off_scale"] = True
    grades = grade(articles, FAMILIES, SCALE)

    assert grades.index.equals(articles.index)
    assert list(grades) == ["predicted", "expected", *(f"p_{name}" for name in SCALE.classes)]
    assert grades.loc[1000, "predicted"] == "Stub"
    assert grades.loc[999].isna().all()
    probabilities = grades.drop(index=999).filter(like="p_")
    assert np.allclose(probabilities.sum(axis=1), 1)
    assert np.allclose(probabilities @ np.arange(7), grades["expected"].dropna())
    assert (probabilities["p_A"] == 0).all()


def test_an_articles_rating_cannot_reach_its_own_grade():
    articles = simulate()
    changed = articles.copy()
    changed.loc[7, "rating"] = "FA"
    before, after = grade(articles, FAMILIES, SCALE), grade(changed, FAMILIES, SCALE)
    assert before.loc[7].equals(after.loc[7])
    assert not before.equals(after)


def test_grades_do_not_depend_on_the_order_of_rows():
    articles = simulate()
    shuffled = grade(articles.sample(frac=1, random_state=1), FAMILIES, SCALE)
    pd.testing.assert_frame_equal(shuffled.sort_index(), grade(articles, FAMILIES, SCALE), atol=1e-4)


def test_terms_are_learned_from_and_may_be_missing():
    articles = simulate({"Stub": 40, "FA": 40}).assign(length=np.arange(80) % 7)
    articles["terms"] = [pack_terms([np.array([len(name)], np.uint16)] * 3) for name in articles["rating"]]
    articles.loc[0, "terms"] = None
    assert accuracy(articles, {}) > 0.95


def test_constant_and_missing_columns_do_no_harm():
    articles = simulate().assign(constant=1, unknown=None)
    articles.loc[::3, ["words", "references"]] = np.nan
    assert accuracy(articles, FAMILIES | {"motifs": ["constant", "unknown"]}) > 0.8


@pytest.mark.parametrize(
    "sizes",
    [
        {"Draft": 30, "Final": 30},
        {"Draft": 60, "Read": 20, "Checked": 2, "Final": 1},
        {"Draft": 25, "Final": 5},
    ],
)
def test_any_scale_and_tiny_classes(sizes):
    assert accuracy(simulate(sizes), scale=load_rules(",".join(sizes)).scale) > 0.85


def test_thinning_keeps_rare_classes_whole_and_class_rates_true(monkeypatch):
    monkeypatch.setattr(sample, "MAX_SAMPLE", 220)
    articles = simulate({"Stub": 900, "Start": 280, "FA": 20})
    articles["length"] = np.random.default_rng(0).random(len(articles))
    drawn = sample.draw_sample(articles, SCALE, seed=0)
    assert articles["rating"][drawn.rows].value_counts().to_dict() == {"Stub": 100, "Start": 100, "FA": 20}
    assert grade(articles, {}, SCALE)["p_Stub"].mean() == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("articles", "scale", "reason"),
    [
        (simulate().assign(rating=None), SCALE, "has 0 ratings"),
        (simulate().iloc[:0], SCALE, "has 0 ratings"),
        (simulate({"Stub": 10, "B": 10}), SCALE, "has 20 ratings"),
        (simulate({"Stub": 50, "B": 4}), SCALE, "nearly every rated article here is Stub"),
        (simulate().assign(length=1, words=1, references=1, edits=1), SCALE, "do not differ"),
        (simulate({"Lesenswert": 40, "Exzellent": 40}), load_rules("de").scale, "is an award"),
    ],
)
def test_too_little_to_learn_from(articles, scale, reason):
    with pytest.raises(NotEnoughDataError, match=reason):
        grade(articles, FAMILIES, scale)


def test_leave_one_out_scores_equal_refitting_without_each_row():
    points, targets = np.random.default_rng(0).normal(size=(2, 12, 3)).astype(np.float32)
    _, scores = fit_ridge(rbf_kernel(points), targets, ridge=0.5)
    for row in range(len(points)):
        model = KernelRidge(alpha=0.5, kernel="rbf").fit(
            np.delete(points, row, 0), np.delete(targets, row, 0)
        )
        assert np.allclose(model.predict(points[[row]]), scores[row], atol=1e-4)
