"""The folder of an evaluation, which may hold the user's own files too."""

from collections.abc import Callable, Mapping
from pathlib import Path

_RECORD = ".wikiquality-evaluation"  # names the files of the last run, one a line

Writer = Callable[[Path], object]


def replace_files(folder: Path, writers: Mapping[str, Writer]) -> None:
    """Remove what the last run wrote, and nothing else. Then write these files."""
    record = folder / _RECORD
    earlier = record.read_text(encoding="utf-8", errors="replace").splitlines() if record.exists() else []
    for path in list(folder.iterdir()):
        if path.name in earlier and not path.is_dir():
            path.unlink()
    # Recorded first, so that the files of an interrupted run are cleared too.
    record.write_text("".join(f"{name}\n" for name in writers), encoding="utf-8")
    for name, write in writers.items():
        write(folder / name)


def text_file(text: str) -> Writer:
    return lambda path: path.write_text(text, encoding="utf-8", newline="\n")
