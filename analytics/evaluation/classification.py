"""Wu's experiments (sections 5 to 7): how well motifs tell good articles from weak ones."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from wikiquality.analytics.evaluation import metrics
from wikiquality.analytics.evaluation.clusters import MOTIF_CLUSTERS, RATIO_CLUSTERS, representatives
from wikiquality.analytics.evaluation.intervals import compare
from wikiquality.analytics.evaluation.learning import LOGISTIC, Matrix, classifiers, out_of_fold
from wikiquality.analytics.evaluation.metrics import Vector
from wikiquality.analytics.evaluation.samples import BASELINES, CHANCE, EDITS, LENGTH
from wikiquality.analytics.evaluation.tasks import Task
from wikiquality.analytics.names import MOTIFS, RATIOS

FEATURE_SETS = {
    "all motifs": MOTIFS,
    "four motifs": ("M1", "M7", "M8", "M9"),
    "all ratios": RATIOS,
    "five ratios": ("R2-7", "R3-7", "R6-10", "R6-11", "R6-17"),
}
# Wu chose the four and the five from English articles. These choose them anew in each fold.
_CHOSEN_SETS = {
    "motif representatives": (MOTIFS, partial(representatives, count=MOTIF_CLUSTERS)),
    "ratio representatives": (RATIOS, partial(representatives, count=RATIO_CLUSTERS)),
}


def classification_table(task: Task, only: Sequence[str] | None = None) -> pd.DataFrame:
    """Accuracy and ROC area for each set of features and each classifier, or `only` some classifiers."""
    tables = []
    for classifier in only or classifiers(task.seed):
        margins = {name: task.margins(columns, classifier) for name, columns in FEATURE_SETS.items()}
        if classifier == LOGISTIC:
            for name, (columns, select) in _CHOSEN_SETS.items():
                margins[name] = task.margins(columns, classifier, select)
        table = task.judge(margins)
        used = table["model"].map({CHANCE: "majority class", LENGTH: LOGISTIC, EDITS: LOGISTIC})
        table.insert(2, "classifier", used.fillna(classifier))
        tables.append(table)
    return pd.concat(tables).drop_duplicates(["model", "classifier"], ignore_index=True)


def information_gain(task: Task) -> pd.DataFrame:
    """The bits that each motif or ratio alone tells of an article's side: baselines first, then the most.

    It is measured out of fold, so a useless feature gets about 0, or a little less.
    """
    names = [name for name in (LENGTH, EDITS, *MOTIFS, *RATIOS) if name in task.articles]
    probabilities = {CHANCE: np.full(len(task.is_good), task.is_good.mean())} | {
        name: out_of_fold(_share_in_bin, task.articles[[name]], task.is_good, task.folds) for name in names
    }
    table = compare("bits", metrics.bits_saved, task.is_good, probabilities, [LENGTH], task.seed)
    is_baseline = table.index.isin(BASELINES)
    best_first = table[~is_baseline].sort_values("bits", ascending=False, kind="stable")
    return task.labelled(pd.concat([table[is_baseline], best_first]))


def _share_in_bin(seen: Matrix, is_good: Vector, others: Matrix) -> Vector:
    """The share of good articles among those seen with a like value, in bins of equal size."""
    count = round(len(seen) ** (1 / 3))
    edges = np.quantile(seen, np.arange(1, count) / count, method="lower")
    seen_bins, other_bins = (np.searchsorted(edges, values.ravel()) for values in (seen, others))
    good, articles = np.bincount(seen_bins, is_good, count), np.bincount(seen_bins, minlength=count)
    # One more, average article in each bin keeps the shares off 0 and 1.
    return np.asarray((good + is_good.mean()) / (articles + 1))[other_bins]
