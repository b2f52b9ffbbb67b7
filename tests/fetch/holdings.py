"""A plain reader of exports that shares no code with the product, and merges pages as a workspace does."""

import gzip
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from wikiquality.loader.api import Fetcher, KnownPage

_FIELDS = ("parentid", "timestamp", "username", "ip", "comment", "model", "sha1")


def parse(path):
    content = Path(path).read_bytes()
    return etree.fromstring(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)


def read_revision(element):
    text = element.find("{*}text")
    hidden = {etree.QName(child).localname for child in element if child.get("deleted")}
    stub = "text" in hidden or text.get("id") or (not text.text and text.get("bytes") != "0")
    return {name: element.findtext(f".//{{*}}{name}") for name in _FIELDS} | {
        "user_id": element.findtext("{*}contributor/{*}id"),
        "minor": element.find("{*}minor") is not None,
        "hidden": hidden,
        "bytes": int(text.get("bytes")),
        "text": None if stub else text.text or "",
    }


@dataclass
class HeldPage:
    namespace: int = 0
    title: str = ""
    redirect: str | None = None
    neighbour: bool = True
    revisions: dict = field(default_factory=dict)

    @property
    def ids(self):
        return sorted(self.revisions, key=lambda key: (self.revisions[key]["timestamp"], key))

    @property
    def history(self):
        return [self.revisions[key] for key in self.ids]

    @property
    def known(self):
        return KnownPage(
            self.namespace,
            self.title.partition(":")[2] if self.namespace else self.title,
            self.ids[-1],
            whole_history=all(int(r["parentid"] or self.ids[0]) in self.revisions for r in self.history),
            all_text=all(r["text"] is not None or r["hidden"] for r in self.history),
            neighbour=self.neighbour,
            current_text=self.history[-1]["text"] is not None,
        )


class Holdings:
    def __init__(self, spool=None):
        self.spool = spool
        self.by_id = {}

    @property
    def pages(self):
        return {page.title: page for page in self.by_id.values()}

    def load(self, *paths):
        for element in (page for path in paths for page in parse(path).iterfind("{*}page")):
            page = self.by_id.setdefault(int(element.findtext("{*}id")), HeldPage())
            for entry in element.iterfind("{*}revision"):
                key, revision = int(entry.findtext("{*}id")), read_revision(entry)
                if key not in page.revisions or revision["text"] is not None:
                    page.revisions[key] = revision
            page.neighbour &= element.find("{*}neighbour") is not None
            if key == page.ids[-1]:
                redirect = element.find("{*}redirect")
                page.namespace, page.title = int(element.findtext("{*}ns")), element.findtext("{*}title")
                page.redirect = None if redirect is None else redirect.get("title")
        return self

    def fetch(self, wiki, selection, **options):
        return self._take(wiki, lambda fetcher: fetcher.articles(selection, **options))

    def fetch_talk(self, wiki, names):
        return self._take(wiki, lambda fetcher: fetcher.user_talk(names))

    def _take(self, wiki, action):
        known = {key: page.known for key, page in self.by_id.items()}
        with Fetcher(wiki.api_url, self.spool, known=known) as fetcher:
            batch = action(fetcher)
        self.load(*batch.exports)
        for path in batch.exports:
            path.unlink()
        for key in batch.deleted:
            del self.by_id[key]
        return batch
