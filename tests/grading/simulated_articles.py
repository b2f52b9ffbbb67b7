"""Simulated articles whose counts grow with their class."""

import numpy as np
import pandas as pd

from wikiquality.loader.ratings.rules import default_rules

SCALE = default_rules("en").scale
FAMILIES = {"content": ["words", "references"], "history": ["edits"], "motifs": []}
EVEN = {"Stub": 40, "Start": 40, "C": 40, "B": 40, "GA": 40, "FA": 40}


def simulate(sizes=EVEN):
    """Articles with no terms. `sizes` gives the number in each class, from low to high."""
    random = np.random.default_rng(0)
    levels = np.repeat(np.arange(len(sizes)), list(sizes.values()))
    ratings = np.array(list(sizes))[levels]
    articles = pd.DataFrame({"title": [f"{name} {number}" for number, name in enumerate(ratings)]})
    for column, low in {"length": 900, "words": 100, "references": 2, "edits": 5}.items():
        articles[column] = np.round(low * 2 ** (levels + random.normal(0, 0.4, len(levels))))
    return articles.assign(rating=ratings, off_scale=False, terms=None)
