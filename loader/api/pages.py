"""Finding out which pages exist and which revision each is at, many pages a request."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wikiquality.core.progress import progress
from wikiquality.loader.api.client import Client, Json, Parameters
from wikiquality.loader.site import ARTICLE

PAGES_PER_REQUEST = 50  # that we name
LISTED_PER_REQUEST = 500  # that the wiki names
_BATCHES_WORTH_A_MESSAGE = 100

Item = TypeVar("Item")


@dataclass(frozen=True)
class Page:
    id: int
    namespace: int
    name: str  # the title without its namespace
    latest: int  # revision id
    length: int
    is_redirect: bool
    is_new: bool  # never edited since it was created
    is_wikitext: bool

    @property
    def is_article(self) -> bool:
        return self.namespace == ARTICLE and self.is_wikitext and not self.is_redirect


def in_batches(items: Sequence[Item]) -> list[Sequence[Item]]:
    return [items[start : start + PAGES_PER_REQUEST] for start in range(0, len(items), PAGES_PER_REQUEST)]


def joined(values: Iterable[str | int]) -> str:
    return "|".join(map(str, values))


def pages_in(query: Json) -> Iterator[Page]:
    """The pages of a prop=info answer, less the missing, invalid and special ones."""
    for page in query.get("pages", []):
        if page.get("lastrevid"):
            yield Page(
                id=page["pageid"],
                namespace=page["ns"],
                name=page["title"] if page["ns"] == ARTICLE else page["title"].partition(":")[2],
                latest=page["lastrevid"],
                length=page["length"],
                is_redirect=page.get("redirect", False),
                is_new=page.get("new", False),
                is_wikitext=page["contentmodel"] == "wikitext",
            )


def all_pages(namespace: int) -> Parameters:
    return {"prop": "info", "generator": "allpages", "gapnamespace": namespace, "gaplimit": "max"}


def generated(client: Client, parameters: Parameters) -> list[Page]:
    """The pages that a query names or generates."""
    return [page for query in client.query({"prop": "info", **parameters}) for page in pages_in(query)]


def with_ids(client: Client, ids: Iterable[int]) -> list[Page]:
    return _look_up(client, "pageids", ids, {})


def with_titles(client: Client, titles: Iterable[str]) -> list[Page]:
    # A bar is in no title, and would cut one in two here.
    return _look_up(client, "titles", (title for title in titles if title and "|" not in title), {})


def redirects_to(client: Client, pages: Iterable[Page], namespace: int) -> list[Page]:
    generator: Parameters = {"generator": "redirects", "grdnamespace": namespace, "grdlimit": "max"}
    return _look_up(client, "pageids", (page.id for page in pages), generator)


def redirect_targets(client: Client, pages: Iterable[Page]) -> dict[str, str]:
    """Title to title, for every step from each of the pages that is a redirect."""
    targets: dict[str, str] = {}
    for batch in in_batches([page.id for page in pages if page.is_redirect]):
        for query in client.query({"pageids": joined(batch), "redirects": 1}):
            targets |= {step["from"]: step["to"] for step in query.get("redirects", [])}
    return targets


def with_titles_followed(client: Client, titles: Iterable[str]) -> tuple[list[Page], dict[str, str]]:
    """The pages with these titles and all that their redirects lead through and to, and those steps."""
    pages = with_titles(client, titles)
    steps = redirect_targets(client, pages)
    return list(dict.fromkeys(pages + with_titles(client, steps.values()))), steps


def _look_up(client: Client, key: str, values: Iterable[str | int], parameters: Parameters) -> list[Page]:
    batches = in_batches(list(dict.fromkeys(values)))
    if len(batches) > _BATCHES_WORTH_A_MESSAGE:
        client.announce(f"Looking up {sum(map(len, batches)):,} pages", len(batches))
    pages = []
    with progress("Listing pages", len(batches)) as advance:
        for found in client.each(
            lambda batch: generated(client, {key: joined(batch), **parameters}), batches
        ):
            pages += found
            advance(1)
    return pages
