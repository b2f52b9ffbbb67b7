"""95% confidence intervals. A figure `x` is bounded by the columns `x_low` and `x_high`."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wikiquality.analytics.evaluation.metrics import Metric, Vector, Weights

RESAMPLES = 1000
_BLOCK_CELLS = 250_000  # of weights at once, so that they stay in the processor's cache
_Z = 1.959964  # 95% of a normal distribution is within this many standard deviations


def compare(
    name: str,
    metric: Metric,
    truth: ArrayLike,
    models: Mapping[str, Vector],
    against: Sequence[str],
    seed: int,
) -> pd.DataFrame:
    """The metric by model, and its lead over each model in `against`, with percentile bootstrap intervals.

    All models meet the same resamples. The interval of a lead is therefore that of a paired difference,
    and is often far narrower than the interval of either figure.
    """
    truth = np.asarray(truth, float)
    with np.errstate(divide="ignore", invalid="ignore"):  # a resample may lack a class; it is left out
        blocks = [
            [metric(truth, scores, weights) for scores in models.values()]
            for weights in _resamples(len(truth), seed)
        ]
    draws = np.hstack(blocks)
    draws = draws[:, np.isfinite(draws).all(axis=0)]
    columns = _bounded(name, draws)
    for other in against:
        if other in models:
            columns |= _bounded(f"{name}_over_{other}", draws - draws[list(models).index(other)])
    return pd.DataFrame(columns, index=pd.Index(list(models), name="model"))


def share(name: str, hits: ArrayLike, trials: ArrayLike) -> dict[str, Vector]:
    """Hits over trials, with Wilson's interval."""
    hits, trials = np.asarray(hits, float), np.asarray(trials, float)
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * np.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return _named(name, hits / trials, (middle - spread).clip(0), (middle + spread).clip(max=1))


def rank_correlation(name: str, measures: pd.DataFrame, other: "pd.Series[float]") -> pd.DataFrame:
    """Spearman's correlation of each column with `other`, with Bonett and Wright's interval.

    A column that never varies tells nothing, so its correlation is 0.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.asarray(measures.rank().corrwith(other.rank()).fillna(0).clip(-1, 1), np.float64)
        middle, spread = np.arctanh(values), _Z * np.sqrt((1 + values**2 / 2) / (len(other) - 3))
    bounds = np.tanh(middle - spread), np.tanh(middle + spread)
    return pd.DataFrame(_named(name, values, *bounds), index=measures.columns)


def _resamples(size: int, seed: int) -> Iterator[Weights]:
    """The articles as they are, and then blocks of resamples of them."""
    yield np.ones((size, 1))
    random, width = np.random.default_rng(seed), max(1, _BLOCK_CELLS // size)
    for done in range(0, RESAMPLES, width):
        count = min(width, RESAMPLES - done)
        cells = random.integers(size, size=(size, count)) * count + np.arange(count)
        yield np.bincount(cells.ravel(), minlength=size * count).reshape(size, count).astype(float)


def _bounded(name: str, draws: Vector) -> dict[str, Vector]:
    low, high = np.quantile(draws[:, 1:], [0.025, 0.975], axis=1)
    return _named(name, draws[:, 0], low, high)


def _named(name: str, value: Vector, low: Vector, high: Vector) -> dict[str, Vector]:
    return {name: value, f"{name}_low": low, f"{name}_high": high}
