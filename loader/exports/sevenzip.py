"""Streaming the members of a 7z archive."""

from collections.abc import Callable
from typing import BinaryIO

import py7zr
from py7zr.exceptions import ArchiveError, PasswordRequired
from py7zr.io import NullIO, WriterFactory

from wikiquality.loader.exports.files import Sink


def unpack_7z(raw: BinaryIO, open_sink: Callable[[str], Sink], write: Callable[[Sink, bytes], None]) -> None:
    """Hand each member's bytes to `write`, with a sink of its own. Raises ValueError for a bad archive."""

    class Member(NullIO):
        def __init__(self, name: str) -> None:
            self._sink = open_sink(name)

        def write(self, data: bytes | bytearray) -> int:
            write(self._sink, bytes(data))
            return len(data)

    class Members(WriterFactory):
        def create(self, filename: str) -> Member:
            return Member(filename)

    try:
        with py7zr.SevenZipFile(raw) as archive:
            archive.extractall(factory=Members())
    except (ArchiveError, PasswordRequired) as error:
        raise ValueError(str(error)) from error
