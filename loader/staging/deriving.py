"""The third stage of a load: the derived tables catch up with the pages."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from wikiquality.core.digest import digest
from wikiquality.core.settings import LongevitySettings
from wikiquality.core.versions import DERIVED_VERSION
from wikiquality.loader.ratings.rules import RatingRules
from wikiquality.loader.site import ARTICLE, TALK, USER_TALK, Site
from wikiquality.loader.staging.batches import batches
from wikiquality.loader.staging.database import Staged
from wikiquality.loader.staging.packs import Location, read_page
from wikiquality.loader.workers import Workers

_TABLES = ("edits", "talk_edits", "histories", "contents", "ratings", "links", "signature_links")
_WANTED_PAGES = f"""
    SELECT page_id, length, {{pack: pack, start: start, length: length}} AS item
    FROM pages SEMI JOIN touched USING (page_id)
    WHERE namespace = {USER_TALK} OR namespace IN ({ARTICLE}, {TALK}) AND redirect IS NULL"""


def derive_touched(staged: Staged, workers: Workers) -> None:
    """Work out the touched pages again, or all pages if a setting or this program has changed."""
    state, rules = staged.state, staged.state.rules
    derived = digest(
        DERIVED_VERSION,
        state.settings,
        rules.source,
        sorted(state.site.prefixes.items()),
        state.site.case_sensitive,
    )
    if derived != state.derived:
        state.derived = derived
        staged.script("derived")
        staged.rows("INSERT INTO touched SELECT page_id FROM pages ANTI JOIN touched USING (page_id)")
    else:
        for table in _TABLES:
            staged.rows(f"DELETE FROM {table} WHERE page_id IN (FROM touched)")

    def take(tables: dict[str, Any]) -> None:
        state.feature_names = tables["feature_names"]
        for table in _TABLES:
            staged.insert(table, tables[table])

    for batch in batches(staged, "Scoring", _WANTED_PAGES):
        locations = [Location(**item) for item in batch]
        workers.submit(partial(_derive, staged.packs, locations, state.site, state.settings, rules), take)
    workers.finish()


def _derive(
    packs: Path, locations: Sequence[Location], site: Site, settings: LongevitySettings, rules: RatingRules
) -> dict[str, Any]:
    from wikiquality.loader.derive import derive  # numba is slow to import, and only workers need it

    return derive((read_page(packs, location) for location in locations), site, settings, rules)
