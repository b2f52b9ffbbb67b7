"""What the product is measured against: the floor, and the scripts that users would otherwise write."""

import lzma
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import igraph
import mwxml
from lxml import etree

from wikiquality.cypher.graph import Graph

_BATCH = 50_000
_WRITE_EDITS = """
    UNWIND $rows AS row
    MERGE (editor:Editor {name: row.editor})
    MERGE (article:Article {page_id: row.page_id}) ON CREATE SET article.title = row.title
    CREATE (editor)-[:EDITED {revision_id: row.id, timestamp: datetime(row.time), size: row.size}]
        ->(article)"""


def bare_parse(paths: Iterable[Path]) -> None:
    """Read each revision's text, and do nothing with it."""
    for path in paths:
        for _, revision in etree.iterparse(path, tag="{*}revision", huge_tree=True):
            revision.findtext("{*}text")
            revision.clear()


def mwxml_and_bolt(export: Path, graph: Graph) -> None:
    """Load the edits alone, with no longevity, contributions or links."""
    for label, key in (("Editor", "name"), ("Article", "page_id")):
        graph.driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{key} IS UNIQUE")
    with lzma.open(export) as file:
        rows = (_row(page, revision) for page in mwxml.Dump.from_file(file) for revision in page)
        while batch := list(islice(rows, _BATCH)):
            graph.driver.execute_query(_WRITE_EDITS, rows=batch)


def igraph_subgraphs(edges: list[list[str]]) -> int:
    """Count the motifs of three to five nodes in one ego network, and return their total."""
    network = igraph.Graph.TupleList(edges)
    return int(sum(count for size in (3, 4, 5) for count in network.motifs_randesu(size) if count > 0))


def _row(page: Any, revision: Any) -> dict[str, Any]:
    registered = revision.user and revision.user.id is not None
    return {
        "page_id": page.id,
        "title": page.title,
        "editor": revision.user.text if registered else "#anonymous",
        "id": revision.id,
        "time": revision.timestamp.long_format(),
        "size": revision.bytes,
    }
