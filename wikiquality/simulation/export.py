"""Writing made-up pages as a MediaWiki export."""

from collections.abc import Iterable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from wikiquality.core.simulated import SIMULATED_DBNAME

_HEAD = f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo><sitename>Simulated wiki</sitename><dbname>{SIMULATED_DBNAME}</dbname></siteinfo>
"""


class Edit(NamedTuple):
    editor: str
    time: datetime
    text: str | int  # or only its size, as in a stub dump


class SimulatedPage(NamedTuple):
    namespace: int
    title: str
    edits: Iterable[Edit]


def write_export(path: Path, pages: Iterable[SimulatedPage]) -> Path:
    revision_ids = count(1)
    with path.open("w", encoding="utf-8") as file:
        file.write(_HEAD)
        for page_id, page in enumerate(pages, start=1):
            file.write(
                f"<page><title>{escape(page.title)}</title><ns>{page.namespace}</ns><id>{page_id}</id>\n"
            )
            file.writelines(_revision(next(revision_ids), edit) for edit in page.edits)
            file.write("</page>\n")
        file.write("</mediawiki>\n")
    return path


def _revision(number: int, edit: Edit) -> str:
    text = (
        f"<text>{escape(edit.text)}</text>"
        if isinstance(edit.text, str)
        else f'<text id="{number}" bytes="{edit.text}"/>'
    )
    return (
        f"<revision><id>{number}</id><timestamp>{edit.time.isoformat()[:19]}Z</timestamp>"
        f"<contributor><username>{escape(edit.editor)}</username></contributor>{text}</revision>\n"
    )
