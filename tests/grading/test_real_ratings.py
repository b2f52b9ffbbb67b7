"""The grader on 1,800 real articles a language. docs/grading.md has the figures for the whole sets."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from grading.rated_articles import SITE, read_rated

from wikiquality.analytics.evaluation.grader import evaluate_grader
from wikiquality.analytics.grading.grader import grade
from wikiquality.analytics.grading.misrated import misrated
from wikiquality.loader.content.describe import FEATURE_NAMES, describe
from wikiquality.loader.ratings.rules import default_rules

FAMILIES = {"content": list(FEATURE_NAMES)}
SCALE = default_rules("en").scale
CLASSES = [name for name in SCALE.classes if name != "A"]


@cache
def described(data, language):
    rows = []
    for title, rating, text in read_rated(data, language):
        content = describe(text, SITE, default_rules(language))
        rows.append([title, rating, False, content.length, content.terms, *content.features])
    return pd.DataFrame(rows, columns=["title", "rating", "off_scale", "length", "terms", *FEATURE_NAMES])


def suspects(articles):
    return misrated(articles, FAMILIES, grade(articles, FAMILIES, SCALE), SCALE)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_grader_is_accurate_and_calibrated(data, language):
    tables = evaluate_grader(described(data, language), FAMILIES, default_rules(language).scale)
    figures = tables["accuracy"].set_index("model")
    assert figures.loc["grader", "accuracy"] > max(0.58, figures.loc["length alone", "accuracy"] + 0.08)
    assert figures.loc["grader", "calibration_error"] < 0.05


def test_shuffled_ratings_fall_to_chance(data):
    articles = described(data, "en").copy()
    articles["rating"] = np.random.default_rng(0).permutation(articles["rating"])
    accuracy = (grade(articles, FAMILIES, SCALE)["predicted"] == articles["rating"]).mean()
    assert accuracy == pytest.approx(1 / 6, abs=0.03)


def test_moved_ratings_head_the_list(data):
    articles, random = described(data, "en").copy(), np.random.default_rng(0)
    moved = articles.sample(frac=0.02, random_state=0)
    for row, level in moved["rating"].map(CLASSES.index).items():
        articles.loc[row, "rating"] = random.choice(CLASSES[: max(level - 2, 0)] + CLASSES[level + 3 :])
    # The same share of the articles as 50 is of 6,000.
    assert suspects(articles)["title"].head(15).isin(moved["title"]).mean() >= 0.7


def test_real_class_rates_give_a_short_list_that_spares_the_rare_classes(data):
    articles = described(data, "en")
    sizes = dict(zip(CLASSES, [300, 180, 60, 36, 18, 6], strict=True))
    articles = articles[articles.groupby("rating").cumcount() < articles["rating"].map(sizes)]
    table = suspects(articles)
    assert 0 < len(table) < 0.05 * len(articles)
    assert table["rating"].isin(SCALE.reviewed).sum() <= (sizes["GA"] + sizes["FA"]) / 4
