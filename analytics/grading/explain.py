"""Why an article has its grade, in counts that an editor can check."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wikiquality.analytics.grading.measures import Norms
from wikiquality.analytics.grading.ratings import (
    UNRATED,
    class_probabilities,
    class_steps,
    on_scale,
    rating_levels,
)
from wikiquality.core.errors import InputError
from wikiquality.core.scale import Scale

_COLUMNS = ["effect", "measure", "value", "typical", "class", "detail"]
_MOST_LACKED = 3


def explain(
    articles: pd.DataFrame,
    families: Mapping[str, Sequence[str]],
    grades: pd.DataFrame,
    scale: Scale,
    title: str,
) -> pd.DataFrame:
    """`effect, measure, value, typical, class, detail`, where `detail` says the row in words.

    The first row's effect is "grade". "raises" and "lowers" mark where the article is outside the
    middle half of its predicted class, and "lacks" where it is furthest behind the next class up.
    """
    row = _row_of(articles, title)
    levels = rating_levels(articles, scale)
    probabilities = class_probabilities(articles, grades, scale)[row]
    predicted = int(probabilities.argmax())
    norms = Norms(articles, families, levels)

    side, shortfall = norms.side(row, predicted), norms.shortfall(row, predicted)
    findings = [("raises", index, predicted) for index in np.argsort(shortfall) if side[index] > 0]
    findings += [("lowers", index, predicted) for index in np.argsort(-shortfall) if side[index] < 0]
    steps = class_steps(levels, scale)
    if steps[predicted] < steps.max():
        above = int(np.argmax(steps > steps[predicted]))
        findings += [("lacks", index, above) for index in _most_lacked(norms, row, above)]

    grade, probability = scale.classes[predicted], probabilities[predicted]
    rated = f"rated {scale.classes[levels[row]]}" if levels[row] != UNRATED else "not rated"
    summary = f"Graded {grade} with probability {probability:.0%}; {rated}"
    lines = [("grade", "probability", probability, np.nan, grade, summary)]
    for effect, index, level in findings:
        name, column = scale.classes[level], norms.measures[index].column
        detail = norms.compare(row, index, level, name)
        lines.append((effect, column, norms.values[row, index], norms.typical(level)[index], name, detail))
    return pd.DataFrame(lines, columns=_COLUMNS)


def _row_of(articles: pd.DataFrame, title: str) -> int:
    rows = np.flatnonzero(articles["title"] == title)
    if not len(rows):
        raise InputError(f"There is no article called '{title}'.")
    if not on_scale(articles)[rows[0]]:
        raise InputError(
            f"'{title}' has no grade: lists, disambiguation pages and the like are off the scale."
        )
    return int(rows[0])


def _most_lacked(norms: Norms, row: int, level: int) -> list[np.intp]:
    """Edits and editors only follow from work on an article, so they are named as a last resort."""
    shortfall = norms.shortfall(row, level)
    behind = [index for index in np.argsort(-shortfall) if shortfall[index] > 0]
    return ([index for index in behind if norms.measures[index].is_workable] or behind)[:_MOST_LACKED]
