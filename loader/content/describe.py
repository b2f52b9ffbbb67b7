"""All that the grader knows of an article's current text."""

import re
from dataclasses import dataclass

import numpy as np

from wikiquality.core.terms import pack_terms
from wikiquality.loader.content.features import count_features
from wikiquality.loader.content.hashing import hash_names, hash_shapes, hash_words
from wikiquality.loader.content.layout import Layout, take_apart
from wikiquality.loader.ratings.markers import remove_markers
from wikiquality.loader.ratings.rules import RatingRules
from wikiquality.loader.site import Site
from wikiquality.loader.wikitext import strip_ignored

_FILLED_PARAMETER = re.compile(r"\|([^|=\[\]]{1,40}+)=[ ]*+[^|\n]")

FEATURE_NAMES = tuple(
    count_features(take_apart("", Site()), "", np.empty(0, np.uint16), np.empty(0, np.int32))
)


@dataclass(frozen=True)
class Content:
    """None of this depends on the article's rating markers."""

    length: int  # in bytes of UTF-8, without markers or blank lines
    features: list[float]  # in the order of FEATURE_NAMES
    terms: str  # see wikiquality.core.terms


def describe(text: str, site: Site, rules: RatingRules) -> Content:
    """Measure the wikitext of one article."""
    unmarked = remove_markers(text, site, rules)
    layout = take_apart(strip_ignored(unmarked), site)
    prose = "\n".join(paragraph for section in layout.sections for paragraph in section.paragraphs)
    words, lengths = hash_words(prose)
    features = count_features(layout, prose, words, lengths)
    return Content(
        length=len(unmarked.encode()),
        features=[round(float(value), 4) for value in features.values()],
        terms=pack_terms([hash_names(_names(layout)), words, hash_shapes(layout.text)]),
    )


def _names(layout: Layout) -> list[str]:
    """The names of templates, of their filled parameters and of sections, each kind marked as such."""
    parameters = _FILLED_PARAMETER.findall("\n".join(layout.template_bodies))
    return [
        *("{" + name.partition(":")[0] for name in layout.template_names),
        *("|" + name.strip() for name in parameters),
        *("=" + section.heading.lower() for section in layout.sections[1:]),
    ]
