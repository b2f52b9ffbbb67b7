"""Who is who: registered editors, anonymous ones, and bots."""

import re
from functools import lru_cache

from wikiquality.core.titles import capitalize, tidy

# Starts the key of an anonymous editor. No user name can hold it.
ANONYMOUS = "#"

# DuckDB runs these patterns, so they keep to RE2's syntax.
UNREGISTERED = (
    r"(?i)\d{1,3}(\.(\d{1,3}|xxx)){3}"  # IPv4, also with its end masked as in 2001
    r"|[0-9a-f]{1,4}(:[0-9a-f]{1,4}){7}|[0-9a-f:]*::[0-9a-f:]*"  # IPv6
    r"|~\d{4}-[\d-]+"  # a temporary account
)
# A bot's name matches the first and not the second.
BOT_NAME = (
    r"(Bot|BOT)($|[^\p{Ll}])"  # ClueBot NG, BotMultichill, AnomieBOT
    r"|^BOT\p{Ll}"  # BOTarate
    r"|bot($|[^\p{L}])"  # Yobot, Tawkerbot2, Citation bot 1
)
HUMAN_NAME = (
    r"(?i:(tal|ab|ca|cha|bar|tur|sa|ja|gri|ri|tha)bot\b|talbot)"  # surnames
    r"|(?i:.robot)"  # the word, as in "Sad robot"
    r"|BOT[A-Z]{2}"  # a word in capitals
)

_IMPORT_PREFIX = re.compile(r"^(?:[^<>\s]*>)+(?=.)")  # the wiki that an edit was imported from
_is_unregistered = re.compile(UNREGISTERED).fullmatch


@lru_cache(maxsize=2**17)
def editor_key(name: str) -> str:
    """A registered editor's normal name, or ANONYMOUS and what tells an unregistered one from others.

    >>> editor_key("en>larry_Sanger"), editor_key("10.0.0.xxx")
    ('Larry Sanger', '#10.0.0.xxx')
    """
    name = _IMPORT_PREFIX.sub("", name.strip())
    if _is_unregistered(name):
        return ANONYMOUS + name
    return capitalize(tidy(name))
