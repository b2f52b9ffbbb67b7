"""All that is worked out from single pages. It is pure, so any process or machine can run it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikiquality.core.settings import LongevitySettings
from wikiquality.loader.content.describe import FEATURE_NAMES, describe
from wikiquality.loader.history.longevity import people, score_edits
from wikiquality.loader.links import link_reader
from wikiquality.loader.page import UNKNOWN, Page
from wikiquality.loader.ratings.banners import read_rating
from wikiquality.loader.ratings.rules import RatingRules
from wikiquality.loader.signatures import find_signatures
from wikiquality.loader.site import TALK, USER_TALK, Site

Row = tuple[object, ...]


def derive(
    pages: Iterable[Page], site: Site, settings: LongevitySettings, rules: RatingRules
) -> dict[str, Any]:
    """Rows for each table of staging/derived.sql, and the names of the content features."""
    links_in = link_reader(site)
    edits, talk_edits = _Edits(), _Edits()
    rows: dict[str, list[Row]] = {
        "histories": [],
        "contents": [],
        "ratings": [],
        "links": [],
        "signature_links": [],
    }
    for page in pages:
        text = page.current_text() if page.wikitext and page.redirect is None else None
        if page.is_article:
            scores = score_edits(page, settings)
            persons = people(page.revisions)
            runs = np.cumsum(np.append(True, persons[1:] != persons[:-1]))
            registered = edits.add(page, run=runs, **scores._asdict())
            credited = np.isfinite(scores.size) & (page.revisions["editor"] != UNKNOWN)
            tallies = (runs[-1], scores.revert.sum(), credited.sum())
            rows["histories"].append((page.id, *_history(page, registered), *map(int, tallies)))
        if page.is_article and text is not None and not page.neighbour:
            content = describe(text, site, rules)
            rows["contents"].append((page.id, content.length, content.features, content.terms))
            rows["links"] += [(page.id, target) for target in links_in(text)]
        if (
            (page.is_article or page.namespace == TALK)
            and text
            and (rating := read_rating(text, page.namespace, site, rules))
        ):
            rows["ratings"].append((page.id, rating))
        if page.namespace == USER_TALK:
            talk_edits.add(page)
            rows["signature_links"] += [(page.id, *link) for link in find_signatures(text or "", site)]
    return {
        "edits": edits.table(),
        "talk_edits": talk_edits.table(),
        **rows,
        "feature_names": list(FEATURE_NAMES),
    }


def _history(page: Page, registered: NDArray[np.bool_]) -> Row:
    """An article's latest known size, its edits, its registered editors, and its edits by nobody known."""
    sizes = page.revisions["bytes"][page.revisions["bytes"] != UNKNOWN]
    editors = len(set(page.revisions["editor"][registered].tolist()))
    return (
        int(sizes[-1]) if len(sizes) else None,
        len(registered),
        editors,
        int(np.count_nonzero(~registered)),
    )


class _Edits:
    """Gathers the revisions of many pages into one table."""

    def __init__(self) -> None:
        self._names: list[str | None] = []
        self._columns: list[dict[str, Any]] = []

    def add(self, page: Page, **more: Any) -> NDArray[np.bool_]:
        """Returns, for each revision, whether its editor is registered. No other editor is named."""
        names, revisions = page.names, page.revisions
        places = revisions["editor"] % len(names)  # UNKNOWN becomes the last
        self._columns.append(
            {
                "page_id": np.full(len(revisions), page.id),
                "revision_id": revisions["id"],
                "timestamp": revisions["timestamp"],
                "editor": places + len(self._names),
                **more,
            }
        )
        self._names += names
        registered: NDArray[np.bool_] = np.array([name is not None for name in names])[places]
        return registered

    def table(self) -> pa.Table:
        if not self._columns:
            return pa.table({})
        columns = {name: np.concatenate([page[name] for page in self._columns]) for name in self._columns[0]}
        arrays = {
            name: pa.array(values, from_pandas=True) for name, values in columns.items()
        }  # NaN becomes null
        return pa.table(arrays | {"editor": pa.array(self._names, pa.string()).take(arrays["editor"])})
