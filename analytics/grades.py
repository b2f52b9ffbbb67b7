"""Grades in the graph."""

import pandas as pd

from wikiquality.analytics.features import Families, read_features
from wikiquality.analytics.grading.measures import REASON_COLUMNS
from wikiquality.analytics.grading.ratings import probability_columns
from wikiquality.analytics.properties import read_articles, set_properties
from wikiquality.core.errors import NotEnoughDataError
from wikiquality.core.progress import counted
from wikiquality.cypher.graph import Graph
from wikiquality.cypher.metadata import Metadata


def store_grades(graph: Graph, metadata: Metadata, seed: int) -> str:
    """Grade every article, and say how that went."""
    graph.run("analysis/clear_grades")
    if read_articles(graph, ["rating"])["rating"].isna().all():
        raise NotEnoughDataError("No article has a rating to learn from. Load Talk pages, or give --labels.")
    from wikiquality.analytics.grading.grader import grade  # scikit-learn takes a second to import

    articles, families = read_features(graph, metadata)
    grades = grade(articles, families, metadata.classes, seed).dropna(subset="predicted")
    probabilities = grades[probability_columns(metadata.classes)].to_numpy().tolist()
    set_properties(
        graph, "analysis/set_articles", grades[["predicted", "expected"]].assign(probabilities=probabilities)
    )
    ratings = articles.loc[grades.index, "rating"].dropna()
    agreement = (grades.loc[ratings.index, "predicted"] == ratings).mean()
    return (
        f"The grade equals the rating for {agreement:.0%} of {counted(len(ratings), 'rated article')}, "
        "each graded without its own."
    )


def read_grades(graph: Graph, metadata: Metadata) -> pd.DataFrame:
    """`title, rating, predicted, expected, p_<class>…` by page id."""
    findings = metadata.analyses["grades"]
    if not findings["graded"]:
        raise NotEnoughDataError(
            f"{findings['notes'][0]} `wikiquality scores` ranks articles without ratings."
        )
    grades = read_articles(graph, ["title", "rating", "predicted", "expected", "probabilities"])
    graded = grades.pop("probabilities").dropna()
    return grades.join(
        pd.DataFrame(graded.tolist(), index=graded.index, columns=probability_columns(metadata.classes))
    )


def read_evidence(graph: Graph, metadata: Metadata) -> tuple[pd.DataFrame, Families, pd.DataFrame]:
    """What `misrated` and `explain` argue from: the counts that an editor can check, and the grades."""
    grades = read_grades(graph, metadata)
    return *read_features(graph, metadata, only=REASON_COLUMNS), grades
