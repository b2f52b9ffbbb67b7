"""Cutting an export into blocks that parse on their own, so that one file can keep many cores busy.

XML escapes every "<" in wiki text, so the bytes "<page>" can only be a tag.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from wikiquality.core.errors import InputError
from wikiquality.loader.exports.files import Member, unpack
from wikiquality.loader.exports.siteinfo import read_siteinfo
from wikiquality.loader.limits import MIB, REVISION_BYTES
from wikiquality.loader.site import Site

BLOCK_BYTES = 4 * MIB
_PROLOGUE_BYTES = 64 * 1024
_SEARCH_BYTES = MIB // 2
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+"
    rb"(?:(?P<doctype><!DOCTYPE\s+mediawiki)|<(?P<prefix>\w+:)?mediawiki[\s>/])",
    re.DOTALL,
)


@dataclass(frozen=True)
class Block:
    """Whole <page> elements. A long page is spread over several blocks, each with some of its revisions."""

    source: str
    site: Site
    xml: bytes


@dataclass
class Contents:
    """What a file turned out to hold: the wiki of each export, and the names of other things."""

    exports: dict[str, Site] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)


def split_file(
    path: Path,
    emit: Callable[[Block], None],
    on_read: Callable[[int], None] = lambda _count: None,
    threads: int = 1,
) -> Contents:
    """Call `emit` with each block of each export in the file."""
    # Freeing one large buffer tells glibc to keep blocks' memory for reuse. Asking the system for it again
    # at every block would take as long as the reading does.
    bytes(7 * BLOCK_BYTES)
    splitters: list[_Splitter] = []

    def open_splitter(source: str) -> Member:
        if splitters:
            splitters[-1].close()
        splitters.append(_Splitter(source, emit))
        return splitters[-1].take

    unpack(path, open_splitter, on_read, threads)
    if splitters:
        splitters[-1].close()
    return Contents(
        {splitter.source: splitter.site for splitter in splitters if splitter.site},
        [splitter.source for splitter in splitters if not splitter.site],
    )


class _Splitter:
    def __init__(self, source: str, emit: Callable[[Block], None]) -> None:
        self.source = source
        self.site: Site | None = None
        self._emit = emit
        self._pieces: list[bytes] = []
        self._waiting = 0  # bytes since the last attempt to cut
        self._prefix = b""  # of every tag, in files that a script has written again
        self._is_export = True

    def take(self, data: bytes) -> bool:
        """Returns whether the rest of the file is wanted."""
        for start in range(0, len(data) if self._is_export else 0, BLOCK_BYTES):
            self._pieces.append(data[start : start + BLOCK_BYTES])
            self._waiting += len(self._pieces[-1])
            if self._waiting >= BLOCK_BYTES:
                xml = self._after_header(b"".join(self._pieces), ended=False)
                self._pieces, self._waiting = [self._cut(xml) if self.site else xml], 0
                if len(self._pieces[0]) > REVISION_BYTES:
                    limit = f"{REVISION_BYTES // MIB} MiB"
                    raise InputError(f"{self.source} has a revision or other element above {limit}.")
        return self._is_export

    def close(self) -> None:
        xml, self._pieces = self._after_header(b"".join(self._pieces), ended=True), []
        if self.site:
            pages, closed, rest = xml.rpartition(self._tag(b"</mediawiki>"))
            if not closed:
                raise InputError(f"{self.source} is cut short: it lacks its </mediawiki>. Get it again.")
            if rest.strip() and not rest.strip().startswith(b"<!--"):
                raise InputError(f"{self.source} has more text after </mediawiki>.")
            self._send(pages)

    def _after_header(self, xml: bytes, ended: bool) -> bytes:
        """Learns the site once all that comes before the first page is here. Returns what is left."""
        if self.site:
            return xml
        if not (self._is_export and (root := _ROOT.match(xml, endpos=_PROLOGUE_BYTES))):
            self._is_export = False
            return b""
        if root["doctype"]:
            raise InputError(f"{self.source} declares a DOCTYPE, which no MediaWiki export does.")
        self._prefix = root["prefix"] or b""
        end = xml.find(self._tag(b"<page>"))
        if end < 0 and ended:
            end = max(xml.rfind(self._tag(b"</mediawiki>")), root.end())
        if end >= 0:
            self.site = read_siteinfo(xml[:end], self.source)
        return xml[max(end, 0) :]

    def _cut(self, xml: bytes) -> bytes:
        """Send all that is known to be whole, and return the rest."""
        if (end := _last_tag(xml, self._tag(b"<page>"))) > 0:
            self._send(memoryview(xml)[:end])
            return xml[end:]
        revision = self._tag(b"<revision>")
        if (end := xml.rfind(revision)) > (first := xml.find(revision)):
            self._send(memoryview(xml)[:end], self._tag(b"</page>"))
            return xml[:first] + xml[end:]  # the page's title and id stay, to open the next block
        return xml

    def _send(self, *parts: bytes | memoryview) -> None:
        assert self.site
        xml = b"".join([b"<pages>", *parts, b"</pages>"])
        if self._prefix:
            xml = xml.replace(b"<" + self._prefix, b"<").replace(b"</" + self._prefix, b"</")
        self._emit(Block(self.source, self.site, xml))

    def _tag(self, tag: bytes) -> bytes:
        return re.sub(rb"</?", lambda bracket: bracket[0] + self._prefix, tag)


def _last_tag(xml: bytes, tag: bytes) -> int:
    """As xml.rfind(tag), but several times as fast where it is far from the end."""
    data = np.frombuffer(xml, np.uint8)
    for stop in range(len(data) - len(tag) + 1, 0, -_SEARCH_BYTES):
        start = max(stop - _SEARCH_BYTES, 0)
        places = start + np.flatnonzero(data[start:stop] == tag[0])
        for offset in range(1, len(tag)):
            places = places[data[places + offset] == tag[offset]]
        if len(places):
            return int(places[-1])
    return -1
