"""Removing what gives an article's rating away. A model that saw it would only repeat the rating."""

import re
from functools import cache

from wikiquality.loader.ratings.rules import RatingRules
from wikiquality.loader.site import CATEGORY, Site
from wikiquality.loader.wikitext import Span, find_templates, fold, template_name, text_between

_OPENING = re.compile(r"\{\{([^{}|]*+)")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:]{1,255}+):([^\[\]|]{1,255}+)(?:\|[^\[\]]*+)?\]\]")


def remove_markers(text: str, site: Site, rules: RatingRules) -> str:
    """The text without rating templates and categories.

    Blank lines and the spaces at the ends of lines go too: editors set markers off with them, so the
    gap would still show where one had been.
    """

    @cache
    def is_marker(name: str) -> bool:
        return bool(rules.markers.match(template_name(name, site)))

    # Markers tend to come last, so most of the text need not be parsed.
    first = next((found.start() for found in _OPENING.finditer(text) if is_marker(found[1])), len(text))
    spans = [span for span in find_templates(text, first) if is_marker(span.body.partition("|")[0])]
    spans += [
        Span(*link.span(), link[2])
        for link in _PREFIXED_LINK.finditer(text)
        if site.prefixes.get(link[1].strip().lower()) == CATEGORY
        and rules.marker_categories.match(fold(link[2]))
    ]
    kept: list[str] = []
    for piece in text_between(text, spans):
        if piece := piece.lstrip(" ") if kept and kept[-1].endswith(" ") else piece:
            kept.append(piece)
    return "\n".join(filter(None, map(str.strip, "".join(kept).split("\n"))))
