"""The ratings to learn from, as numbers."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wikiquality.core.scale import Scale

UNRATED = -1


def rating_levels(articles: pd.DataFrame, scale: Scale) -> NDArray[np.intp]:
    """Each article's place on the scale, from 0, or UNRATED. An off-scale article is never rated."""
    levels = pd.Index(scale.classes).get_indexer(pd.Index(articles["rating"], dtype=object))
    return np.where(on_scale(articles), levels, UNRATED)


def on_scale(articles: pd.DataFrame) -> NDArray[np.bool_]:
    """Which articles can have a grade: all but lists, disambiguation pages and the like."""
    return ~articles["off_scale"].to_numpy(dtype=bool, na_value=False)


def class_sizes(levels: NDArray[np.intp], scale: Scale) -> NDArray[np.intp]:
    """The number of rated articles in each class."""
    return np.bincount(levels[levels != UNRATED], minlength=len(scale.classes))


def class_steps(levels: NDArray[np.intp], scale: Scale) -> NDArray[np.intp]:
    """Each class's height, for saying how far apart two are.

    A class that the wiki does not use is no step. Nor is English Wikipedia's A, which only a few
    projects award: counting it would put GA two classes from FA.
    """
    return np.cumsum((class_sizes(levels, scale) > 0) & (np.array(scale.standings) != "A"))


def probability_columns(scale: Scale) -> list[str]:
    """The columns of a table of grades that hold the probabilities, from low to high."""
    return [f"p_{name}" for name in scale.classes]


def class_probabilities(articles: pd.DataFrame, grades: pd.DataFrame, scale: Scale) -> NDArray[np.float64]:
    """A row for each article, matched to its grade by index, and a column for each class."""
    return grades[probability_columns(scale)].reindex(articles.index).to_numpy(dtype=float, na_value=np.nan)
