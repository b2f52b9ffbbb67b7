"""Remembering a process, so that another command can find it and never mistakes a stranger for it."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil

from wikiquality.core.files import write_atomically

_STOP_SECONDS = 120


@dataclass(frozen=True)
class Record:
    """A Java process of a workspace, as noted when it started."""

    pid: int
    home: str
    token: str  # on the process's command line; process ids are reused
    bolt: int = 0
    http: int = 0

    @classmethod
    def read(cls, path: Path) -> "Record | None":
        try:
            return cls(**json.loads(path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def write(self, path: Path) -> None:
        write_atomically(path, json.dumps(asdict(self)))

    def process(self) -> psutil.Process | None:
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            if self.token in process.cmdline():  # a dead process has none
                return process
        return None


def stop(process: psutil.Process) -> None:
    """Ask the process to end, and make it if it will not."""
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        try:
            process.wait(_STOP_SECONDS)
        except psutil.TimeoutExpired:
            process.kill()
            process.wait()
