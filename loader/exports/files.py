"""Finding export files, and unpacking them whatever their names say."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import zstandard

from wikiquality.core.errors import InputError

_CHUNK = 2**22
_MAX_ZSTD_WINDOW = 2**31  # WikiTeam compresses with --long=31


# Takes the bytes of one file, and says whether it wants more. 7z can only push them, so every format does.
Member = Callable[[bytes], bool]

_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    lzma.LZMAError,
    zlib.error,
    zipfile.BadZipFile,
    zstandard.ZstdError,
)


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
    path: Path, open_member: Callable[[str], Member], on_read: Callable[[int], None], threads: int
) -> None:
    """Hand over each file that `path` holds. Nothing is ever extracted to disk.

    `on_read` hears how many more bytes of the file itself are done.
    """
    reported = 0

    def watched(name: str) -> Member:
        with _not_the_files_fault():
            member = open_member(name)

        def take(data: bytes) -> bool:
            nonlocal reported
            if raw.seekable() and (position := raw.tell()) > reported:
                on_read(position - reported)
                reported = position
            with _not_the_files_fault():
                return member(data)

        return take

    with path.open("rb") as raw:
        magic = raw.peek(6)
        try:
            if magic.startswith(b"7z\xbc\xaf"):
                from wikiquality.loader.exports.sevenzip import unpack_7z

                unpack_7z(raw, lambda name: watched(f"{path}: {name}"))
            elif magic.startswith(b"PK\x03\x04"):
                with zipfile.ZipFile(raw) as archive:
                    for entry in archive.infolist():
                        if not entry.is_dir():
                            _copy(archive.open(entry), watched(f"{path}: {entry.filename}"))
            else:
                _copy(_decompressed(raw, magic, threads), watched(str(path)))
        except _OtherError as error:
            raise error.args[0] from None
        except _DAMAGE as error:
            raise InputError(f"{path} is damaged or cut short, and cannot be unpacked ({error}).") from error


class _OtherError(Exception):
    """Carries a failure such as a full disk past the handling of damaged files."""


@contextmanager
def _not_the_files_fault() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise _OtherError(error) from None


def _copy(stream: IO[bytes], member: Member) -> None:
    with stream:
        while (data := stream.read(_CHUNK)) and member(data):
            pass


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
