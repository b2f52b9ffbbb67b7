"""Two sides of articles to tell apart, and the one split on which every model is judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from wikiquality.analytics.evaluation import metrics
from wikiquality.analytics.evaluation.intervals import compare
from wikiquality.analytics.evaluation.learning import (
    FOLDS,
    LOGISTIC,
    Folds,
    Selector,
    classifiers,
    deal_folds,
    out_of_fold,
)
from wikiquality.analytics.evaluation.metrics import Vector
from wikiquality.analytics.evaluation.samples import CHANCE, EDITS, LENGTH, at_most, class_names, of_standing
from wikiquality.core.scale import Scale

Sides = tuple[Sequence[str], Sequence[str]]

WU_TASKS: tuple[Sides, ...] = ((["FA"], ["Start"]), (["FA", "GA"], ["C", "Start"]))
CLASS_SIZE = 300  # larger classes are thinned to this (Wu, section 4)


@dataclass(frozen=True)
class Task:
    name: str
    articles: pd.DataFrame
    is_good: Vector
    folds: Folds
    seed: int

    @classmethod
    def between(cls, name: str, good: pd.DataFrame, weak: pd.DataFrame, seed: int) -> Self:
        is_good = np.repeat([1.0, 0.0], [len(good), len(weak)])
        return cls(name, pd.concat([good, weak]), is_good, deal_folds(is_good, seed), seed)

    def margins(
        self, columns: Sequence[str], classifier: str = LOGISTIC, select: Selector | None = None
    ) -> Vector:
        """What a classifier makes of each article, out of fold, from these columns."""
        learner = classifiers(self.seed)[classifier]
        return out_of_fold(learner, self.articles[list(columns)], self.is_good, self.folds, select)

    @cached_property
    def baselines(self) -> dict[str, Vector]:
        """The larger side for all, and logistic regression on length and on edit count."""
        majority = np.full(len(self.is_good), self.is_good.mean() - 0.5)
        return {CHANCE: majority} | {
            name: self.margins([name]) for name in (LENGTH, EDITS) if name in self.articles
        }

    def judge(self, margins: Mapping[str, Vector]) -> pd.DataFrame:
        """Accuracy and ROC area of the baselines and these models, and their lead over length."""
        models = {**self.baselines, **margins}
        figures = [
            compare(name, metric, self.is_good, models, [LENGTH], self.seed)
            for name, metric in (("accuracy", metrics.accuracy), ("roc_area", metrics.roc_area))
        ]
        return self.labelled(pd.concat(figures, axis=1))

    def labelled(self, by_model: pd.DataFrame) -> pd.DataFrame:
        table = by_model.assign(articles=len(self.articles)).reset_index()
        table.insert(0, "task", self.name)
        return table


def task_name(sides: Sides, scale: Scale) -> str:
    return " against ".join(class_names(side, scale) for side in sides)


def draw_task(rated: pd.DataFrame, sides: Sides, scale: Scale, seed: int) -> Task:
    """Raises NotEnoughDataError if a class is missing, or a side has not an article for each fold."""

    def draw(side: Sequence[str]) -> pd.DataFrame:
        of_standing(rated, side, scale, FOLDS)
        return pd.concat(at_most(of_standing(rated, [name], scale, 1), CLASS_SIZE, seed) for name in side)

    return Task.between(task_name(sides, scale), draw(sides[0]), draw(sides[1]), seed)
