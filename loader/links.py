"""The articles that a text links to."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from urllib.parse import unquote

from wikiquality.loader.site import ARTICLE, Site
from wikiquality.loader.wikitext import strip_ignored

# Only a link's start is matched, so links in an image's caption are found too.
_TARGET = re.compile(r"\[\[([^\[\]{}<>|\n]{1,512}+)(?=\||\]\])")
# Prefixes of other wikis are short and by custom in lower case: "de:", "wikt:", "zh-min-nan:".
_OTHER_WIKI = re.compile(r"[\s:]*[a-z]{1,10}(-[a-z]+)*:")


def link_reader(site: Site) -> Callable[[str], set[str]]:
    """A function from wikitext to the titles that it links to, in the article namespace."""

    @lru_cache(maxsize=2**16)
    def title_of(target: str) -> str:
        namespace, title = site.split(unescape(unquote(target)))
        elsewhere = ARTICLE not in site.case_sensitive and _OTHER_WIKI.match(target)
        return title if namespace == ARTICLE and not elsewhere else ""

    return lambda text: set(map(title_of, _TARGET.findall(strip_ignored(text)))) - {""}
