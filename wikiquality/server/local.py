"""Starting and stopping a workspace's own Neo4j, and running its bulk importer."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from wikiquality.core.errors import ServerError
from wikiquality.core.progress import log
from wikiquality.server import home
from wikiquality.server.java import environment, java
from wikiquality.server.process import Record, stop

_START_SECONDS = 600
_ATTEMPTS = 3  # another program can take a port between choosing it and using it


@dataclass(frozen=True)
class Address:
    """Where a server is and how to log in."""

    uri: str
    username: str
    password: str = field(repr=False)
    browser: str | None = None


class LocalServer:
    """One workspace's Neo4j. It keeps running between commands."""

    def __init__(self, folder: Path) -> None:
        self.home = folder
        self.password_file = folder / "password"
        self._ready = folder / "ready"
        self._half_imported = folder / "importing"

    @property
    def has_database(self) -> bool:
        return (self.home / "data/databases/neo4j").exists() and not self._half_imported.exists()

    def address(self) -> Address | None:
        """None unless the server is up."""
        record = self._record("server")
        if not (record and self._ready.exists() and record.home == str(self.home) and record.process()):
            return None
        (self.home / "server.json").touch()
        browser = f"http://127.0.0.1:{record.http}/browser/"
        return Address(f"bolt://127.0.0.1:{record.bolt}", home.USERNAME, home.password(self.home), browser)

    def start(self) -> Address:
        with self._lock():
            if address := self.address():
                return address
            self._stop()
            if self._half_imported.exists():
                self._drop_database()
            log.info("Starting Neo4j.")
            for _ in range(_ATTEMPTS):
                output = self._start()
                if address := self.address():
                    return address
                if "already in use" not in output:
                    break
            raise ServerError(f"Neo4j did not start: {_cause(output)} The log is {self.home / 'server.log'}.")

    def stop(self) -> None:
        if self.home.exists():
            with self._lock():
                self._stop()

    def bulk_import(self, arguments: Sequence[str]) -> None:
        """Replace the database by running `neo4j-admin database import full` with these arguments."""
        with self._lock():
            self._stop()
            self._drop_database()
            self._half_imported.touch()
            heap, page_cache = home.memory_sizes(0)
            home.configure(self.home, 0, 0, page_cache)
            command = [
                *java(heap),
                "org.neo4j.cli.AdminTool",
                "database",
                "import",
                "full",
                "neo4j",
            ]
            try:
                failed = self._spawn("importer", [*command, "--report-file=import.report", *arguments]).wait()
            finally:
                self._stop()
            if failed:
                output = self._output("importer")
                raise ServerError(
                    f"Neo4j's importer failed: {_cause(output)} The log is {self.home / 'importer.log'}."
                )
            self._half_imported.unlink()

    def _start(self) -> str:
        """Wait until the server is up or has failed. Returns what it printed."""
        last = self._record("server")
        bolt, http = home.free_ports(*((last.bolt, last.http) if last else (0, 0)))
        heap, page_cache = home.memory_sizes(home.store_bytes(self.home))
        home.configure(self.home, bolt, http, page_cache)
        home.password(self.home)
        entry = [
            "org.neo4j.server.CommunityEntryPoint",
            f"--home-dir={self.home}",
            f"--config-dir={self.home / 'conf'}",
        ]
        keeper = self._spawn("server", [*java(heap), *entry, "--console-mode"], bolt, http)
        deadline = time.monotonic() + _START_SECONDS
        try:
            while keeper.poll() is None and time.monotonic() < deadline:
                if " Started." in self._output("server"):
                    self._ready.touch()
                    break
                time.sleep(0.05)
        finally:
            if not self._ready.exists():
                self._stop()
        return self._output("server")

    def _spawn(
        self, role: str, command: list[str], bolt: int = 0, http: int = 0
    ) -> "subprocess.Popen[bytes]":
        keeper = [
            sys.executable,
            "-P",
            "-m",
            "wikiquality.server.keeper",
            role,
            str(self.home),
            str(bolt),
            str(http),
        ]
        with (self.home / f"{role}.log").open("wb") as output:
            return subprocess.Popen(
                [*keeper, *command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self.home,
                env=environment(self.home),
                start_new_session=True,  # so that Ctrl-C, or closing the terminal, does not reach it
            )

    def _stop(self) -> None:
        self._ready.unlink(missing_ok=True)
        for role in ("server", "importer"):
            record = self._record(role)
            # A copied workspace has the original's record. A moved one has its own.
            if (
                record
                and (record.home == str(self.home) or not Path(record.home).exists())
                and (process := record.process())
            ):
                stop(process)

    def _drop_database(self) -> None:
        # The system database goes too, since it remembers the other's id.
        for folder in ("databases", "transactions"):
            with suppress(FileNotFoundError):
                shutil.rmtree(self.home / "data" / folder)
        self._half_imported.unlink(missing_ok=True)

    def _record(self, role: str) -> Record | None:
        return Record.read(self.home / f"{role}.json")

    def _output(self, role: str) -> str:
        return (self.home / f"{role}.log").read_text(encoding="utf-8", errors="replace")

    def _lock(self) -> FileLock:
        self.home.mkdir(mode=0o700, exist_ok=True)
        return FileLock(self.home / "lock")


def _cause(output: str) -> str:
    """The innermost reason in a Java program's output."""
    reasons = re.findall(r"(?:Caused by:|ERROR|Import error:)\s*(.+)", output) or output.strip().splitlines()
    return f"{reasons[-1].strip().rstrip('.')}." if reasons else "it gave no reason."
