"""The tasks that workers run. These import little, so that workers start quickly."""

from collections.abc import Sequence
from pathlib import Path

from wikiquality.core.settings import LongevitySettings
from wikiquality.loader.derived import Derived
from wikiquality.loader.exports.blocks import Block, Contents, split_file
from wikiquality.loader.exports.pages import read_pages
from wikiquality.loader.page import merge
from wikiquality.loader.ratings.rules import RatingRules
from wikiquality.loader.site import Site
from wikiquality.loader.staging.catalog import Entry, store
from wikiquality.loader.staging.packs import Location, read_page, write_pack


def read_block(block: Block, target: Path) -> list[Entry]:
    with write_pack(target) as pack:
        return [store(page, block.site, pack) for page in read_pages(block)]


def read_files(paths: Sequence[Path], target: Path) -> tuple[list[Entry], list[Contents]]:
    entries: list[Entry] = []
    with write_pack(target) as pack:

        def read(block: Block) -> None:
            entries.extend(store(page, block.site, pack) for page in read_pages(block))

        return entries, [split_file(path, read) for path in paths]


def merge_pages(pages: Sequence[Sequence[Location]], site: Site, target: Path) -> list[Entry]:
    """Store each page as one, given where its parts are."""
    with write_pack(target) as pack:
        return [
            store(merge([read_page(target.parent, part) for part in parts]), site, pack) for parts in pages
        ]


def derive_pages(
    packs: Path, locations: Sequence[Location], site: Site, settings: LongevitySettings, rules: RatingRules
) -> Derived:
    from wikiquality.loader.derive import derive  # numba is slow to import, and not always needed

    return derive((read_page(packs, location) for location in locations), site, settings, rules)
