"""Dividing an article's growth among its authors, the same way in the report and in pictures."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wikiquality.analytics.figures import COLOURS, GREY

NAMED_AUTHORS = 6
OTHERS = ""  # stands for registered editors who get no band of their own; no user has this name
_POOLS = {OTHERS: ("Other editors", GREY), None: ("Unregistered editors", "#CCCCCC")}


class Band(NamedTuple):
    """One layer of a stacked chart."""

    label: str
    colour: str
    gains: list[tuple[int, float]]  # when it grew, and by how much


def bands(edits: Iterable[tuple[int, str | None, float]]) -> list[Band]:
    """The leading authors, largest first, then all other registered editors, then unregistered ones.

    An edit is its time, its editor (None if unregistered) and what survived of it.

    >>> [(band.label, band.gains) for band in bands([(1, None, 9), (2, "Ada", 5), (3, "Bo", 0)])]
    [('Ada', [(2, 5)]), ('Unregistered editors', [(1, 9)])]
    """
    gains: dict[str | None, list[tuple[int, float]]] = defaultdict(list)
    for time, editor, contribution in edits:
        if contribution > 0:
            gains[editor].append((time, contribution))

    authors = sorted(filter(None, gains), key=lambda name: (-sum(gain for _, gain in gains[name]), name))
    for name in authors[NAMED_AUTHORS:]:
        gains[OTHERS] += gains[name]
    named = [Band(name, COLOURS[place], gains[name]) for place, name in enumerate(authors[:NAMED_AUTHORS])]
    return named + [Band(*look, sorted(gains[pool])) for pool, look in _POOLS.items() if gains[pool]]
