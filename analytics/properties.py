"""Moving tables between DataFrames and the properties of nodes."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from wikiquality.cypher.graph import Graph

_BATCH_ROWS = 5_000


def read_articles(
    graph: Graph, properties: Sequence[str], features: dict[str, int] | None = None
) -> pd.DataFrame:
    """Properties of all articles by page id, and content features given by name and place."""
    features = features or {}
    rows = graph.run("results/articles", properties=list(properties), features=list(features.values()))
    index = pd.Index([page_id for page_id, _ in rows], name="page_id", dtype="int64")
    table = pd.DataFrame([values for _, values in rows], index=index, columns=[*properties, *features])
    # A column of nothing but nulls has no type of its own.
    untyped = table.columns[table.isna().all()]
    return table.astype(
        {name: object if name in ("title", "rating", "predicted", "terms") else float for name in untyped}
    )


def spread(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Turn a query's column `values`, a list of numbers in each row, into columns with these names."""
    values = pd.DataFrame(table["values"].tolist(), columns=list(names), index=table.index, dtype=float)
    return table.drop(columns="values").join(values)


def set_properties(graph: Graph, query: str, table: pd.DataFrame) -> None:
    """Set each column on the node that the index names. An empty value removes the property."""
    for part in in_batches(table):
        values = part.astype(object).where(part.notna(), None)
        graph.run(
            query,
            rows=[list(row) for row in zip(part.index.tolist(), values.to_dict("records"), strict=True)],
        )


def in_batches(rows: Any, size: int = _BATCH_ROWS) -> Iterator[Any]:
    """Slices that are small enough for one transaction."""
    return (getattr(rows, "iloc", rows)[start : start + size] for start in range(0, len(rows), size))
