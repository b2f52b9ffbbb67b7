"""How well the grader does, beside trivial baselines on the same folds."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import SplineTransformer

from wikiquality.analytics.evaluation.intervals import RESAMPLES, share
from wikiquality.analytics.grading.encoding import CountEncoder, varying_columns
from wikiquality.analytics.grading.grader import Grader, feature_columns
from wikiquality.analytics.grading.model import Probabilities
from wikiquality.analytics.grading.ratings import UNRATED, class_sizes, class_steps
from wikiquality.analytics.grading.sample import FOLDS, Sample
from wikiquality.core.scale import Scale

_BASELINES = {"length alone": "length", "edit count alone": "edits"}
_MAX_JUDGED = 20_000  # enough for intervals of under a point
_BINS = 10


def evaluate_grader(
    articles: pd.DataFrame, families: Mapping[str, Sequence[str]], scale: Scale, seed: int = 0
) -> dict[str, pd.DataFrame]:
    """The tables "accuracy", "families", "confusion" and "calibration", all out of fold.

    Columns that end in _low and _high bound a 95% interval. Raises NotEnoughDataError as `grade` does.
    """
    grader = Grader(articles, scale, seed)
    sample = grader.sample
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(sample.levels != UNRATED))[:_MAX_JUDGED]
    levels, steps = sample.levels[rows], class_steps(sample.levels, scale)
    probabilities = grader.probabilities(rows, feature_columns(families))

    models = {"grader": probabilities} | _baselines(articles, sample, rows, scale)
    accuracy = [{"model": name} | _figures(each, levels, steps, seed) for name, each in models.items()]
    gains = [
        {"family": name} | _gain(probabilities, without, levels, seed)
        for name, without in _without_each_family(grader, articles, families, rows).items()
    ]
    return {
        "accuracy": pd.DataFrame(accuracy),
        "families": pd.DataFrame(
            gains, columns=["family", "accuracy_without", "gain", "gain_low", "gain_high"]
        ),
        "confusion": _confusion(probabilities, levels, scale),
        "calibration": _reliability(probabilities, levels),
    }


def calibration_error(confidence: NDArray[np.float64], is_right: NDArray[np.bool_]) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, over ten bins."""
    return float(np.abs(np.bincount(_bins(confidence), confidence - is_right)).sum() / len(confidence))


def _baselines(
    articles: pd.DataFrame, sample: Sample, rows: NDArray[np.intp], scale: Scale
) -> dict[str, Probabilities]:
    training = articles.iloc[sample.rows]
    inputs = {"majority class": np.zeros((len(articles), 1), np.float32)}
    for name, column in _BASELINES.items():
        if column in articles and varying_columns(training, [column]):
            ranks = CountEncoder(training, [column]).encode(articles)
            inputs[name] = SplineTransformer().fit_transform(ranks)

    baselines = {name: np.zeros((len(rows), len(scale.classes))) for name in inputs}
    for fold in range(FOLDS):
        is_seen, is_judged = sample.folds[sample.rows] != fold, sample.folds[rows] == fold
        seen = sample.rows[is_seen]
        for name, values in inputs.items():
            is_informed = name in _BASELINES and len(set(sample.levels[seen])) > 1
            model = LogisticRegression(C=10, max_iter=1000) if is_informed else DummyClassifier()
            model.fit(values[seen], sample.levels[seen], sample.weights[is_seen])
            baselines[name][np.ix_(is_judged, model.classes_)] = model.predict_proba(values[rows[is_judged]])
    return baselines


def _without_each_family(
    grader: Grader, articles: pd.DataFrame, families: Mapping[str, Sequence[str]], rows: NDArray[np.intp]
) -> dict[str, Probabilities]:
    """The grader's output with each family left out in turn. Length always stays in."""
    training = articles.iloc[grader.sample.rows]
    columns = varying_columns(training, feature_columns(families))
    results = {}
    for name, family in families.items():
        rest = [column for column in columns if column == "length" or column not in family]
        if 0 < len(rest) < len(columns):
            results[name] = grader.probabilities(rows, rest)
    if training["terms"].notna().any():
        results["terms"] = grader.probabilities(rows, columns, with_terms=False)
    return results


def _figures(
    probabilities: Probabilities, levels: NDArray[np.intp], steps: NDArray[np.intp], seed: int
) -> dict[str, object]:
    predicted, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    is_right, is_near = predicted == levels, np.abs(steps[predicted] - steps[levels]) <= 1
    return {
        "articles": len(levels),
        **_estimate("accuracy", np.mean, [is_right], seed),
        **_estimate("within_one", np.mean, [is_near], seed),
        **_estimate("calibration_error", calibration_error, [confidence, is_right], seed),
    }


def _gain(
    full: Probabilities, without: Probabilities, levels: NDArray[np.intp], seed: int
) -> dict[str, object]:
    """The interval is of the paired difference, which is far narrower than that of either accuracy."""
    right_with, right_without = ((each.argmax(axis=1) == levels).astype(float) for each in (full, without))
    gain = _estimate("gain", np.mean, [right_with - right_without], seed)
    return {"accuracy_without": right_without.mean(), **gain}


def _estimate(
    name: str, statistic: Callable[..., float], columns: list[NDArray[Any]], seed: int
) -> dict[str, float]:
    """A statistic of the articles, with its percentile bootstrap interval."""
    random, size = np.random.default_rng(seed), len(columns[0])
    resamples = (random.integers(size, size=size) for _ in range(RESAMPLES))
    values = [statistic(*(column[rows] for column in columns)) for rows in resamples]
    low, high = np.quantile(values, [0.025, 0.975])
    return {name: float(statistic(*columns)), f"{name}_low": low, f"{name}_high": high}


def _confusion(probabilities: Probabilities, levels: NDArray[np.intp], scale: Scale) -> pd.DataFrame:
    """A row for each rating in use, and a column for each grade."""
    counts = np.zeros((len(scale.classes),) * 2, int)
    np.add.at(counts, (levels, probabilities.argmax(axis=1)), 1)
    table = pd.DataFrame(counts, index=pd.Index(scale.classes, name="rating"), columns=list(scale.classes))
    in_use = (class_sizes(levels, scale) > 0) | counts.any(axis=0)
    return table.loc[in_use, in_use].reset_index()


def _reliability(probabilities: Probabilities, levels: NDArray[np.intp]) -> pd.DataFrame:
    """For each tenth of the range of confidence that occurs, how often the grade was the rating."""
    confidence, is_right = probabilities.max(axis=1), probabilities.argmax(axis=1) == levels
    bins = pd.DataFrame({"confidence": confidence, "accuracy": is_right}).groupby(_bins(confidence))
    table = bins.mean().assign(articles=bins.size())
    table = table.assign(**share("accuracy", bins["accuracy"].sum(), table["articles"]))
    return table.reset_index(drop=True)


def _bins(confidence: NDArray[np.float64]) -> NDArray[np.intp]:
    return np.minimum((confidence * _BINS).astype(np.intp), _BINS - 1)
