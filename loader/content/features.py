"""Counts and ratios that describe an article in any language."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wikiquality.loader.content.layout import CITATION, Layout
from wikiquality.loader.ratings.patterns import name_pattern
from wikiquality.loader.site import CATEGORY, FILE

Features = dict[str, float]

_SENTENCE_END = re.compile(rf"[.?!。।؟](?:(?<=[。।؟])|[\s{CITATION}]|$)")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_IMAGE_FILE = re.compile(rb"\.(?:jpe?g|png|svg|gif|tiff?|webp)\b")
_SHORT_PARAGRAPH, _SHORT_SECTION, _LONG_WORD = 200, 400, 7  # characters
_WORDS_FOR_VARIETY = 500  # a longer text repeats more words, so only its start is compared
# The term model learns such names on any wiki. These make a count that an editor can check.
_CLEANUP_TEMPLATES = name_pattern([
    "citation needed", "cn", "fact", "unreferenced*", "refimprove*", "more citations needed*", "* footnotes",
    "blp sources", "blp unsourced", "cleanup*", "clarify", "who", "when", "by whom", "dead link", "pov*",
    "original research", "multiple issues", "expand*", "empty section", "update", "orphan", "notability",
    "réf*nec*", "réf*néc*", "réf*sou*", "à sourcer", "*à recycler", "à wikifier", "section vide*", "...",
    "нет аи", "нет источников*", "carece de fontes*", "sem*fontes", "kaynak belirt", "kaynaksız", "belege*",
])  # fmt: skip
_MARKUP = {
    "table_rows": "\n|-", "list_items": "\n*", "web_addresses": "://", "isbns": "isbn", "italics": "''",
    "hard_spaces": "&nbsp;", "en_dashes": "–",
}  # fmt: skip
_PER_1000_WORDS = (
    "citations", "references", "wikilinks", "images", "sections", "templates", "cleanup_tags", "list_items",
    "web_addresses", "commas", "brackets", "quotation_marks", "italics",
)  # fmt: skip


def count_features(
    layout: Layout, prose: str, words: NDArray[np.uint16], lengths: NDArray[np.int32]
) -> Features:
    """Every feature by name, from an article's parts, its prose, and its words' buckets and lengths."""
    features = _prose(prose, words, lengths) | _sections(layout) | _sourcing(layout) | _markup(layout)
    features["prose_share"] = _ratio(len(prose), len(layout.text))
    for name in _PER_1000_WORDS:
        features[f"{name}_per_1000_words"] = _ratio(1000 * features[name], len(words))
    return features


def _prose(prose: str, words: NDArray[np.uint16], lengths: NDArray[np.int32]) -> Features:
    sentences = len(_SENTENCE_END.findall(prose))
    start = words[:_WORDS_FOR_VARIETY].tolist()
    return {
        "words": len(words),
        "sentences": sentences,
        "words_per_sentence": _ratio(len(words), sentences),
        "word_length": _ratio(int(lengths.sum()), len(words)),
        "long_word_share": _ratio(int(np.count_nonzero(lengths >= _LONG_WORD)), len(words)),
        "word_variety": _ratio(len(set(start)), len(start)),
        "commas": prose.count(","),
        "brackets": prose.count("("),
        "quotation_marks": sum(map(prose.count, '"«“')),
    }


def _sections(layout: Layout) -> Features:
    lead, *body = layout.sections
    levels = Counter(section.level for section in body)
    sizes = [sum(map(len, section.paragraphs)) for section in layout.sections]
    written = [size for size in sizes[1:] if size]
    paragraphs = [len(paragraph) for section in layout.sections for paragraph in section.paragraphs]
    return {
        "sections": len(body),
        "main_sections": levels[2],
        "subsections": levels[3],
        "prose_sections": len(written),
        "empty_sections": sum(not one.lines and one.level >= after.level for one, after in pairwise(body)),
        "short_section_share": _ratio(sum(size < _SHORT_SECTION for size in written), len(written)),
        "section_length": _mean(written),
        "largest_section_share": _ratio(max(sizes), sum(sizes)),
        "lead_length": sizes[0],
        "lead_paragraphs": len(lead.paragraphs),
        "lead_share": _ratio(sizes[0], sum(sizes)),
        "paragraphs": len(paragraphs),
        "paragraph_length": _mean(paragraphs),
        "longest_paragraph": max(paragraphs, default=0),
        "short_paragraph_share": _mean([size < _SHORT_PARAGRAPH for size in paragraphs]),
    }


def _sourcing(layout: Layout) -> Features:
    lead, *body = layout.sections
    references = layout.references
    # A lead sums up the body and needs no citations of its own, unless it is all there is.
    sections = [section.paragraphs for section in body if section.paragraphs] or [lead.paragraphs]
    paragraphs = [paragraph for section in sections for paragraph in section]
    uncited = [len(paragraph) for paragraph in paragraphs if CITATION not in paragraph]
    after_last_citation = [len(paragraph) - paragraph.rfind(CITATION) - 1 for paragraph in paragraphs]
    size = sum(map(len, paragraphs))
    citations = sum(line.count(CITATION) for section in layout.sections for line in section.lines)
    return {
        "references": len(references),
        "citations": citations,
        "citations_per_reference": _ratio(citations, len(references)),
        "lead_citations": sum(paragraph.count(CITATION) for paragraph in lead.paragraphs),
        "reference_length": _mean([len(text) for text in references]),
        "templated_reference_share": _mean(["{{" in text for text in references]),
        "web_reference_share": _mean(["://" in text for text in references]),
        "dated_reference_share": _mean([bool(_YEAR.search(text)) for text in references]),
        "bare_reference_share": _mean([text.lstrip(" [").startswith("http") for text in references]),
        "uncited_paragraphs": len(uncited),
        "uncited_paragraph_share": _ratio(len(uncited), len(paragraphs)),
        "uncited_prose_share": _ratio(sum(uncited), size),
        "uncited_section_share": _mean([all(CITATION not in text for text in each) for each in sections]),
        "cited_to_end_share": _mean([CITATION in paragraph[-3:] for paragraph in paragraphs]),
        "after_last_citation_share": _ratio(sum(after_last_citation), size),
    }


def _markup(layout: Layout) -> Features:
    lower = layout.text.encode().lower()  # several times quicker as bytes
    templates = Counter(layout.template_names)
    files = [markup for namespace, markup in layout.prefixed_links if namespace == FILE]
    return {name: lower.count(markup.encode()) for name, markup in _MARKUP.items()} | {
        "images": len(_IMAGE_FILE.findall(lower)),
        "inline_images": len(files),
        "image_markup_length": _mean([len(markup) for markup in files]),
        "alt_text_share": _mean(["alt=" in markup for markup in files]),
        "categories": sum(namespace == CATEGORY for namespace, _ in layout.prefixed_links),
        "wikilinks": len(layout.link_targets),
        "distinct_link_share": _ratio(len(set(layout.link_targets)), len(layout.link_targets)),
        "templates": len(layout.template_names),
        "distinct_templates": len(templates),
        "largest_template": max((body.count("|") for body in layout.template_bodies), default=0),
        "cleanup_tags": sum(count for name, count in templates.items() if _CLEANUP_TEMPLATES.match(name)),
    }


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def _mean(values: Sequence[float]) -> float:
    return _ratio(sum(values), len(values))
