"""Bringing what is lacking of the wanted pages into the spool."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wikiquality.core.progress import counted, log, progress
from wikiquality.loader.api import revisions
from wikiquality.loader.api.client import Client
from wikiquality.loader.api.export import export_page
from wikiquality.loader.api.pages import Page, in_batches, redirect_targets
from wikiquality.loader.api.revisions import Revision
from wikiquality.loader.api.siteinfo import SiteInfo
from wikiquality.loader.api.spool import Kind, Piece, Spool
from wikiquality.loader.api.wanted import Wanted


@dataclass(frozen=True)
class Transfer:
    client: Client
    info: SiteInfo
    spool: Spool
    window: int = 0  # the runs of edits wanted of a neighbour

    def run(self, wanted: Sequence[Wanted]) -> list[Path]:
        """The files that bring the workspace up to date, whether fetched now or before an interruption."""
        spool = self.spool
        # Redirects go together, since a batch that has any takes a second request.
        current = sorted(
            (want for want in wanted if want.lacks_current(spool)), key=lambda w: w.page.is_redirect
        )
        single = [want for want in wanted if want.kind is Kind.RECENT and want.page.is_new]
        batches = in_batches(current) + in_batches([want for want in single if want.lacks_history(spool)])
        self._announce(wanted, batches)
        with progress("Fetching current text", len(batches)) as advance:
            for _ in self.client.each(self._fetch_latest, batches):
                advance(1)
        lacking = [want for want in wanted if want.lacks_history(spool)]
        with progress("Fetching histories", len(lacking)) as advance:
            for _ in self.client.each(self._fetch_history, lacking):
                advance(1)
        paths: list[Path] = []
        for want in wanted:
            pieces = want.pieces(spool)
            spool.keep_only(want.page.id, pieces)
            paths += map(spool.path, pieces)
        return paths

    def _announce(self, wanted: Sequence[Wanted], batches: list[Sequence[Wanted]]) -> None:
        lacking = sum(want.lacks_current(self.spool) or want.lacks_history(self.spool) for want in wanted)
        if not lacking:
            log.info("Nothing new to fetch for %s.", counted(len(wanted), "page"))
            return
        requests = sum(1 + batch[-1].page.is_redirect for batch in batches)
        requests += sum(want.likely_history_requests(self.spool) for want in wanted)
        self.client.announce(f"Fetching {lacking:,} of {counted(len(wanted), 'page')}", requests)

    def _fetch_latest(self, batch: Sequence[Wanted]) -> None:
        pages = [want.page for want in batch]
        kind = Kind.RECENT if batch[0].kind is Kind.RECENT else Kind.CURRENT
        found = revisions.latest(self.client, pages, with_text=kind is Kind.CURRENT)
        split = self.info.site.split
        targets = {split(source): target for source, target in redirect_targets(self.client, pages).items()}
        for page in pages:
            if revision := found.get(page.latest):
                # An imported revision can have no parent and yet not be the first.
                after = revision.parent or (0 if page.is_new else -1)
                self._save(page, kind, after, [revision], targets.get((page.namespace, page.name), ""))

    def _fetch_history(self, want: Wanted) -> None:
        page, after = want.page, want.reached(self.spool)
        if want.kind is Kind.RECENT:
            if recent := revisions.recent(self.client, page, self.window, after):
                self._save(page, Kind.RECENT, after, recent)
            return
        redirect = next(iter(redirect_targets(self.client, [page]).values()), "")
        for part in revisions.history(self.client, page, after, with_text=want.kind is Kind.TEXTS):
            self._save(page, want.kind, after, part, redirect)
            after = part[-1].id

    def _save(self, page: Page, kind: Kind, after: int, part: list[Revision], redirect: str = "") -> None:
        export = export_page(self.info, page, part, redirect=redirect, neighbour=kind is Kind.RECENT)
        self.spool.add(Piece(page.id, kind, after, part[-1].id), export)
