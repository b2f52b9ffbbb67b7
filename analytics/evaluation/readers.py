"""What readers thought, against the wiki's classes and the measures (Wu, section 8)."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wikiquality.analytics.evaluation.classification import classification_table
from wikiquality.analytics.evaluation.intervals import rank_correlation
from wikiquality.analytics.evaluation.learning import FOLDS, LOGISTIC
from wikiquality.analytics.evaluation.samples import MAX_ARTICLES, at_most, baselines, with_standings
from wikiquality.analytics.evaluation.tasks import Task
from wikiquality.core.errors import NotEnoughDataError
from wikiquality.core.progress import counted
from wikiquality.core.scale import Scale

_MIN_READ = 10


def read_by_readers(articles: pd.DataFrame, ratings: Mapping[str, float]) -> pd.DataFrame:
    """The articles that readers rated, with `reader_rating`."""
    read = articles.join(articles["title"].map(ratings).rename("reader_rating").dropna(), how="inner")
    _require_enough(
        read, f"of the {counted(len(ratings), 'title')} given name a loaded article with a history"
    )
    return read


def against_measures(read: pd.DataFrame, measures: Sequence[str]) -> pd.DataFrame:
    """The rank correlation of the readers' rating with the baselines and each measure."""
    table = rank_correlation("spearman", baselines(read).join(read[list(measures)]), read["reader_rating"])
    return table.assign(articles=len(read)).reset_index(names="model")


def against_classes(read: pd.DataFrame, scale: Scale) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The same for the wiki's class; and the articles that have both, from the lowest class up."""
    rated = with_standings(read, scale).sort_values("level", kind="stable")
    _require_enough(rated, "of the articles that readers rated have a class")
    if rated["level"].nunique() < 2:
        raise NotEnoughDataError("The articles that readers rated are all in one class.")
    table = against_measures(rated.rename(columns={"level": "class"}), ["class"])
    return table, rated[["title", "rating", "reader_rating"]].reset_index(drop=True)


def prediction_table(read: pd.DataFrame, seed: int) -> pd.DataFrame:
    """How well motifs tell the articles that readers rated above the median from the rest."""
    sample = at_most(read, MAX_ARTICLES, seed)
    ratings = sample["reader_rating"]
    # Many articles may have just the median. They join the side that leaves the two more even.
    splits = ratings > ratings.median(), ratings >= ratings.median()
    is_liked = min(splits, key=lambda split: abs(split.mean() - 0.5))
    if (fewer := min(is_liked.sum(), (~is_liked).sum())) < FOLDS:
        raise NotEnoughDataError(
            f"This needs {FOLDS} articles on each side of the readers' median, and one side has {fewer}."
        )
    task = Task.between("readers' upper half against lower", sample[is_liked], sample[~is_liked], seed)
    return classification_table(task, [LOGISTIC])


def _require_enough(read: pd.DataFrame, which: str) -> None:
    if len(read) < _MIN_READ:
        raise NotEnoughDataError(f"This needs {_MIN_READ} articles, and {len(read)} {which}.")
    if read["reader_rating"].nunique() < 2:
        raise NotEnoughDataError("Readers gave all these articles the same rating.")
