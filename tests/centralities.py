"""NetworkX as the oracle for centralities."""

import networkx as nx
import numpy as np
import pandas as pd


def assert_like_networkx(table, edges, directed):
    """`table` has a column for each centrality, by node. Nodes with no edge must score 0."""
    simple = nx.Graph(edges)
    expected = {
        "degree": dict(simple.degree),
        "betweenness": nx.betweenness_centrality(simple, normalized=False),
        "eigenvector": nx.eigenvector_centrality(simple, max_iter=10**6, tol=1e-13),
        "pagerank": nx.pagerank(nx.DiGraph(edges) if directed else simple, tol=1e-13, max_iter=10**4),
    }
    for name, values in pd.DataFrame(expected).reindex(table.index, fill_value=0).items():
        np.testing.assert_allclose(table[name].astype(float), values, rtol=1e-4, atol=1e-7, err_msg=name)
