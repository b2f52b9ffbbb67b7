"""Which ratings are learned from, and which model grades which article."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wikiquality.analytics.grading.ratings import UNRATED, class_sizes, rating_levels
from wikiquality.core.errors import NotEnoughDataError
from wikiquality.core.progress import counted
from wikiquality.core.scale import Scale

FOLDS = 5
MIN_RATED = 30
MIN_CLASS_SIZE = 5  # that two classes must reach
MAX_SAMPLE = 6000  # the kernel's memory grows with the square of this, and its time with the cube


@dataclass(frozen=True)
class Sample:
    """`levels` and `folds` cover every article; `rows` and `weights` those that are learned from."""

    levels: NDArray[np.intp]
    folds: NDArray[np.intp]
    rows: NDArray[np.intp]
    weights: NDArray[np.float64]  # undo the thinning of large classes; their mean is 1


def draw_sample(articles: pd.DataFrame, scale: Scale, seed: int) -> Sample:
    """Deal the articles into folds and thin the largest classes, whatever the order of the rows.

    Raises NotEnoughDataError if the ratings are too few to learn from.
    """
    levels = rating_levels(articles, scale)
    sizes = class_sizes(levels, scale)
    _require_enough(sizes, scale)

    lots = [blake2b(f"{seed} {title}".encode(), digest_size=8).hexdigest() for title in articles["title"]]
    # Folds ignore the classes, so that an article's rating has no way to reach its own grade.
    order = np.lexsort((lots, levels == UNRATED))
    folds = np.argsort(order) % FOLDS

    rated = order[: sizes.sum()]
    place_in_class = pd.Series(levels[rated]).groupby(levels[rated]).cumcount().to_numpy()
    rows = rated[np.sort(np.argsort(place_in_class, kind="stable")[:MAX_SAMPLE])]
    weights = sizes[levels[rows]] / class_sizes(levels[rows], scale)[levels[rows]]
    return Sample(levels, folds, rows, weights / weights.mean())


def _require_enough(sizes: NDArray[np.intp], scale: Scale) -> None:
    if set(scale.classes) <= set(scale.reviewed):
        raise NotEnoughDataError(
            f"Every class of the scale '{scale.name}' is an award, so no rating shows what an ordinary "
            "article looks like. To get grades, load labels on a scale that has lower classes too."
        )
    if sizes.sum() < MIN_RATED:
        raise NotEnoughDataError(
            f"Grading needs {MIN_RATED} rated articles to learn from, and this wiki has "
            f"{counted(int(sizes.sum()), 'rating')}. Load its Talk pages, or give --labels."
        )
    if np.count_nonzero(sizes >= MIN_CLASS_SIZE) < 2:
        raise NotEnoughDataError(
            f"Grading needs two classes with {MIN_CLASS_SIZE} or more articles each, and nearly every "
            f"rated article here is {scale.classes[sizes.argmax()]}."
        )
