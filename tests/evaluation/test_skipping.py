"""What the data cannot support is skipped with its reason, and the rest is run and summarised."""

import numpy as np
import pytest
from evaluation.simulated_features import DEFAULT, ENGLISH, SCORES, SIZES, simulate
from pandas.testing import assert_frame_equal

from wikiquality.analytics.evaluation import classification
from wikiquality.analytics.evaluation.experiments import Experiments
from wikiquality.analytics.evaluation.learning import LOGISTIC
from wikiquality.analytics.evaluation.summary import summarise
from wikiquality.analytics.names import MOTIFS, RATIOS
from wikiquality.cypher.metadata import Metadata

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def _one_classifier(monkeypatch):
    """Forests are slow, and have no part in what is skipped."""
    monkeypatch.setattr(classification, "classifiers", lambda _seed: [LOGISTIC])


def run(articles, readers=None, default=DEFAULT):
    study = Experiments(articles, ENGLISH, default, 0)
    study.add_to_length()
    study.rank(lambda _with_bots: articles[SCORES])
    study.classify()
    study.cluster()
    study.ask_readers(readers)
    summary = " ".join(summarise(study, Metadata()).split())
    assert all(reason in summary for reason in study.skipped.values())
    return study


def test_a_missing_class():
    study = run(simulate({"Stub": 30, "Start": 30, "FA": 30}))
    assert "rated GA, and the wiki has 0" in study.skipped["Telling FA+GA from C+Start"]
    assert set(study.tables["classification"]["task"]) == {"FA against Start"}
    assert set(study.tables["ndcg_subsets"]["classes"]) == {"FA-Start-Stub", "FA-Start", "FA-Stub"}


@pytest.mark.parametrize(
    ("articles", "reason", "tables"),
    [
        (simulate().assign(rating=None), "No article has a rating", 4),
        (simulate().assign(rating="B"), "nearly every rated article is B", 4),
        (simulate(dict.fromkeys(SIZES, 2)), "the wiki has 12", 0),
        (simulate().assign(edits=np.nan), "history", 0),
    ],
)
def test_nothing_to_test_against(articles, reason, tables):
    study = run(articles)
    assert reason in study.skipped["Ranking by longevity and centrality"]
    assert reason in study.skipped["Telling FA from Start"]
    assert len(study.tables) == tables  # the clusters need no ratings


def test_no_lengths():
    study = run(simulate({"Start": 20, "FA": 20}).assign(length=np.nan))
    assert "lengths are unknown" in study.skipped["Comparing with length"]
    for name in ("ndcg", "classification"):
        assert study.tables[name]["model"].head(2).tolist() == ["chance", "edits"]


def test_no_network_and_measures_that_never_vary():
    flat = dict.fromkeys(SCORES[1:], np.nan) | dict.fromkeys([*MOTIFS, *RATIOS], 0) | {"edits": 2}
    study = run(simulate({"Start": 20, "FA": 20}).assign(**flat), default="longevity")
    assert {"Ranking on the coauthor network", "Clustering motifs"} <= study.skipped.keys()
    assert set(study.tables["ndcg"]["model"]) == {"chance", "length", "edits", "longevity"}


def test_readers():
    articles = simulate({"Stub": 20, "B": 20})
    study = run(articles, dict(zip(articles["title"], articles["M7"], strict=True)) | {"Not loaded": 1})
    assert study.tables["reader_correlations"].set_index("model").loc["M7", "spearman"] == pytest.approx(1)
    assert {"reader_classes", "reader_prediction"} <= study.tables.keys()
    assert "0 of the 1 title" in run(articles, {"Not loaded": 1}).skipped["Comparing with readers' ratings"]


def test_a_seed_gives_the_same_tables_in_any_order_of_rows():
    articles = simulate({"Start": 20, "FA": 20})
    first, second = run(articles).tables, run(articles.iloc[::-1]).tables
    assert "classification" in first
    for name, table in first.items():
        assert_frame_equal(table, second[name])
