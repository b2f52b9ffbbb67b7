"""An article taken apart into prose, citations, templates, links and sections."""

import re
from dataclasses import dataclass

from wikiquality.loader.ratings.patterns import name_pattern
from wikiquality.loader.site import ARTICLE, Site
from wikiquality.loader.wikitext import find_templates, template_name

CITATION = "\x01"  # stands in the prose where a footnote was; XML cannot hold this character

_REF_TAG = re.compile(r"<(/?)ref(\s[^<>]*+)?>", re.IGNORECASE)
_FOOTNOTE_TEMPLATES = name_pattern(["sfn*", "harvref", "r"])
_HEADING = re.compile(r"\n(={2,6}+)([^\n]*=)(?=\n)")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|([^\[\]]*+))?\]\]")
_PREFIXED_LINK = re.compile(r"\[\[([^\[\]|:]{1,255}+:)(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\])*+\]\]")
_BEFORE_LABEL = re.compile(r"\[\[(?:[^\[\]|]*+\|)?")
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z-]+)?|simple):")
_NOT_PROSE = tuple("*#;|!{}=")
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
    footnotes = {name for name in set(names) if _FOOTNOTE_TEMPLATES.match(name)}

    pieces, position = [], 0
    for (start, end, _), name in sorted(zip(templates, names, strict=True)):
        if start >= position:
            pieces += [text[position:start], CITATION if name in footnotes else ""]
            position = end
    body, _ = _split_references("".join([*pieces, text[position:]]))
    _, references = _split_references(text)
    references += ["{{" + span.body for span, name in zip(templates, names, strict=True) if name in footnotes]

    prefixed_links: list[tuple[int, str]] = []

    def set_aside(link: re.Match[str]) -> str:
        namespace = site.prefixes.get(link[1][:-1].strip().lower(), ARTICLE)
        if namespace == ARTICLE and not _LANGUAGE_PREFIX.fullmatch(link[1]):
            return link[0]
        prefixed_links.append((namespace, link[0]))
        return ""

    body = _PREFIXED_LINK.sub(set_aside, body)
    targets = [target for target, _ in _LINK.findall(body)]
    body = _TAG.sub("", _BEFORE_LABEL.sub("", body).replace("]]", "")).replace("'''", "").replace("''", "")
    bodies = [span.body for span in templates]
    return Layout(text, references, names, bodies, targets, prefixed_links, _sections(body))


def _split_references(text: str) -> tuple[str, list[str]]:
    """The text with a CITATION for each <ref>, and what those held. An unclosed one holds nothing."""
    kept, references = [], []
    position, is_open = 0, False
    for tag in _REF_TAG.finditer(text):
        before, position = text[position : tag.start()], tag.end()
        if not tag[1]:
            kept += [before, CITATION]
        elif is_open:
            references.append(before)
        else:
            kept.append(before)
        is_open = not tag[1] and not tag[0].endswith("/>")
    return "".join([*kept, text[position:]]), references


def _sections(body: str) -> list[Section]:
    parts = ["=", "", *_HEADING.split(f"\n{body}\n")]
    sections = []
    for marks, heading, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        lines = [line for line in map(str.strip, content.split("\n")) if line]
        paragraphs = [
            line for line in lines if len(line) >= _MIN_PARAGRAPH and not line.startswith(_NOT_PROSE)
        ]
        sections.append(Section(len(marks), heading.strip("= "), lines, paragraphs))
    return sections
