"""The articles whose rating is far from their grade, with reasons."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wikiquality.analytics.grading.measures import Norms
from wikiquality.analytics.grading.ratings import (
    UNRATED,
    class_probabilities,
    class_sizes,
    class_steps,
    rating_levels,
)
from wikiquality.core.errors import InputError
from wikiquality.core.scale import Scale

DIRECTIONS = {"up": 1, "down": -1}
MIN_PROBABILITY = 0.5
_REASONS = 3
_SHORT_SCALE = 3  # with no more classes than this, the next one is already well away


def misrated(
    articles: pd.DataFrame,
    families: Mapping[str, Sequence[str]],
    grades: pd.DataFrame,
    scale: Scale,
    direction: str | None = None,
) -> pd.DataFrame:
    """`title, rating, predicted, probability, direction, reasons`, most confident first.

    `probability` is that of the right class being two or more away in that direction. "up" means that
    the article is better than its rating. `grades` is what `grade` returned for these rows.
    """
    if direction is not None and direction not in DIRECTIONS:
        raise InputError(f"The direction is 'up' or 'down', not '{direction}'.")
    levels = rating_levels(articles, scale)
    probabilities = class_probabilities(articles, grades, scale)
    predicted = probabilities.argmax(axis=1)

    moves = _moves(levels, scale)
    signs = moves[levels, predicted]
    confidence = _confidence(probabilities, levels, moves[levels] == signs[:, None], scale)
    wanted = [DIRECTIONS[direction]] if direction else list(DIRECTIONS.values())
    rows = np.flatnonzero((levels != UNRATED) & np.isin(signs, wanted) & (confidence >= MIN_PROBABILITY))

    norms = Norms(articles, families, levels)
    classes = np.array(scale.classes)
    table = pd.DataFrame(
        {
            "title": articles["title"].iloc[rows].to_numpy(),
            "rating": classes[levels[rows]],
            "predicted": classes[predicted[rows]],
            "probability": confidence[rows],
            "direction": np.where(signs[rows] > 0, "up", "down"),
            "reasons": [_reasons(norms, row, levels[row], predicted[row], scale) for row in rows.tolist()],
        }
    )
    return table.sort_values(["probability", "title"], ascending=[False, True], ignore_index=True)


def _moves(levels: NDArray[np.intp], scale: Scale) -> NDArray[np.intp]:
    """For each pair of classes, 1 if the second is well above the first, -1 if well below, or 0."""
    steps = class_steps(levels, scale)
    distance = steps[None, :] - steps[:, None]
    return np.where(np.abs(distance) >= (2 if steps.max() > _SHORT_SCALE else 1), np.sign(distance), 0)


def _confidence(
    probabilities: NDArray[np.float64], levels: NDArray[np.intp], is_far: NDArray[np.bool_], scale: Scale
) -> NDArray[np.float64]:
    """The probability of the far classes, not holding the rarity of an article's class against it.

    Where 1% of the articles are FA, even a true FA is likelier to be a B for all the grader can see. So
    a class larger than the rated one is weighted as if it were the same size.
    """
    sizes = np.maximum(class_sizes(levels, scale), 1)
    weighted = probabilities * np.minimum(1, sizes[levels, None] / sizes)
    return np.asarray((weighted * is_far).sum(axis=1) / weighted.sum(axis=1))


def _reasons(norms: Norms, row: int, level: int, predicted: int, scale: Scale) -> str:
    rating, grade = scale.classes[level], scale.classes[predicted]
    sign = 1 if predicted > level else -1
    unusual = np.flatnonzero(norms.side(row, level) == sign)[:_REASONS]
    reasons = [norms.compare(row, index, level, rating) for index in unusual]
    reasons = reasons or [f"No one count stands out, but taken together it resembles {grade} articles"]
    # Only a review can give or take away such a class, so the rating is not simply wrong.
    if sign > 0 and grade in scale.reviewed:
        reasons.insert(0, f"Candidate for promotion to {grade}")
    elif sign < 0 and rating in scale.reviewed:
        reasons.insert(0, "Candidate for reassessment")
    return ". ".join(reasons) + "."
