"""Streaming the members of a 7z archive."""

from collections.abc import Callable
from typing import BinaryIO

import py7zr
from py7zr.exceptions import ArchiveError, PasswordRequired
from py7zr.io import NullIO, WriterFactory

from wikiquality.loader.exports.files import Member
from wikiquality.loader.limits import MIB, UNWANTED_BYTES


def unpack_7z(raw: BinaryIO, open_member: Callable[[str], Member]) -> None:
    """Raises ValueError for a bad archive."""
    unwanted = 0

    class Writer(NullIO):
        def __init__(self, name: str) -> None:
            self._member = open_member(name)

        def write(self, data: bytes | bytearray) -> int:
            nonlocal unwanted
            # Members are compressed as one stream, so those that are no export cannot be skipped.
            unwanted += 0 if self._member(bytes(data)) else len(data)
            if unwanted > UNWANTED_BYTES:
                raise ValueError(f"over {UNWANTED_BYTES // MIB} MiB of it are not exports")
            return len(data)

    class Writers(WriterFactory):
        def create(self, filename: str) -> Writer:
            return Writer(filename)

    try:
        with py7zr.SevenZipFile(raw) as archive:
            archive.extractall(factory=Writers())
    except (ArchiveError, PasswordRequired) as error:
        raise ValueError(str(error)) from error
