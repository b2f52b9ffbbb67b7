"""Bringing a running server's graph in line with the staged one, a changed part at a time.

Writing a part first clears it, so an interrupted run can simply be repeated.
"""

from collections.abc import Iterator
from typing import Any

from wikiquality.core.progress import progress
from wikiquality.cypher.graph import Graph
from wikiquality.loader.graph.tables import NODES, RELATIONSHIPS, TIMESTAMP_AS_TEXT
from wikiquality.loader.staging.database import Staged

_NO_DIGEST = 0
_NODE_ROWS = 2_000  # an article carries its features and terms
_RELATIONSHIP_ROWS = 20_000


def write_changes(staged: Staged, graph: Graph, trust_written: bool) -> None:
    """Write what differs from the `written` table or, if that does not describe this graph, everything."""
    staged.rows("CREATE OR REPLACE TEMP TABLE held AS FROM written WHERE ?", trust_written)
    if not trust_written:
        graph.run("load/put_anonymous")
        for kinds, existing in graph.run("load/existing_parts"):
            staged.insert("held", [(kind, key, _NO_DIGEST) for kind in kinds for key in existing])
    staged.rows(
        """CREATE OR REPLACE TEMP TABLE changes AS
        SELECT kind, key, wanted.key IS NOT NULL AS wanted
        FROM held FULL JOIN wanted USING (kind, key) WHERE held.digest IS DISTINCT FROM wanted.digest"""
    )

    def keys(kind: str, condition: str = "true") -> Iterator[list[str]]:
        query = f"SELECT key FROM changes WHERE kind = '{kind}' AND {condition}"
        return ([row["key"] for row in rows] for rows in _batches(staged, query, _NODE_ROWS))

    def put(name: str, table: str, kind: str, key: str, size: int) -> None:
        columns = (
            f"* REPLACE ({TIMESTAMP_AS_TEXT} AS timestamp)"
            if "timestamp" in staged.connection.table(table).columns
            else "*"
        )
        changed = (
            f"SELECT key{'' if key in ('name', 'recipient') else '::BIGINT'} FROM changes "
            f"WHERE kind = '{kind}'"
        )
        for rows in _batches(staged, f"SELECT {columns} FROM {table} WHERE {key} IN ({changed})", size):
            graph.run(f"load/put_{name}", rows=rows)
            advance(len(rows))

    with progress("Writing the graph") as advance:
        for part in dict.fromkeys(links.part for links in RELATIONSHIPS):
            for batch in keys(part):
                graph.run(f"load/clear_{part}", keys=batch)
        for batch in keys("article", "NOT wanted"):
            graph.run("load/remove_nodes", page_ids=batch, names=[])
        for batch in keys("editor", "NOT wanted"):
            graph.run("load/remove_nodes", page_ids=[], names=batch)
        for nodes in NODES:
            put(f"{nodes.kind}s", nodes.table, nodes.kind, nodes.key, _NODE_ROWS)
        for links in RELATIONSHIPS:
            put(links.table, links.table, links.part, links.owner, _RELATIONSHIP_ROWS)


def _batches(staged: Staged, query: str, size: int) -> Iterator[list[dict[str, Any]]]:
    return (batch.to_pylist() for batch in staged.connection.sql(query).to_arrow_reader(size))
