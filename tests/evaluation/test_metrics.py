import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, spearmanr
from sklearn import metrics as oracle

from wikiquality.analytics.evaluation import metrics
from wikiquality.analytics.evaluation.intervals import compare, rank_correlation, share

ORACLES = {
    metrics.ndcg: lambda truth, scores: oracle.ndcg_score([2**truth - 1], [scores]),
    metrics.average_precision: oracle.average_precision_score,
    metrics.roc_area: oracle.roc_auc_score,
    metrics.accuracy: lambda truth, scores: oracle.accuracy_score(truth, scores > 0),
    metrics.explained_variance: oracle.r2_score,
}


@pytest.mark.parametrize("metric", ORACLES, ids=lambda metric: metric.__name__)
@pytest.mark.parametrize("distinct_scores", [1, 4, 10_000])
def test_each_resample_equals_scikit_learn_on_repeated_articles(metric, distinct_scores):
    random = np.random.default_rng(0)
    classes = 7 if metric in (metrics.ndcg, metrics.explained_variance) else 2
    truth = random.integers(classes, size=60).astype(float)
    scores = random.integers(distinct_scores, size=60) - distinct_scores / 2
    weights = np.column_stack([np.ones(60, int), random.integers(3, size=(60, 5))])
    expected = [ORACLES[metric](truth.repeat(times), scores.repeat(times)) for times in weights.T]
    assert metric(truth, scores, weights.astype(float)) == pytest.approx(expected)


def test_bootstrap_intervals_have_the_binomial_width_and_leads_are_paired():
    truth = np.ones(1000)
    length, better = (np.where(np.arange(1000) < right, 1.0, -1.0) for right in (700, 720))
    table = compare("a", metrics.accuracy, truth, {"length": length, "better": better}, ["length"], 0)
    bounds = table.loc["length", ["a_low", "a_high"]].tolist()
    assert bounds == pytest.approx(binomtest(700, 1000).proportion_ci(), abs=0.005)
    assert table.loc["better", "a_low"] < table.loc["length", "a_high"]
    assert table.loc["better", "a_over_length"] == pytest.approx(0.02)
    assert table.loc["better", "a_over_length_low"] > 0.01


def test_resamples_that_lack_a_class_are_left_out():
    truth = np.array([1.0, 0, 0, 0, 0])
    assert compare("roc", metrics.roc_area, truth, {"right": truth}, [], 0).iloc[0].tolist() == [1, 1, 1]


def test_shares_have_wilsons_interval():
    value, *bounds = share("p", 3, 20).values()
    assert [value, *bounds] == pytest.approx([0.15, *binomtest(3, 20).proportion_ci(method="wilson")])


def test_rank_correlation_is_spearmans():
    table = pd.DataFrame(np.random.default_rng(0).integers(5, size=(40, 2)), columns=["a", "b"]).assign(c=1)
    found = rank_correlation("r", table, table["b"])
    assert found["r"].tolist() == pytest.approx([spearmanr(table["a"], table["b"]).statistic, 1, 0])
    assert found.loc["c", "r_low"] == pytest.approx(-np.tanh(1.96 / 37**0.5), abs=1e-4)
