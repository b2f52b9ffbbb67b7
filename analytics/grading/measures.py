"""The counts that an editor can check by looking at an article, and what is typical of each class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wikiquality.analytics.grading.ratings import UNRATED
from wikiquality.core.progress import counted


@dataclass(frozen=True)
class Measure:
    column: str
    noun: str  # what is counted, or what the share is of
    qualifier: str = ""
    sign: int = 1  # -1 where less is better
    is_share: bool = False
    is_workable: bool = True  # an editor can set out to improve it

    def figure(self, value: float) -> str:
        return f"{value:.0%}" if self.is_share else f"{round(value):,}"

    def compare(self, value: float, typical: float, class_name: str) -> str:
        """'41 references; the typical Start article has 3'."""
        amount = (
            f"{self.figure(value)} of {self.noun}s" if self.is_share else counted(round(value), self.noun)
        )
        return f"{amount}{self.qualifier}; the typical {class_name} article has {self.figure(typical)}"


# Most telling first.
MEASURES = (
    Measure("words", "word", " of prose"),
    Measure("references", "reference"),
    Measure("uncited_paragraph_share", "paragraph", " without a citation", sign=-1, is_share=True),
    Measure("cleanup_tags", "cleanup tag", sign=-1),
    Measure("sections", "section"),
    Measure("lead_length", "character", " in the lead"),
    Measure("images", "image"),
    Measure("wikilinks", "link", " to other articles"),
    Measure("length", "byte", " of wikitext", is_workable=False),
    Measure("edits", "edit", is_workable=False),
    Measure("editors", "editor", is_workable=False),
    Measure("links_in", "link", " from other articles"),
)
# All that `misrated` and `explain` read of an article, besides title, rating and off_scale.
REASON_COLUMNS = tuple(measure.column for measure in MEASURES)


class Norms:
    """Each measure of each article, and its quartiles in each class that has rated articles."""

    def __init__(
        self, articles: pd.DataFrame, families: Mapping[str, Sequence[str]], levels: NDArray[np.intp]
    ) -> None:
        known = {"length", *chain.from_iterable(families.values())} & set(articles.columns)
        self.measures = [measure for measure in MEASURES if measure.column in known]
        columns = [measure.column for measure in self.measures]
        self.signs = np.array([measure.sign for measure in self.measures])
        self.values = articles[columns].to_numpy(dtype=float, na_value=np.nan)
        self._quartiles = {
            level: pd.DataFrame(self.values[levels == level]).quantile([0.25, 0.5, 0.75]).to_numpy()
            for level in set(levels.tolist()) - {UNRATED}
        }

    def typical(self, level: int) -> NDArray[np.float64]:
        """The median of each measure in a class."""
        return np.asarray(self._quartiles[level][1])

    def side(self, row: int, level: int) -> NDArray[np.intp]:
        """For each measure, 1 if the article is better than the middle half of a class, -1 if worse, or 0."""
        low, _, high = self._quartiles[level]
        return np.asarray(self.signs * ((self.values[row] > high).astype(int) - (self.values[row] < low)))

    def shortfall(self, row: int, level: int) -> NDArray[np.float64]:
        """How far the article is behind a class's median, in interquartile ranges. Negative if ahead."""
        low, typical, high = self._quartiles[level]
        # Where most of a class has one value, such as no cleanup tags, the range is 0.
        unit = [0.1 if measure.is_share else 1 for measure in self.measures]
        return np.asarray(self.signs * (typical - self.values[row]) / np.maximum(high - low, unit))

    def compare(self, row: int, index: int, level: int, class_name: str) -> str:
        """One measure of an article beside the typical one of a class, in words."""
        return self.measures[index].compare(self.values[row, index], self.typical(level)[index], class_name)
