from collections import Counter
from itertools import combinations
from random import Random

import igraph
import networkx as nx
import pandas as pd
import pytest
from exports import page, write
from graphs import rows

from wikiquality.analytics.motifs import ratios
from wikiquality.analytics.names import MOTIFS, RATIO_PAIRS

# Each motif's edges, as an article (a letter) and an editor (a digit).
SHAPES = {
    "M1": "a1", "M2": "a1 a2", "M3": "a1 b1", "M4": "a1 a2 a3", "M5": "a1 b1 c1", "M6": "a1 a2 b2",
    "M7": "a1 a2 b1 b2", "M8": "a1 a2 a3 a4", "M9": "a1 b1 c1 d1", "M10": "a1 a2 a3 b3", "M11": "a1 b1 c1 c2",
    "M12": "a1 a2 b1 b2 a3", "M13": "a1 a2 b1 b2 c1", "M14": "a1 a2 a3 b1 b2 b3", "M15": "a1 a2 b1 b2 c1 c2",
    "M16": "a1 b1 b2 c2", "M17": "a1 a2 b2 b3",
}  # fmt: skip


def bipartite(edges):
    graph = nx.Graph([(("article", article), ("editor", editor)) for article, editor in edges])
    nx.set_node_attributes(graph, {node: node[0] for node in graph}, "side")
    return graph


PATTERNS = {name: bipartite(edges.split()) for name, edges in SHAPES.items()}


def name_of(graph):
    (name,) = [
        name for name, pattern in PATTERNS.items() if nx.is_isomorphic(graph, pattern, node_match=dict.__eq__)
    ]
    return name


def enumerated(network):
    parts = (network.subgraph(nodes) for size in range(2, 6) for nodes in combinations(network, size))
    counts = Counter(name_of(nx.Graph(part)) for part in parts if nx.is_connected(part))
    return [counts[name] for name in MOTIFS]


def ego_edges(ego, editors, links):
    return [(title, editor) for title in {ego, *links[ego]} for editor in editors[title] & editors[ego]]


@pytest.mark.parametrize("seed", range(3))
def test_counts_equal_enumeration(wiki, tmp_path, seed):
    random, titles = Random(seed), [f"P{number}" for number in range(6)]
    editors = {
        title: {f"E{number}" for number in range(7) if random.random() < 0.35 + 0.2 * seed}
        for title in titles
    }
    links = {title: random.sample(titles, random.randint(0, 5)) for title in titles}
    editors["P0"], links["P1"] = set(), []
    pages = [
        page(
            id,
            title,
            *((name, "x") for name in editors[title]),
            ("10.0.0.1", "".join(f"[[{to}]]" for to in links[title])),
        )
        for id, title in enumerate(titles, start=1)
    ]
    wiki.load(write(tmp_path / "a.xml", *pages))
    counts = wiki.motifs().set_index("title")[list(MOTIFS)]
    assert (counts.dtypes == "int64").all()
    assert {title: counts.loc[title].tolist() for title in titles} == {
        title: enumerated(bipartite(ego_edges(title, editors, links))) for title in titles
    }
    assert seed < 2 or counts.any().all(), "the test should meet every motif"


def test_the_window_counts_runs_and_each_address_is_one_editor(wiki, tmp_path):
    editors = ["Ada", "Bo", "10.0.0.1", "10.0.0.2", "Cy", "Cy", "Cy", "FixBot"]
    wiki.load(write(tmp_path / "a.xml", page(1, "One", *((name, "x") for name in editors))))
    recent = "MATCH (e)-[:RECENTLY_EDITED]->() RETURN e.name"
    wiki.analyze("motifs", window=5)
    assert rows(wiki, recent) == [("Bo",), ("Cy",)]
    wiki.analyze("motifs", window=4, with_bots=True)
    assert rows(wiki, recent) == [("Cy",), ("FixBot",)]
    assert wiki.motifs()["M2"].tolist() == [1]


def test_a_neighbour_is_in_ego_networks_but_not_in_the_ranking(wiki, tmp_path):
    wiki.load(
        write(
            tmp_path / "a.xml",
            page(1, "One", ("Ada", "[[Two]]")),
            page(2, "Two", ("Ada", 10), extra="<neighbour/>"),
        )
    )
    assert wiki.motifs()[["title", "M3"]].to_numpy().tolist() == [["One", 1]]
    assert wiki.scores()["title"].tolist() == ["One"]
    wiki.load(write(tmp_path / "b.xml", page(2, "Two", ("Bo", "text"))), contribution="size")
    assert sorted(wiki.scores()["title"]) == ["One", "Two"]


def test_the_ratios_are_each_motif_with_one_node_more():
    children = {
        (int(name_of(nx.Graph(part))[1:]), int(name[1:]))
        for name, pattern in PATTERNS.items()
        for part in (pattern.subgraph(set(pattern) - {node}) for node in pattern)
        if len(part) > 1 and nx.is_connected(part)
    }
    assert children == set(RATIO_PAIRS)
    counts = pd.DataFrame([dict.fromkeys(MOTIFS, 0) | {"M1": 4, "M2": 6}])
    assert ratios(counts).loc[0, ["R1-2", "R2-4", "R3-5"]].tolist() == [1.5, 0, 0]


def test_totals_on_real_ego_networks_equal_igraphs(wiki, data):
    wiki.load([data / f"acewiki/wiki-0000000{part}.xml.gz" for part in (0, 1)])
    wiki.analyze("motifs", with_bots=True)
    counts = wiki.motifs().set_index("title")
    editors = {title: set() for title in counts.index}
    links = {title: set() for title in counts.index}
    for table, query in (
        (editors, "(a)<-[:RECENTLY_EDITED]-(b) RETURN a.title, b.name"),
        (links, "(a)-[:LINKS_TO]->(b) RETURN a.title, b.title"),
    ):
        for title, other in rows(wiki, f"MATCH {query}"):
            table[title].add(other)
    chosen = counts[counts["M1"] < 400].nlargest(12, "M15")
    assert chosen["M15"].all()
    for title, row in chosen.iterrows():
        network = igraph.Graph.from_networkx(bipartite(ego_edges(title, editors, links)))
        for size in (3, 4, 5):
            names = [name for name, pattern in PATTERNS.items() if len(pattern) == size]
            assert row[names].sum() == pd.Series(network.motifs_randesu(size)).sum()
