"""Qin's networks and scores with bots and without. The graph stores one setting, and is left as it is."""

from dataclasses import replace

import pandas as pd

from wikiquality.analytics.authors import find_main_authors
from wikiquality.analytics.names import MODELS, NETWORKS
from wikiquality.analytics.networks.building import build_network
from wikiquality.analytics.networks.centrality import find_centralities
from wikiquality.analytics.scores import score_models
from wikiquality.core.progress import log
from wikiquality.cypher.graph import Graph
from wikiquality.cypher.metadata import Metadata


class BotSettings:
    """The main authors under either setting, and what follows from them."""

    def __init__(self, graph: Graph, metadata: Metadata, articles: pd.DataFrame) -> None:
        self._graph, self._articles, self._stored = graph, articles, metadata.settings.with_bots
        self._settings = {each: replace(metadata.settings, with_bots=each) for each in (False, True)}
        self._authors = {
            with_bots: find_main_authors(graph, metadata.contribution, settings)
            for with_bots, settings in self._settings.items()
        }

    def network_sizes(self) -> pd.DataFrame:
        """Qin's Table 1."""
        rows = []
        for with_bots, authors in self._authors.items():
            for name in NETWORKS:
                network = build_network(self._graph, authors, name)
                rows.append(
                    (name, with_bots, authors["editor"].nunique(), len(network.names), network.edge_count)
                )
        return pd.DataFrame(rows, columns=["network", "with_bots", "authors", "nodes", "edges"])

    def scores(self, with_bots: bool) -> pd.DataFrame:
        """Every model's score by page id."""
        authors = self._authors[with_bots]
        if authors.equals(self._authors[self._stored]):
            return self._articles[["longevity", *MODELS]]
        log.info(f"Measuring centrality {'with' if with_bots else 'without'} bots.")
        centralities = find_centralities(self._graph, authors, self._settings[with_bots])
        return score_models(authors, centralities.editors, self._articles["credited_edits"] > 0)
