import numpy as np
import pytest
from evaluation.simulated_features import DEFAULT, ENGLISH, SCORES, SIZES, simulate

from wikiquality.analytics.evaluation import ranking
from wikiquality.analytics.evaluation.samples import rated_articles
from wikiquality.core.scale import Scale


@pytest.fixture
def rated():
    """Longevity orders them perfectly."""
    rated = rated_articles(simulate(), ENGLISH)
    return rated.assign(longevity=rated["standing"].astype(float))


def test_a_perfect_order_beats_the_baselines(rated):
    table = ranking.ndcg_table(rated, ranking.scored_models(rated), 0).set_index("model")
    assert list(table.index) == ["chance", "length", "edits", *SCORES]
    assert table.loc["longevity", "ndcg"] == pytest.approx(1)
    assert table.loc["longevity", "ndcg_over_length_low"] > 0


def test_with_shuffled_labels_every_score_falls_to_chance():
    articles = simulate(dict.fromkeys(SIZES, 200))
    articles["rating"] = np.random.default_rng(1).permutation(articles["rating"])
    table = ranking.ndcg_table(rated_articles(articles, ENGLISH), SCORES, 0)
    assert table["ndcg_over_chance"].abs().max() < 0.04


def test_subsets_take_the_classes_of_the_same_standing():
    scale = Scale("ru", ("IV", "III", "ДС", "ХС", "ИС"), ("Stub", "Start", "GA", "GA", "FA"))
    rated = rated_articles(simulate(dict.fromkeys(scale.classes, 10)), scale)
    table = ranking.subset_table(rated, ["GA", "Stub"], ["longevity"], scale, 0)
    assert table.loc[0, ["classes", "articles"]].tolist() == ["ХС-ДС-IV", 30]


def test_precision_is_perfect_for_a_perfect_order_and_the_base_rate_for_chance(rated):
    average, curves = ranking.precision_recall(rated, ["longevity"], ENGLISH, 0)
    assert set(average["task"]) == {"FA+GA against Start+Stub"}
    precision = curves.groupby("model")["precision"].unique()
    assert (list(precision["longevity"]), list(precision["chance"])) == ([1], [0.5])


def test_tied_articles_spread_over_the_tenths_they_share(rated):
    shares = ranking.percentile_table(rated, ["longevity"]).groupby(["model", "rating"])["share"].agg(list)
    assert shares["chance", "FA"] == pytest.approx([0.1] * 10)
    assert shares["longevity", "FA"] == pytest.approx([0] * 8 + [0.4, 0.6])


def test_outliers_are_the_articles_planted_at_the_wrong_end(rated):
    rated[DEFAULT] = np.arange(len(rated), dtype=float)
    rated.loc[[0, 179], DEFAULT] = [999, -1]
    found = ranking.outliers(rated, DEFAULT)[["title", "rating", "ranked"]].to_numpy().tolist()
    assert found == [["Article 0000", "Stub", "high"], ["Article 0179", "FA", "low"]]
