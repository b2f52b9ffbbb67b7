"""Fetching articles and user talk pages from a live wiki, as export files."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self
from urllib.parse import quote

from wikiquality.core.progress import log
from wikiquality.loader.api import pages as lookup
from wikiquality.loader.api import related
from wikiquality.loader.api.address import is_wikimedia, parse_address
from wikiquality.loader.api.client import Client
from wikiquality.loader.api.connect import connect
from wikiquality.loader.api.pages import Page
from wikiquality.loader.api.selection import Selection, select
from wikiquality.loader.api.spool import Kind, Spool
from wikiquality.loader.api.transfer import Transfer
from wikiquality.loader.api.wanted import KnownPage, Wanted
from wikiquality.loader.site import USER_TALK


@dataclass(frozen=True)
class Batch:
    """What a fetch adds to a workspace. Delete the `exports` once they are loaded."""

    exports: list[Path]
    deleted: set[int]  # known page ids that the wiki no longer has
    requests: int  # since the batch before
    assessments: dict[str, str] = field(default_factory=dict)  # a project's classes as it wrote them
    bots: set[str] = field(default_factory=set)
    missing: list[str] = field(default_factory=list)  # titles asked for that are not articles


class Fetcher:
    """A connection to the wiki at a host name, an article URL or an api.php URL.

    `folder` keeps what has been fetched through an interruption. `known` is what the workspace holds, by
    page id, and is not fetched again.
    """

    def __init__(
        self,
        wiki: str,
        folder: Path,
        *,
        contact: str | None = None,
        known: Mapping[int, KnownPage] | None = None,
    ) -> None:
        url = parse_address(wiki)
        contact = (contact or "").strip() or None
        if is_wikimedia(url) and not contact:
            log.warning("Wikimedia allows 20 times as many requests if you give your address with --contact.")
        self._client = Client(url, contact)
        try:
            self._info = connect(self._client)
        except BaseException:
            self.close()
            raise
        self.site = self._info.site
        self._folder = folder / quote(f"{self.site.dbname}-{self._client.url.host}", safe="")
        self._known = known or {}
        self._requests_reported = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()

    def articles(
        self,
        selection: Selection,
        *,
        full_text: bool = False,
        neighbours: bool = False,
        window: int = 200,
        talk_subpages: Sequence[str] = (),
    ) -> Batch:
        """Histories and current text, Talk pages, redirects and the bot list.

        `full_text` adds the text of every revision. `neighbours` adds the last `window` runs of edits
        to each linked article outside the selection.
        """
        history = Kind.TEXTS if full_text else Kind.STUBS
        selected = select(self._client, self._info, selection, talk_subpages)
        kinds = dict.fromkeys(selected.companions, Kind.CURRENT) | dict.fromkeys(selected.articles, history)
        if neighbours and not selection.everything:
            for page in related.linked_pages(self._client, self._info, selected.articles):
                kinds.setdefault(page, self._as_held(page, history))
        others, deleted = self._other_known_pages(kinds, user_talk=False)
        kinds |= {page: self._as_held(page, history) for page in others if self._has_moved(page)}
        bots = self._bots()
        batch = self._fetch(kinds, deleted, window)
        return replace(batch, assessments=selected.assessments, bots=bots, missing=selected.missing)

    def user_talk(self, names: Iterable[str]) -> Batch:
        """The stub history and current text of these users' talk pages and their subpages."""
        pages = related.user_talk_pages(self._client, self._info, names)
        # Archiving takes messages off the talk page, so one that is unchanged has no new archive.
        changed = {related.owner(page) for page in pages if self._has_changed(page)}
        pages += related.user_talk_subpages(self._client, self._info, changed)
        others, deleted = self._other_known_pages(pages, user_talk=True)
        owners = set(map(related.owner, pages))
        pages += [page for page in others if related.owner(page) in owners or self._has_moved(page)]
        return self._fetch({page: Kind.STUBS for page in pages if page.is_wikitext}, deleted)

    def _fetch(self, kinds: Mapping[Page, Kind], deleted: set[int], window: int = 0) -> Batch:
        wanted: dict[int, Wanted] = {}
        for page, kind in kinds.items():
            # A page that was edited between two listings is here twice.
            wanted.setdefault(page.id, Wanted(page, kind, self._known.get(page.id)))
        exports = Transfer(self._client, self._info, Spool(self._folder), window).run(list(wanted.values()))
        requests = self._client.requests - self._requests_reported
        self._requests_reported += requests
        return Batch(exports, deleted, requests)

    def _other_known_pages(self, seen: Collection[Page], *, user_talk: bool) -> tuple[list[Page], set[int]]:
        """The known pages that no listing has shown: those that still exist, and the ids of the rest."""
        ids = {key for key, known in self._known.items() if (known.namespace == USER_TALK) == user_talk}
        ids -= {page.id for page in seen}
        existing = lookup.with_ids(self._client, sorted(ids))
        return existing, ids - {page.id for page in existing}

    def _as_held(self, page: Page, history: Kind) -> Kind:
        """How to fetch a page outside the selection, without demoting one that was selected before."""
        if not page.is_article:
            return Kind.CURRENT
        known = self._known.get(page.id)
        return history if known and not known.neighbour else Kind.RECENT

    def _has_changed(self, page: Page) -> bool:
        return Wanted(page, Kind.STUBS, self._known.get(page.id)).held_up_to != page.latest

    def _has_moved(self, page: Page) -> bool:
        known = self._known[page.id]
        return (known.namespace, known.title) != (page.namespace, page.name)

    def _bots(self) -> set[str]:
        # A wiki without a bot group ignores the filter, and lists everyone.
        listing = {"list": "allusers", "augroup": "bot", "auprop": "groups", "aulimit": "max"}
        users = (user for query in self._client.query(listing) for user in query.get("allusers", []))
        return {user["name"] for user in users if "bot" in user["groups"]}
