"""Simulated articles, shaped as `read_features` gives them."""

import numpy as np
import pandas as pd

from wikiquality.analytics.names import MODELS, MOTIFS, RATIOS
from wikiquality.core.scale import ENGLISH_CLASSES, Scale

ENGLISH = Scale("en", ENGLISH_CLASSES, ENGLISH_CLASSES)
SIZES = dict.fromkeys(["Stub", "Start", "C", "B", "GA", "FA"], 30)
SCORES = ["longevity", *(model for model in MODELS if "coauthor" in model)]
DEFAULT = "combined_coauthor_pagerank"


def simulate(sizes=SIZES, follow="class"):
    """Length loosely follows the class. The measures follow the class too, or only the length."""
    random = np.random.default_rng(0)
    steps = np.repeat(np.arange(len(sizes)), list(sizes.values()))
    size = steps + random.normal(0, 1.5, len(steps))
    source = steps if follow == "class" else size
    measures = {
        name: np.exp(source + random.normal(0, 1, len(steps))) for name in [*SCORES, *MOTIFS, *RATIOS]
    }
    known = {
        "title": [f"Article {number:04}" for number in range(len(steps))],
        "rating": np.array(list(sizes))[steps],
        "off_scale": False,
        "length": 1000 * np.exp(size),
        "edits": np.ceil(10 * np.exp(size + random.normal(0, 1, len(steps)))),
    }
    return pd.DataFrame(known | dict.fromkeys(MODELS, np.nan) | measures)
