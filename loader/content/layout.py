"""An article taken apart into prose, citations, templates, links and sections."""

import re
from dataclasses import dataclass

from wikiquality.loader.ratings.patterns import name_pattern
from wikiquality.loader.site import ARTICLE, Site
from wikiquality.loader.wikitext import Span, find_templates, template_name

CITATION = "\x01"  # stands in the prose where a footnote was; XML cannot hold this character

# The search for </ref> stops at the next <ref>, so unclosed ones cost no more than closed ones.
_REFERENCE = re.compile(
    r"<ref(?:\s[^<>]*+)?>(?:(?<!/>)((?:[^<]++|<(?!/?ref[\s>]))*+)</ref\s*+>)?", re.IGNORECASE
)
_FOOTNOTE_TEMPLATES = name_pattern(["sfn*", "harvref", "r"])
_HEADING = re.compile(r"\n(={2,6}+)([^\n]*=)(?=\n)")
# A gallery's lines would pass for prose, so they go with its opening tag.
_TAG = re.compile(r"<(?:gallery[^<>]*+>[^<]*+|/?[a-zA-Z][^<>]*+>)")
_LINK_TARGET = re.compile(r"\[\[([^\[\]|]++)[|\]]")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:]{1,255}+:)(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]")
_BEFORE_LABEL = re.compile(r"\[\[(?:[^\[\]|]*+\|)?")
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z-]+)?|simple):")
_NOT_PROSE = tuple("*#;|!{}=")
_MAX_SECTIONS = 5000
_MIN_PARAGRAPH = 40  # characters; shorter lines are captions and leftovers of markup


@dataclass(frozen=True)
class Section:
    level: int  # 1 for the lead, 2 for ==this==
    heading: str
    lines: list[str]
    paragraphs: list[str]


@dataclass(frozen=True)
class Layout:
    text: str
    references: list[str]  # the text of each footnote
    template_names: list[str]
    template_bodies: list[str]
    link_targets: list[str]
    prefixed_links: list[tuple[int, str]]  # the namespace and markup of images, categories and the like
    sections: list[Section]


def take_apart(text: str, site: Site) -> Layout:
    """Split text that has no comments into its parts."""
    templates = find_templates(text)
    names = [template_name(span.body, site) for span in templates]
    footnote_names = set(filter(_FOOTNOTE_TEMPLATES.match, set(names)))
    footnotes = [span for span, name in zip(templates, names, strict=True) if name in footnote_names]

    body = _REFERENCE.sub(CITATION, _without_templates(text, templates, footnotes))
    body, prefixed_links = _set_prefixed_links_aside(body, site)
    return Layout(
        text=text,
        references=[*filter(None, _REFERENCE.findall(text)), *("{{" + span.body for span in footnotes)],
        template_names=names,
        template_bodies=[span.body for span in templates],
        link_targets=_LINK_TARGET.findall(body),
        prefixed_links=prefixed_links,
        sections=_sections(_plain(body)),
    )


def _without_templates(text: str, templates: list[Span], footnotes: list[Span]) -> str:
    footnote_starts = {span.start for span in footnotes}
    pieces, position = [], 0
    for span in sorted(templates):
        if span.start >= position:
            pieces += [text[position : span.start], CITATION if span.start in footnote_starts else ""]
            position = span.end
    return "".join([*pieces, text[position:]])


def _set_prefixed_links_aside(body: str, site: Site) -> tuple[str, list[tuple[int, str]]]:
    links: list[tuple[int, str]] = []

    def set_aside(link: re.Match[str]) -> str:
        namespace = site.prefixes.get(link[1][:-1].strip().lower(), ARTICLE)
        if namespace == ARTICLE and not _LANGUAGE_PREFIX.fullmatch(link[1]):
            return link[0]
        links.append((namespace, link[0]))
        return ""

    return _PREFIXED_LINK.sub(set_aside, body), links


def _plain(body: str) -> str:
    """Text as it reads: links become their labels, and tags and emphasis go."""
    body = _TAG.sub("", _BEFORE_LABEL.sub("", body))
    return body.replace("]]", "").replace("'''", "").replace("''", "").replace("&nbsp;", " ")


def _sections(body: str) -> list[Section]:
    parts = ["=", "", *_HEADING.split(f"\n{body}\n", _MAX_SECTIONS)]
    sections = []
    for marks, heading, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        lines = [line for line in map(str.strip, content.split("\n")) if line]
        paragraphs = [
            line for line in lines if len(line) >= _MIN_PARAGRAPH and not line.startswith(_NOT_PROSE)
        ]
        sections.append(Section(len(marks), heading.strip("= "), lines, paragraphs))
    return sections
