"""How an article grew, and by whom."""

from collections.abc import Iterable, Iterator

import pandas as pd

from wikiquality.cypher.graph import Graph


def timelines(graph: Graph, page_ids: Iterable[int]) -> Iterator[tuple[int, pd.DataFrame]]:
    """Each page id with its edits, oldest first.

    `contribution` is what survived of an edit, `editor_total` sums it for that editor so far, and `total`
    for everyone. Unregistered and hidden editors have no name, and count as one.
    """
    for page_id, rows in graph.run("results/edits", page_ids=list(page_ids)):
        edits = pd.DataFrame(
            rows, columns=["timestamp", "revision_id", "editor", "bot", "contribution", "revert"]
        )
        edits["timestamp"] = pd.to_datetime(edits["timestamp"], unit="s", utc=True)
        edits["contribution"] = edits["contribution"].astype(float).fillna(0).clip(lower=0)
        edits["editor_total"] = edits.groupby("editor", dropna=False)["contribution"].cumsum()
        edits["total"] = edits["contribution"].cumsum()
        yield page_id, edits
