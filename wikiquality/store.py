"""A workspace together with its server: getting data into the graph, and keeping the two in step."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from wikiquality.core.errors import WorkspaceError
from wikiquality.core.progress import log
from wikiquality.core.versions import DERIVED_VERSION
from wikiquality.cypher.graph import Graph
from wikiquality.cypher.metadata import Metadata, read_metadata
from wikiquality.server.jars import install
from wikiquality.server.local import Address, LocalServer
from wikiquality.workspace import Manifest, Workspace

if TYPE_CHECKING:
    from wikiquality.loader.staging.database import Staged
    from wikiquality.loader.staging.stage import Load
    from wikiquality.loader.staging.summary import LoadSummary


def outside_server(
    uri: str | None, username: str | None = None, password: str | None = None
) -> Address | None:
    """The server that the arguments or the environment name, if any."""
    if not (uri := uri or os.environ.get("NEO4J_URI")):
        return None
    return Address(
        uri,
        username or os.environ.get("NEO4J_USERNAME", "neo4j"),
        password or os.environ.get("NEO4J_PASSWORD", ""),
    )


class Store:
    def __init__(self, workspace: Workspace, outside: Address | None) -> None:
        self.workspace = workspace
        self.outside = outside
        self.server = LocalServer(workspace.server)
        self.started_server = False
        self._graph: Graph | None = None

    def address(self) -> Address:
        """Starts the workspace's own server if it is needed and not up."""
        if address := self.outside or self.server.address():
            return address
        self.workspace.create()
        self.started_server = True
        return self.server.start()

    @property
    def graph(self) -> Graph:
        address = self.address()
        if self._graph is None or self._graph.uri != address.uri:
            self.disconnect()
            database = os.environ.get("NEO4J_DATABASE") if self.outside else None
            self._graph = Graph(address.uri, address.username, address.password, database)
        return self._graph

    def disconnect(self) -> None:
        if self._graph:
            self._graph.close()
            self._graph = None

    @contextmanager
    def current(self) -> Iterator[Metadata]:
        """Hold the workspace, with a whole graph that has all that was loaded."""
        with self.workspace.exclusive():
            manifest = self.workspace.manifest()
            loaded = manifest is not None and manifest.stamp is not None
            if not (loaded or self.outside):
                raise self._nothing_loaded()
            if manifest and loaded and self._is_behind(manifest):
                from wikiquality.loader.staging.stage import Load

                log.info(
                    "The graph is behind the workspace, after an interrupted load or an upgrade. Catching up."
                )
                self.load(Load())
            metadata = read_metadata(self.graph)
            if not metadata.is_complete:
                problem = "a half-written wiki" if metadata.writing else "no wiki"
                raise WorkspaceError(
                    f"Neo4j at {self.graph.uri} holds {problem}. Run `wikiquality load` with this --uri."
                )
            yield metadata

    def load(self, load: "Load") -> "LoadSummary":
        from wikiquality.loader.staging.database import open_staged
        from wikiquality.loader.staging.resolving import resolve
        from wikiquality.loader.staging.stage import stage
        from wikiquality.loader.staging.summary import summarize

        load.check_files()
        self.check_server(load.replace)
        self.workspace.create()
        with self.workspace.exclusive(), open_staged(self.workspace.staged) as staged:
            before = self.workspace.create()
            if not (load.inputs or (staged.value("SELECT count(*) FROM pages") and not load.replace)):
                self.workspace.save(replace(before, stamp=before.stamp or None))
                raise self._nothing_loaded()
            self.workspace.save(replace(before, stamp=""))
            try:
                files = stage(staged, load)
            except Exception:
                self.workspace.save(before)
                raise
            resolve(staged)
            self.workspace.save(
                Manifest(id=before.id, derived=DERIVED_VERSION, stamp=self._write(staged, before.id))
            )
            return summarize(staged, files)

    def check_server(self, replacing: bool) -> None:
        """Fail before any long work if its result could not be written."""
        if not self.outside:
            if not self.server.address():
                install()
            return
        owner, manifest = read_metadata(self.graph).workspace, self.workspace.manifest()
        self.graph.require_gds()
        if owner and not replacing and not (manifest and manifest.id == owner):
            raise WorkspaceError(
                f"Neo4j at {self.outside.uri} holds the wiki of another workspace. "
                "Use that --workspace, or overwrite that wiki with --replace."
            )

    def _write(self, staged: "Staged", workspace_id: str) -> str:
        from wikiquality.loader.graph.bulk import import_graph
        from wikiquality.loader.graph.writing import write_graph

        # The importer needs the server stopped, which would break a driver that a script is holding.
        in_bulk = not (self.outside or self._graph) and (
            not self.server.has_database or self.graph.run("load/never_used")[0][0]
        )
        if in_bulk:
            log.info("Importing the graph.")
            self.disconnect()
            import_graph(staged, self.server.bulk_import)
        return write_graph(staged, self.graph, workspace_id, just_imported=in_bulk)

    def _is_behind(self, manifest: Manifest) -> bool:
        stale = not manifest.stamp or manifest.derived != DERIVED_VERSION
        if not self.outside and (stale or not self.server.has_database):
            return True
        held = read_metadata(self.graph)
        # Only `load` may begin to write to an outside server.
        if self.outside and held.workspace != manifest.id:
            return False
        return stale or not held.is_complete or held.stamp != manifest.stamp

    def _nothing_loaded(self) -> WorkspaceError:
        return WorkspaceError(
            f"Nothing is loaded in {self.workspace.folder}. Start with `wikiquality run EXPORT` or "
            "`wikiquality fetch WIKI`, or name another --workspace."
        )
