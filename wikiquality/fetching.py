"""A whole fetch: articles first, then the talk pages of whoever turns out to have written them."""

from dataclasses import dataclass, replace
from pathlib import Path

from wikiquality.analytics.authors import find_main_authors
from wikiquality.core.progress import counted, log, some
from wikiquality.core.settings import AnalysisSettings, Measure, require_choice
from wikiquality.cypher.metadata import read_metadata
from wikiquality.loader.api import Batch, Fetcher, KnownPage, Selection
from wikiquality.loader.lists import read_titles
from wikiquality.loader.ratings.rules import load_rules
from wikiquality.loader.staging.database import open_staged
from wikiquality.loader.staging.given import Given
from wikiquality.loader.staging.stage import Load
from wikiquality.loader.staging.summary import LoadSummary
from wikiquality.store import Store

_KNOWN_PAGES = """
    SELECT page_id, namespace, title, latest_id, whole, with_text = visible, neighbour, latest_text
    FROM pages WHERE page_id > 0"""


@dataclass(frozen=True)
class Fetch:
    wiki: str
    selection: Selection
    titles_file: Path | None = None
    contact: str | None = None
    neighbours: bool = False
    contribution: Measure | None = None
    scale: str | Path | None = None


def fetch(store: Store, asked: Fetch) -> LoadSummary:
    require_choice("contribution", asked.contribution or "size", Measure)
    rules = load_rules(asked.scale) if asked.scale else None
    store.check_server(replacing=False)
    workspace = store.workspace
    workspace.create()
    with workspace.exclusive():
        with open_staged(workspace.staged) as staged:
            state = staged.state
            known = {page_id: KnownPage(*page) for page_id, *page in staged.rows(_KNOWN_PAGES)}
        # The first fetch takes the cheap route. Later ones keep to the workspace's measure.
        full_text = (asked.contribution or (known and state.settings.contribution)) == "text"
        window = read_metadata(store.graph).settings.window if known else AnalysisSettings().window

        with Fetcher(asked.wiki, workspace.fetched, contact=asked.contact, known=known) as fetcher:
            state.site = state.site.join(fetcher.site)
            selection = asked.selection
            if asked.titles_file:
                selection = replace(selection, titles=read_titles(asked.titles_file, fetcher.site))
            articles = fetcher.articles(
                selection,
                full_text=full_text,
                neighbours=asked.neighbours,
                window=window,
                talk_subpages=(rules or state.rules).talk_subpages,
            )
            if articles.missing:
                log.warning(
                    f"{counted(len(articles.missing), 'title')} not found as an article: "
                    f"{some(articles.missing)}."
                )
            first = _load(
                store, articles, Load(settings={"contribution": asked.contribution}, scale=asked.scale)
            )
            with store.current() as metadata:
                authors = find_main_authors(store.graph, metadata.contribution, metadata.settings)
            talk = fetcher.user_talk(sorted(set(authors["editor"])))
        last = _load(store, talk, Load())
    log.info(f"Made {counted(articles.requests + talk.requests, 'request')}.")
    return replace(last, changed_pages=first.changed_pages + last.changed_pages)


def _load(store: Store, batch: Batch, load: Load) -> LoadSummary:
    given = Given(bot_names=batch.bots, assessments=batch.assessments, deleted_pages=batch.deleted)
    summary = store.load(replace(load, inputs=batch.exports, given=given))
    for path in batch.exports:
        path.unlink()
    return summary
