"""Cutting an export into blocks that parse on their own, so that one file can keep many cores busy.

XML escapes every "<" in wiki text, so the bytes "<page>" can only be a tag.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from wikiquality.core.errors import InputError
from wikiquality.loader.exports.files import unpack
from wikiquality.loader.exports.siteinfo import read_siteinfo
from wikiquality.loader.limits import MIB, REVISION_BYTES
from wikiquality.loader.site import Site

BLOCK_BYTES = 4 * MIB
_PROLOGUE_BYTES = 64 * 1024
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+(?:(?P<doctype><!DOCTYPE\s+mediawiki)|<(?P<prefix>\w+:)?mediawiki[\s>/])",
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
    splitters: list[_Splitter] = []

    def open_splitter(source: str) -> _Splitter:
        if splitters:
            splitters[-1].close()
        splitters.append(_Splitter(source, emit))
        return splitters[-1]

    try:
        unpack(path, open_splitter, on_read, threads)
    except _NotAnExportError:
        return Contents(others=[str(path)])
    if splitters:
        splitters[-1].close()
    return Contents(
        {splitter.source: splitter.site for splitter in splitters if splitter.site},
        [splitter.source for splitter in splitters if not splitter.site],
    )


class _NotAnExportError(Exception):
    """Stops the unpacking of a large file that is something else."""


class _Splitter:
    def __init__(self, source: str, emit: Callable[[Block], None]) -> None:
        self.source = source
        self.site: Site | None = None
        self._emit = emit
        self._buffer = bytearray()
        self._prefix = b""  # of every tag, in files that a script has written again
        self._ignored = 0

    def write(self, data: bytes) -> None:
        for start in range(0, len(data), MIB):
            self._add(data[start : start + MIB])

    def close(self) -> None:
        if not self._ignored and (self.site or self._read_header(ended=True)):
            pages, closed, rest = self._buffer.rpartition(self._tag(b"</mediawiki>"))
            if not closed:
                raise InputError(
                    f"{self.source} is cut short: it does not end in </mediawiki>. Get it again."
                )
            if rest.strip() and not rest.strip().startswith(b"<!--"):
                raise InputError(f"{self.source} has more text after </mediawiki>.")
            self._send(pages)
        self._buffer = bytearray()

    def _add(self, data: bytes) -> None:
        if self._ignored:
            self._ignored += len(data)
            if self._ignored > REVISION_BYTES and ": " not in self.source:
                raise _NotAnExportError
            return
        self._buffer += data
        if not self.site and len(self._buffer) >= _PROLOGUE_BYTES:
            self._read_header(ended=False)
        if self.site and len(self._buffer) >= BLOCK_BYTES:
            self._cut()
        if len(self._buffer) > REVISION_BYTES:
            raise InputError(
                f"{self.source} has a revision or other element above {REVISION_BYTES // MIB} MiB."
            )

    def _read_header(self, ended: bool) -> bool:
        root = _ROOT.match(self._buffer[:_PROLOGUE_BYTES])
        if not root:
            self._ignored, self._buffer = 1, bytearray()
            return False
        if root["doctype"]:
            raise InputError(f"{self.source} declares a DOCTYPE, which no MediaWiki export does.")
        self._prefix = bytes(root["prefix"] or b"")
        end = self._buffer.find(self._tag(b"<page>"))
        if end < 0 and ended:
            end = max(self._buffer.rfind(self._tag(b"</mediawiki>")), root.end())
        if end >= 0:
            self.site = read_siteinfo(bytes(self._buffer[:end]), self.source)
            del self._buffer[:end]
        return end >= 0

    def _cut(self) -> None:
        buffer, revision = self._buffer, self._tag(b"<revision>")
        if (end := buffer.rfind(self._tag(b"<page>"))) > 0:
            self._send(memoryview(buffer)[:end])
            del buffer[:end]
        elif (end := buffer.rfind(revision)) > (first := buffer.find(revision)):
            self._send(memoryview(buffer)[:end], self._tag(b"</page>"))
            del buffer[first:end]  # the page's title and id stay, to open the next block

    def _send(self, *parts: bytes | bytearray | memoryview) -> None:
        assert self.site
        xml = b"".join([b"<pages>", *parts, b"</pages>"])
        if self._prefix:
            xml = xml.replace(b"<" + self._prefix, b"<").replace(b"</" + self._prefix, b"</")
        self._emit(Block(self.source, self.site, xml))

    def _tag(self, tag: bytes) -> bytes:
        return re.sub(rb"</?", lambda bracket: bracket[0] + self._prefix, tag)
