import numpy as np
import pandas as pd
import pytest
from evaluation.simulated_features import ENGLISH, SIZES, simulate

from wikiquality.analytics.evaluation import beyond_length
from wikiquality.analytics.evaluation.classification import classification_table, information_gain
from wikiquality.analytics.evaluation.clusters import cluster_tables
from wikiquality.analytics.evaluation.learning import LOGISTIC, deal_folds, out_of_fold
from wikiquality.analytics.evaluation.samples import rated_articles
from wikiquality.analytics.evaluation.tasks import WU_TASKS, draw_task


def first_task(articles):
    return draw_task(rated_articles(articles, ENGLISH), WU_TASKS[0], ENGLISH, 0)


def test_large_classes_are_thinned_and_folds_are_stratified():
    task = first_task(simulate({"Start": 400, "FA": 20}))
    assert pd.crosstab(task.folds, task.is_good).to_numpy().tolist() == [[30, 2]] * 10


def test_with_shuffled_labels_every_model_falls_to_chance():
    articles = simulate({"Start": 120, "FA": 120})
    real = classification_table(first_task(articles), [LOGISTIC]).set_index("model")
    assert real.loc["all motifs", "accuracy"] > 0.9

    articles["rating"] = np.random.default_rng(1).permutation(articles["rating"])
    task = first_task(articles)
    table = classification_table(task)
    assert len(table) == 3 + 4 * 4 + 2
    assert table[["accuracy", "roc_area"]].max(axis=None) < 0.61  # three standard errors above a half
    assert information_gain(task)["bits"].max() < 0.03


def test_scaling_and_selection_never_see_the_judged_articles():
    features, folds = pd.DataFrame({"a": np.arange(1.0, 21)}), deal_folds(np.zeros(20), 0)

    def fitted_on(features):
        selected_from, scaled = [], []

        def select(seen):
            selected_from.append(seen["a"].tolist())
            return ["a"]

        def learner(seen, _targets, others):
            scaled.append(seen.tolist())
            return others[:, 0]

        out_of_fold(learner, features, np.zeros(20), folds, select)
        return selected_from, scaled

    changed = features.assign(a=features["a"].mask(folds == 0, 1e9))
    for before, after in zip(fitted_on(features), fitted_on(changed), strict=True):
        assert before[0] == after[0]
        assert before[1] != after[1]


def test_a_feature_that_decides_the_side_tells_a_whole_bit():
    articles = simulate({"Start": 100, "FA": 100})
    table = information_gain(first_task(articles.assign(M7=(articles["rating"] == "FA") * 5)))
    assert table["model"].head(4).tolist() == ["chance", "length", "edits", "M7"]
    assert table.loc[[0, 3], "bits"].tolist() == pytest.approx([0, 1], abs=0.02)


@pytest.mark.parametrize(("follow", "adds"), [("class", True), ("length", False)])
def test_measures_add_to_length_only_if_they_know_more(follow, adds):
    rated = rated_articles(simulate(dict.fromkeys(SIZES, 60), follow), ENGLISH)
    whole = beyond_length.on_whole_scale(rated, ENGLISH, 0).set_index("model")
    task = beyond_length.on_task(draw_task(rated, WU_TASKS[1], ENGLISH, 0)).set_index("model")
    assert (whole.loc[beyond_length.EVERYTHING, "r2_over_length_low"] > 0) == adds
    assert (task.loc[beyond_length.EVERYTHING, "roc_area_over_length_low"] > 0) == adds


def test_clusters_find_planted_groups_and_their_centres():
    a, b, *noise = np.random.default_rng(0).normal(size=(6, 200))
    near = {"a1": a + noise[0] / 2, "b1": b + noise[1] / 2, "a2": a + noise[2] / 2, "b2": b + noise[3] / 2}
    articles = pd.DataFrame(near | {"a": a, "b": b, "flat": 1, "length": a})
    _, table = cluster_tables(articles, [*near, "a", "b", "flat"], 2)
    groups = sorted(table.groupby("cluster")["feature"].agg(sorted))
    assert groups == [["a", "a1", "a2"], ["b", "b1", "b2"]]
    assert sorted(table.loc[table["representative"], "feature"]) == ["a", "b"]
