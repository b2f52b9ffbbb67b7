"""Choosing the measure of contribution that a wiki's revisions can support."""

from typing import NamedTuple

import numpy as np

from wikiquality.core.settings import Measure
from wikiquality.loader.page import UNKNOWN, Revisions

_ENOUGH = 0.95


class Support(NamedTuple):
    """How many revisions are not hidden, and how many of those have a size and a text."""

    visible: int
    with_size: int
    with_text: int

    @classmethod
    def of(cls, revisions: Revisions) -> "Support":
        known = (~revisions["hidden"], revisions["bytes"] != UNKNOWN, revisions["version"] != UNKNOWN)
        return cls(*(int(np.count_nonzero(flags)) for flags in known))

    def share(self, measure: Measure) -> float:
        usable = {"text": self.with_text, "size": self.with_size, "edits": self.visible}[measure]
        return usable / self.visible if self.visible else 1

    def best_measure(self) -> Measure:
        return (
            "text" if self.share("text") >= _ENOUGH else "size" if self.share("size") >= _ENOUGH else "edits"
        )
