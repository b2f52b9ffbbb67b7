"""The small process that runs Java and outlives the command that started it.

    python -m wikiquality.server.keeper server|importer HOME BOLT HTTP JAVA...

It stops a server that nobody uses, and an importer whose command has gone.
"""

import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from wikiquality.core.processes import is_alive
from wikiquality.server.process import Record, stop

_IDLE_MINUTES = 30
_POLL_SECONDS = 1


def keep(role: str, home: Path, bolt: int, http: int, command: list[str]) -> int:
    starter = psutil.Process().parent()
    token = f"-Dwikiquality.run={secrets.token_hex(8)}"
    java = psutil.Popen([command[0], token, *command[1:]], stdin=subprocess.DEVNULL)
    try:
        Record(java.pid, str(home), token, bolt, http).write(home / f"{role}.json")
        wanted = _in_use(java, home) if role == "server" else lambda: is_alive(starter)
        while home.exists() and wanted():
            with suppress(psutil.TimeoutExpired):
                return int(java.wait(_POLL_SECONDS) or 0)
        return 1
    finally:
        stop(java)


def _in_use(java: psutil.Process, home: Path) -> Callable[[], bool]:
    patience = 60 * float(os.environ.get("WIKIQUALITY_IDLE_MINUTES", _IDLE_MINUTES))
    last_client = time.time()

    def in_use() -> bool:
        nonlocal last_client
        with suppress(psutil.Error, OSError):
            # A command can come and go between two looks, so each one also touches the record.
            last_client = max(last_client, (home / "server.json").stat().st_mtime)
            if any(
                connection.status == psutil.CONN_ESTABLISHED for connection in java.net_connections("tcp")
            ):
                last_client = time.time()
        return not (home / "ready").exists() or time.time() - last_client < patience

    return in_use


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]), sys.argv[5:]))
