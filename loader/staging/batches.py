"""Handing pages to workers in amounts that are worth the trip and fit in memory."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from wikiquality.core.progress import progress
from wikiquality.loader.staging.database import Staged

_BATCH_BYTES = 2**19  # compressed
_PAGE_BYTES = 1000  # what a page costs whatever its size


def batches(staged: Staged, description: str, query: str) -> Iterator[list[Any]]:
    """The items of a query with the columns `page_id`, `item` and `length`, a batch at a time."""
    table = staged.connection.sql(
        f"""SELECT item,
            (sum(length + {_PAGE_BYTES}) OVER (ORDER BY page_id) // {_BATCH_BYTES})::BIGINT AS batch
        FROM ({query}) ORDER BY page_id"""
    ).to_arrow_table()
    start = 0
    with progress(description, len(table)) as advance:
        for _, members in groupby(table["batch"].to_numpy()):
            count = sum(1 for _ in members)
            yield table["item"].slice(start, count).to_pylist()
            advance(count)
            start += count
