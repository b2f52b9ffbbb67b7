"""Rules that depend on a host's name or on the clock. No request is sent here."""

import re
from types import SimpleNamespace

import pytest
from httpx import URL

from wikiquality.core.errors import FetchError, InputError
from wikiquality.loader.api import etiquette
from wikiquality.loader.api.address import api_candidates, parse_address, why_password_is_unsafe
from wikiquality.loader.api.client import duration
from wikiquality.loader.api.siteinfo import SiteInfo


@pytest.mark.parametrize(
    ("address", "first_candidates"),
    [
        ("en.wikipedia.org", ["https://en.wikipedia.org/w/api.php"]),
        ("http://FR.m.wikipedia.org/wiki/Lune#Nom", ["https://fr.wikipedia.org/w/api.php"]),
        ("https://example.org/mw/api.php?action=help", ["https://example.org/mw/api.php"]),
        ("example.org/wiki/index.php/AC/DC", ["https://example.org/wiki/api.php"]),
        ("example.org/de/wiki/Mond", ["https://example.org/de/w/api.php", "https://example.org/de/api.php"]),
        ("localhost:8080", ["http://localhost:8080/w/api.php", "http://localhost:8080/api.php"]),
        ("example.org/Why%3F", ["https://example.org/w/api.php", "https://example.org/api.php"]),
    ],
)
def test_where_the_api_is_looked_for(address, first_candidates):
    assert list(map(str, api_candidates(parse_address(address))))[:2] == first_candidates


@pytest.mark.parametrize(
    "address", ["", "my wiki", "ftp://example.org", "example.org:port", "me:secret@example.org"]
)
def test_unusable_addresses(address):
    with pytest.raises(InputError, match="address") as caught:
        parse_address(address)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("host", "contact", "seconds"),
    [
        ("en.wikipedia.org", None, 6),
        ("en.wikipedia.org", "me@example.org", 0.3),
        ("commons.wikimedia.org", None, 6),
        ("www.mediawiki.org", None, 6),
        ("notwikipedia.org", None, 0),
        ("en.wikipedia.org.example.org", None, 0),
    ],
)
def test_wikimedias_quota(host, contact, seconds):
    assert etiquette.seconds_between_requests(parse_address(host), contact) == seconds


def test_no_contact_is_built_in():
    assert re.fullmatch(r"wikiquality/[\w.]+ httpx/[\w.]+", etiquette.user_agent(None))
    assert "(User:Zo%C3%AB%0A; zoe@example.org)" in etiquette.user_agent("User:Zoë\n; zoe@example.org")


@pytest.mark.parametrize(
    ("given", "api", "reason"),
    [
        ("example.org", "https://example.org/api.php", None),
        ("http://example.org", "https://example.org/api.php", None),
        ("[::1]:8080", "http://[::1]:8080/api.php", None),
        ("example.org", "http://example.org/api.php", "not encrypted"),
        ("example.org", "https://example.com/api.php", "another host"),
    ],
)
def test_where_a_password_may_go(given, api, reason):
    danger = why_password_is_unsafe(parse_address(given), URL(api))
    assert reason in danger if reason else danger is None


def test_retry_after_may_be_a_date(monkeypatch):
    monkeypatch.setattr(etiquette, "time", SimpleNamespace(time=lambda: 60))
    monkeypatch.setattr(etiquette, "FIRST_BACKOFF_SECONDS", 1)
    assert etiquette.seconds_before_retry(0, "Thu, 01 Jan 1970 00:02:00 GMT") == 60
    assert [etiquette.seconds_before_retry(attempt, "soon") for attempt in range(3)] == [1, 2, 4]


def test_the_pacer_spaces_turns_and_pauses(monkeypatch):
    waits = []
    pacer = etiquette.Pacer()
    monkeypatch.setattr(etiquette, "time", SimpleNamespace(monotonic=lambda: sum(waits)))
    monkeypatch.setattr(pacer._stopped, "wait", waits.append)
    pacer.take_turn(6)
    pacer.take_turn(6)
    pacer.pause(30)
    pacer.take_turn(6)
    assert waits == [6, 30]
    pacer.stop()
    with pytest.raises(FetchError, match="stopped"):
        pacer.take_turn(6)


@pytest.mark.parametrize(
    ("wiki_id", "dbname"),
    [("enwiki", "enwiki"), ("my-wiki", "my-wiki"), ("my-wiki-mw_", "my-wiki"), ("a-b-", "a")],
)
def test_the_database_name_is_the_one_in_exports(wiki_id, dbname):
    general = dict.fromkeys(["generator", "case", "sitename", "base", "lang"], "") | {"wikiid": wiki_id}
    assert SiteInfo({"general": general, "namespaces": {}}).site.dbname == dbname


def test_durations():
    assert [duration(seconds) for seconds in (0.2, 600, 10_000)] == ["1 second", "10 minutes", "3 hours"]
