"""The shapes that scripts/draw_motifs.py draws are numbered as Wu's ratios demand."""

import runpy
from itertools import permutations
from pathlib import Path

import networkx as nx

from wikiquality.analytics.names import RATIO_PAIRS

SCRIPT = Path(__file__).parents[2] / "scripts" / "draw_motifs.py"


def network(edges):
    graph = nx.Graph((("article", article), ("editor", editor)) for article, editor in edges)
    nx.set_node_attributes(graph, {node: node[0] for node in graph}, "side")
    return graph


def extends(child, parent):
    matcher = nx.isomorphism.GraphMatcher(child, parent, node_match=dict.__eq__)
    return len(child) == len(parent) + 1 and matcher.subgraph_is_isomorphic()


def test_one_shape_extends_another_just_where_there_is_a_ratio():
    shapes = {number: network(edges) for number, (_, edges) in runpy.run_path(SCRIPT)["motifs"]().items()}
    assert list(shapes) == list(range(1, 18))
    pairs = [
        (parent, child) for parent, child in permutations(shapes, 2) if extends(shapes[child], shapes[parent])
    ]
    assert pairs == sorted(RATIO_PAIRS)
    assert sorted(side for side, _ in shapes[2]) == ["article", "editor", "editor"]
