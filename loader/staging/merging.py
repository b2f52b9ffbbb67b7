"""The second stage of a load: new parts join the stored pages, and `touched` lists those that changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from wikiquality.loader.staging.batches import batches
from wikiquality.loader.staging.database import Staged
from wikiquality.loader.staging.packs import Location, read_frame, write_pack
from wikiquality.loader.staging.tasks import merge_pages
from wikiquality.loader.workers import Workers

_SPREAD_PAGES = """
    SELECT page_id, sum(length) AS length,
        list({pack: pack, start: start, length: length} ORDER BY new, pack, start) AS item
    FROM (
        SELECT *, true AS new FROM parts UNION ALL SELECT *, false FROM pages SEMI JOIN parts USING (page_id)
    )
    GROUP BY page_id HAVING count(*) > 1"""


def merge_parts(
    staged: Staged, workers: Workers, new_pack: Callable[[], Path], deleted: Iterable[int]
) -> None:
    staged.rows("DELETE FROM parts WHERE (page_id, digest) IN (SELECT (page_id, digest) FROM pages)")
    staged.rows("CREATE OR REPLACE TEMP TABLE merged AS FROM pages LIMIT 0")
    for batch in batches(staged, "Merging", _SPREAD_PAGES):
        pages = [[Location(**part) for part in parts] for parts in batch]
        workers.submit(
            partial(merge_pages, pages, staged.state.site, new_pack()), partial(staged.insert, "merged")
        )
    workers.finish()
    staged.script("merge", deleted=list(deleted))


def tidy_packs(staged: Staged, new_pack: Callable[[], Path]) -> None:
    """Delete packs that no page uses, after moving the pages out of those that are mostly unused."""
    with staged.transaction():
        used = staged.rows("SELECT pack, sum(length) FROM pages GROUP BY pack")
        sizes = defaultdict(int, {path.name: path.stat().st_size for path in staged.packs.iterdir()})
        for pack in [pack for pack, length in used if 2 * length < sizes[pack]]:
            staged.rows(
                "CREATE OR REPLACE TEMP TABLE moved AS SELECT page_id, pack, start, length FROM pages LIMIT 0"
            )
            pages = staged.rows("SELECT page_id, pack, start, length FROM pages WHERE pack = ?", pack)
            with write_pack(new_pack()) as target:
                moved = [
                    (page, *target.add_frame(read_frame(staged.packs, Location(*old))))
                    for page, *old in pages
                ]
            staged.insert("moved", moved)
            staged.rows(
                "UPDATE pages SET pack = moved.pack, start = moved.start FROM moved "
                "WHERE pages.page_id = moved.page_id"
            )
    kept = {pack for (pack,) in staged.rows("SELECT DISTINCT pack FROM pages")}
    for path in staged.packs.iterdir():
        if path.name not in kept:
            path.unlink()
