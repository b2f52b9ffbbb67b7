"""Finding export files, and unpacking them whatever their names say."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, Protocol

import zstandard

from wikiquality.core.errors import InputError

_CHUNK = 2**20
_MAX_ZSTD_WINDOW = 2**31  # WikiTeam compresses with --long=31


class Sink(Protocol):
    """Takes the bytes of one file. 7z archives can only push them, so every format does."""

    def write(self, data: bytes, /) -> None: ...


def list_files(inputs: Iterable[Path], exclude: Path | None = None) -> dict[Path, bool]:
    """Each file under the inputs, and whether it was named itself rather than found in a folder."""
    files: dict[Path, bool] = {}
    for given in inputs:
        if given.is_dir():
            excluded = exclude if exclude and not given.resolve().is_relative_to(exclude) else None
            for path in sorted(given.rglob("*")):
                hidden = any(part.startswith(".") for part in path.relative_to(given).parts)
                if (
                    path.is_file()
                    and not hidden
                    and not (excluded and path.resolve().is_relative_to(excluded))
                ):
                    files.setdefault(path, False)
        elif given.exists():
            files[given] = True
        else:
            raise InputError(f"{given}: no such file or folder.")
    return files


def unpack(
    path: Path, open_sink: Callable[[str], Sink], on_read: Callable[[int], None], threads: int = 1
) -> None:
    """Write each file that `path` holds to a sink of its own. Nothing is ever extracted to disk.

    `on_read` hears how many more bytes of the file itself are done.
    """
    with path.open("rb") as raw:
        reported = 0

        def write(sink: Sink, data: bytes) -> None:
            nonlocal reported
            try:
                sink.write(data)
            except OSError as error:  # such as a full disk, which is not the archive's fault
                raise _SinkError from error
            if raw.seekable() and (position := raw.tell()) > reported:
                on_read(position - reported)
                reported = position

        def copy(name: str, stream: IO[bytes] | Any) -> None:
            with stream:
                sink = open_sink(name)
                while data := stream.read(_CHUNK):
                    write(sink, data)

        magic = raw.peek(6)
        try:
            if magic.startswith(b"7z\xbc\xaf"):
                from wikiquality.loader.exports.sevenzip import unpack_7z

                unpack_7z(raw, lambda member: open_sink(f"{path}: {member}"), write)
            elif magic.startswith(b"PK\x03\x04"):
                with zipfile.ZipFile(raw) as archive:
                    for member in archive.infolist():
                        if not member.is_dir():
                            copy(f"{path}: {member.filename}", archive.open(member))
            else:
                copy(str(path), _decompressed(raw, magic, threads))
        except _SinkError as error:
            raise error.__cause__ or error from None
        except (
            OSError,
            EOFError,
            ValueError,
            RuntimeError,
            lzma.LZMAError,
            zlib.error,
            zipfile.BadZipFile,
            zstandard.ZstdError,
        ) as error:
            raise InputError(f"{path} is damaged or cut short, and cannot be unpacked ({error}).") from error


class _SinkError(Exception):
    """Carries a sink's own failure past the handling of damaged files."""


def _decompressed(raw: IO[bytes], magic: bytes, threads: int) -> IO[bytes] | Any:
    if magic.startswith(b"\x1f\x8b"):
        return gzip.open(raw)
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.open(raw)
    if magic.startswith(b"BZh"):
        import indexed_bzip2

        return indexed_bzip2.open(raw, parallelization=threads)
    if magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        decompressor = zstandard.ZstdDecompressor(max_window_size=_MAX_ZSTD_WINDOW)
        return decompressor.stream_reader(raw, read_across_frames=True)
    return raw
