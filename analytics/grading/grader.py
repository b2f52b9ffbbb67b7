"""A grade for every article, learned from the wiki's own ratings."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wikiquality.analytics.grading.encoding import CountEncoder, Matrix, TermIndex, varying_columns
from wikiquality.analytics.grading.model import Probabilities, StackedModel
from wikiquality.analytics.grading.ratings import class_sizes, on_scale, probability_columns
from wikiquality.analytics.grading.sample import FOLDS, draw_sample
from wikiquality.core.errors import NotEnoughDataError
from wikiquality.core.scale import Scale

_BATCH = 2000  # articles compared with the sample at once, which bounds memory


def grade(
    articles: pd.DataFrame, families: Mapping[str, Sequence[str]], scale: Scale, seed: int = 0
) -> pd.DataFrame:
    """`predicted`, `expected` and `p_<class>` for each row of `articles`, empty for off-scale ones.

    `articles` has title, rating, off_scale, length, terms, and the columns that `families` names. No
    article is graded by a model that saw its rating. Raises NotEnoughDataError if too few are rated.
    """
    rows = np.flatnonzero(on_scale(articles))
    probabilities = np.full((len(articles), len(scale.classes)), np.nan)
    probabilities[rows] = Grader(articles, scale, seed).probabilities(rows, feature_columns(families))

    grades = pd.DataFrame(probabilities, index=articles.index, columns=probability_columns(scale))
    likeliest = pd.Series(np.array(scale.classes)[probabilities.argmax(axis=1)], index=articles.index)
    grades.insert(0, "predicted", likeliest.where(on_scale(articles)))
    grades.insert(1, "expected", probabilities @ np.arange(len(scale.classes)))
    return grades


def feature_columns(families: Mapping[str, Sequence[str]]) -> list[str]:
    """Every count that the grader may learn from."""
    return ["length", *chain.from_iterable(families.values())]


class Grader:
    """Out-of-fold models of one wiki's ratings. Trying other columns reuses the work done on terms."""

    def __init__(self, articles: pd.DataFrame, scale: Scale, seed: int) -> None:
        self.sample = draw_sample(articles, scale, seed)
        self._articles, self._seed = articles, seed
        self._in_use = class_sizes(self.sample.levels, scale) > 0
        self._training = articles.iloc[self.sample.rows]
        self._index = TermIndex(self._training)
        self._similarities = np.vstack(
            [self._index.similarities(articles.iloc[batch]) for batch in _batches(self.sample.rows)]
        )

    def probabilities(
        self, rows: NDArray[np.intp], columns: Sequence[str], *, with_terms: bool = True
    ) -> Probabilities:
        """For the articles at these positions, the probability of each class of the scale."""
        if not (columns := varying_columns(self._training, columns)):
            raise NotEnoughDataError("The rated articles do not differ in anything that the grader measures.")
        encoder = CountEncoder(self._training, columns)
        counts = encoder.encode(self._training)
        labels = (np.cumsum(self._in_use) - 1)[self.sample.levels[self.sample.rows]]

        probabilities = np.zeros((len(rows), len(self._in_use)))
        for fold in range(FOLDS):
            seen = self.sample.folds[self.sample.rows] != fold
            model = StackedModel(
                counts[seen],
                self._similarities[seen][:, seen] * with_terms,
                labels[seen],
                self.sample.weights[seen],
                classes=int(self._in_use.sum()),
                seed=self._seed,
            )
            for batch in _batches(np.flatnonzero(self.sample.folds[rows] == fold)):
                probabilities[np.ix_(batch, self._in_use)] = model.predict(
                    encoder.encode(self._articles.iloc[rows[batch]]),
                    self._similarities_of(rows[batch])[:, seen] * with_terms,
                )
        return probabilities

    def _similarities_of(self, rows: NDArray[np.intp]) -> Matrix:
        places = pd.Index(self.sample.rows).get_indexer(pd.Index(rows))
        similarities = self._similarities[places]
        if (is_new := places < 0).any():
            similarities[is_new] = self._index.similarities(self._articles.iloc[rows[is_new]])
        return similarities


def _batches(rows: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    return [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
