"""Predictions for articles that the model did not see. All that is fitted is fitted inside the folds."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from wikiquality.analytics.evaluation.metrics import Vector

Matrix = NDArray[np.float64]
Folds = NDArray[np.intp]
# From the features and targets of the articles seen, to predictions for the features of the others.
Learner = Callable[[Matrix, Vector, Matrix], Vector]
Selector = Callable[[pd.DataFrame], list[str]]

FOLDS = 10
LOGISTIC = "logistic regression"
_SMALL = 0.05  # the quantile of a column's positive values that counts as its unit


def deal_folds(classes: ArrayLike, seed: int) -> Folds:
    """Each article's fold. Every class is spread evenly over them."""
    classes = np.asarray(classes)
    order = np.lexsort((np.random.default_rng(seed).random(len(classes)), classes))
    return np.argsort(order) % FOLDS


def out_of_fold(
    learner: Learner, features: pd.DataFrame, targets: Vector, folds: Folds, select: Selector | None = None
) -> Vector:
    """Each article's prediction, from the other folds. `select` chooses among the columns, from those too."""
    predictions = np.zeros(len(targets))
    for fold in np.unique(folds):
        seen = folds != fold
        values = (features[select(features[seen])] if select else features).to_numpy(float)
        scaled = _scaled(values, values[seen])
        predictions[~seen] = learner(scaled[seen], targets[seen], scaled[~seen])
    return predictions


def classifiers(seed: int) -> dict[str, Learner]:
    """Wu's four (section 5). Each predicts a margin, which is positive for the good side."""
    return {
        LOGISTIC: _by_margin(LogisticRegression(max_iter=1000)),
        "random forest": _by_margin(RandomForestClassifier(100, random_state=seed % 2**32)),
        "k-NN": _by_margin(KNeighborsClassifier(5)),
        "SVM": _by_margin(SVC()),
    }


def _by_margin(classifier: Any) -> Learner:
    def learn(seen: Matrix, is_good: Vector, others: Matrix) -> Vector:
        classifier.fit(seen, is_good)
        if hasattr(classifier, "decision_function"):
            return np.asarray(classifier.decision_function(others))
        return np.asarray(classifier.predict_proba(others)[:, 1] - 0.5)

    return learn


def _scaled(values: Matrix, seen: Matrix) -> Matrix:
    """Standardised logarithms. Motif counts run to billions and PageRanks to millionths, both skewed."""
    units = [np.quantile(column[column > 0], _SMALL) if column.any() else 1.0 for column in seen.T]
    logs, seen_logs = np.log1p(values / units), np.log1p(seen / units)
    spread = np.where(np.ptp(seen_logs, axis=0) > 0, seen_logs.std(axis=0), 1)
    return np.asarray((logs - seen_logs.mean(axis=0)) / spread)
