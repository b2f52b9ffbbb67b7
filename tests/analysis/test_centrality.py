from itertools import combinations
from random import Random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from centralities import assert_like_networkx

from wikiquality.analytics.networks import betweenness, cliques
from wikiquality.analytics.networks.building import Network, authorship
from wikiquality.analytics.networks.centrality import measure
from wikiquality.core.settings import AnalysisSettings


def near_equal_cliques():
    graph = nx.disjoint_union(nx.complete_graph(20), nx.complete_graph(20))
    graph.remove_edge(0, 1)
    return graph


GRAPHS = {
    "pair": nx.path_graph(2),
    "star": nx.star_graph(30),
    "tree": nx.random_labeled_tree(40, seed=1),
    "near-equal components": near_equal_cliques(),
    "equal components": nx.disjoint_union_all([nx.complete_graph(3), nx.star_graph(4), nx.path_graph(2)]),
    "weakly joined": nx.compose(near_equal_cliques(), nx.Graph([(5, 25)])),
    "dense": nx.gnp_random_graph(150, 0.8, seed=2),
    **{f"sparse {seed}": nx.gnm_random_graph(60, 70, seed=seed) for seed in range(3)},
    **{f"directed {seed}": nx.gnm_random_graph(50, 120, seed=seed, directed=True) for seed in range(3)},
}


def centralities(graph, network, **settings):
    edges = nx.to_scipy_sparse_array(network, dtype=bool)
    built = Network.of(pd.Index(list(network)), edges, network.is_directed())
    return measure(graph, built, AnalysisSettings(**settings))


@pytest.mark.parametrize("name", GRAPHS)
def test_centralities_equal_networkxs(graph, name):
    network = GRAPHS[name]
    assert_like_networkx(centralities(graph, network), list(network.edges), network.is_directed())
    assert graph.ask("CALL gds.graph.list() YIELD graphName RETURN graphName", {}, False)[1] == []


def test_betweenness_where_gds_would_overflow(graph):
    # Each of 70 diamonds in a row doubles the number of shortest paths.
    network = nx.Graph(
        (3 * step + end, 3 * step + side) for step in range(70) for end in (0, 3) for side in (1, 2)
    )
    expected = pd.Series(nx.betweenness_centrality(network, normalized=False))
    np.testing.assert_allclose(centralities(graph, network)["betweenness"], expected)


def test_sampled_betweenness_is_seeded_rescaled_and_close(graph, monkeypatch):
    network = nx.barabasi_albert_graph(1500, 4, seed=3)
    exact = centralities(graph, network)["betweenness"]
    monkeypatch.setattr(betweenness, "_EXACT_STEPS", 0)
    first, again, other = (centralities(graph, network, seed=seed)["betweenness"] for seed in (0, 0, 1))
    assert first.equals(again)
    assert not first.equals(other)
    assert first.corr(exact) > 0.95
    assert first.sum() == pytest.approx(exact.sum(), rel=0.2)


def test_self_loops_make_no_network(graph):
    assert centralities(graph, nx.DiGraph([(1, 1), (2, 2)])).empty


@pytest.mark.parametrize("seed", range(4))
def test_coauthors_that_are_summed_by_article_equal_networkxs(seed, monkeypatch):
    random = Random(seed)
    teams = [random.sample(range(90), random.choice([1, 2, 3, 12])) for _ in range(25)] + [[100], [101, 102]]
    authors = pd.DataFrame(
        [(page, name) for page, team in enumerate(teams) for name in team], columns=["page_id", "editor"]
    )
    monkeypatch.setattr(cliques, "_PAIRS_AT_ONCE", 100)
    table = cliques.measure_cliques(*authorship(authors), AnalysisSettings())
    assert 100 not in table.index
    assert_like_networkx(table, [pair for team in teams for pair in combinations(team, 2)], directed=False)
