"""Three questions about a loaded wiki, answered with DataFrames, with Cypher and with Graph Data Science.

Try it on the simulated wiki that `wikiquality demo` makes:

    python research.py wikiquality-demo
"""

import argparse

import pandas as pd

import wikiquality
from wikiquality.wiki import Wiki

# Cypher of your own may use all that the analyses store, such as MAIN_AUTHOR_OF.
LEADING_SHARES = """
MATCH (author:Editor:Wikiquality)-[:MAIN_AUTHOR_OF]->(article:Article:Wikiquality),
      (author)-[work:CONTRIBUTED]->(article)
RETURN article.title AS title, article.rating AS rating, count(author) AS main_authors,
       max(work.contribution) / sum(work.contribution) AS leading_share
"""
NAMES = "MATCH (editor:Editor:Wikiquality) RETURN id(editor) AS nodeId, editor.name AS editor"


def measures_by_class(wiki: Wiki) -> pd.DataFrame:
    """Do Qin's scores and Wu's motifs differ between classes? M7 is two editors sharing two articles."""
    articles = wiki.scores().merge(wiki.motifs(), on="title")
    medians = articles.groupby("rating", dropna=False)[["score", "longevity", "M1", "M7"]].median()
    return medians.sort_values("longevity")


def authorship_by_class(wiki: Wiki) -> pd.DataFrame:
    """Are better articles the work of one person, or of many?"""
    articles = wiki.query(LEADING_SHARES)
    medians = articles.groupby("rating", dropna=False)[["main_authors", "leading_share"]].median()
    return medians.sort_values("main_authors")


def closest_colleagues(wiki: Wiki) -> pd.DataFrame:
    """Which editors write the same articles? The Jaccard similarity of what they are main authors of."""
    gds = wiki.gds
    # The projection is in the server's memory only, and is dropped when the block ends.
    with gds.graph.project.native("example-authorship", ["Editor", "Article"], "MAIN_AUTHOR_OF") as graph:
        pairs = gds.node_similarity.stream(graph, degree_cutoff=5, top_k=1)
    names = wiki.query(NAMES).set_index("nodeId")["editor"]
    table = pd.DataFrame(
        {
            "editor": pairs["node1"].map(names),
            "colleague": pairs["node2"].map(names),
            "similarity": pairs["similarity"],
        }
    )
    return table.sort_values(["similarity", "editor"], ascending=[False, True]).set_index("editor").head(10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace", help="the folder that holds the wiki")
    with wikiquality.open(parser.parse_args().workspace) as wiki:
        print("Median measures by class", measures_by_class(wiki).round(3), sep="\n", end="\n\n")
        print("Median authorship by class", authorship_by_class(wiki).round(2), sep="\n", end="\n\n")
        print("Closest colleagues", closest_colleagues(wiki).round(3), sep="\n")


if __name__ == "__main__":
    main()
