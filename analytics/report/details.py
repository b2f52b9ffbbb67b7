"""What the report shows when an article is opened: its authors and its timeline."""

from collections.abc import Iterator, Sequence
from typing import Any

from wikiquality.analytics.properties import in_batches
from wikiquality.analytics.report.bands import NAMED_AUTHORS, bands
from wikiquality.cypher.graph import Graph

STEPS = 120  # of a timeline: a few pixels each
_LISTED_AUTHORS = 10
_BATCH_ARTICLES = 500

Detail = dict[str, Any]


def read_authors(graph: Graph, page_ids: Sequence[int], with_bots: bool) -> dict[int, Detail]:
    """By page id, the `total` of registered contribution, and `leading`: name, contribution, edits."""
    return {
        page_id: {
            "total": _rounded(total),
            "leading": [(name, _rounded(contribution), edits) for name, contribution, edits in authors],
        }
        for batch in in_batches(page_ids, _BATCH_ARTICLES)
        for page_id, total, authors in graph.run(
            "report/authors", page_ids=batch, with_bots=with_bots, most=_LISTED_AUTHORS
        )
    }


def read_timelines(graph: Graph, page_ids: Sequence[int], authors: dict[int, Detail]) -> dict[int, Detail]:
    """By page id, the times of the `first` and `last` edits, and the `bands` and `reverts` by step."""
    return {
        page_id: {"first": first, "last": last, "bands": list(_bands(steps)), "reverts": _reverts(steps)}
        for batch in in_batches(page_ids, _BATCH_ARTICLES)
        for page_id, first, last, steps in graph.run(
            "report/timelines", articles=[_wanted(page_id, authors) for page_id in batch], steps=STEPS
        )
    }


def _wanted(page_id: int, authors: dict[int, Detail]) -> dict[str, Any]:
    return {"page_id": page_id, "authors": [name for name, *_ in authors[page_id]["leading"][:NAMED_AUTHORS]]}


def _bands(steps: list[list[Any]]) -> Iterator[tuple[str, str, list[int], list[float]]]:
    """Label, colour, steps and gains. Two flat lists take a third of the memory of a list of pairs."""
    for label, colour, gains in bands((step, editor, gain) for step, editor, gain, _ in steps):
        yield label, colour, [step for step, _ in gains], [_rounded(gain) for _, gain in gains]


def _reverts(steps: list[list[Any]]) -> list[tuple[int, int]]:
    counts: dict[int, int] = {}
    for step, _, _, reverts in steps:
        if reverts:
            counts[step] = counts.get(step, 0) + reverts
    return list(counts.items())


def _rounded(amount: float) -> float:
    """Without the digits that would only lengthen the file."""
    short = round(amount, 1 if amount >= 1 else 3)
    return int(short) if short == int(short) else short
