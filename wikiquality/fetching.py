"""A whole fetch: articles first, then the talk pages of whoever turns out to have written them.

Both go into the graph as one load, so an interrupted fetch leaves the old state whole.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from wikiquality.analytics.authors import least_contribution, select
from wikiquality.core.progress import counted, log, some
from wikiquality.core.settings import AnalysisSettings, Measure, require_choice
from wikiquality.cypher.metadata import read_metadata
from wikiquality.loader.api import Fetcher, KnownPage, Selection
from wikiquality.loader.lists import read_titles
from wikiquality.loader.ratings.rules import load_rules
from wikiquality.loader.staging.database import open_staged
from wikiquality.loader.staging.given import Given
from wikiquality.loader.staging.stage import Load, preview_contributions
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
        settings = read_metadata(store.graph).settings if known else AnalysisSettings()

        with Fetcher(asked.wiki, workspace.fetched, contact=asked.contact, known=known) as fetcher:
            state.site = state.site.join(fetcher.site)
            selection = asked.selection
            if asked.titles_file:
                selection = replace(selection, titles=read_titles(asked.titles_file, fetcher.site))
            articles = fetcher.articles(
                selection,
                full_text=full_text,
                neighbours=asked.neighbours,
                window=settings.window,
                talk_subpages=(rules or state.rules).talk_subpages,
            )
            if articles.missing:
                log.warning(
                    f"{counted(len(articles.missing), 'title')} not found as an article: "
                    f"{some(articles.missing)}."
                )
            given = Given(
                bot_names=articles.bots, assessments=articles.assessments, deleted_pages=articles.deleted
            )
            load = Load(articles.exports, given, {"contribution": asked.contribution}, asked.scale)
            with open_staged(workspace.staged) as staged:
                authors = _main_authors(*preview_contributions(staged, load), settings)
            talk = fetcher.user_talk(sorted(authors))

        exports = [*articles.exports, *talk.exports]
        given = replace(given, deleted_pages=articles.deleted | talk.deleted)
        summary = store.load(replace(load, inputs=exports, given=given))
        for path in exports:
            path.unlink(missing_ok=True)
    log.info(f"Made {counted(articles.requests + talk.requests, 'request')}.")
    return summary


def _main_authors(
    measure: Measure, rows: list[tuple[int, str, bool, float]], settings: AnalysisSettings
) -> set[str]:
    articles: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for page_id, editor, bot, contribution in rows:
        if settings.with_bots or not bot:
            articles[page_id][editor] = contribution
    least = least_contribution(measure, settings)
    authors: set[str] = set()
    for everyone in articles.values():
        candidates = {editor: amount for editor, amount in everyone.items() if amount > least}
        authors.update(editor for editor, _ in select(candidates, sum(everyone.values()), settings))
    return authors
