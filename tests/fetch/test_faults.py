"""Busy servers, broken connections and interrupted fetches."""

import random
import signal
import subprocess
import sys
import threading

import pytest
from fetch.standin import Reply

from wikiquality.core.errors import FetchError
from wikiquality.loader.api import Fetcher, Selection, etiquette

LONG = Selection(titles=["Long"])
MAXLAG = {"error": {"code": "maxlag", "info": "Waiting for db1: 7 seconds lagged."}}
FETCH_EVERYTHING = """
import sys, signal
from pathlib import Path
from wikiquality.loader.api import Fetcher, Selection
signal.signal(signal.SIGINT, signal.default_int_handler)
with Fetcher(sys.argv[1], Path(sys.argv[2])) as fetcher:
    fetcher.articles(Selection(everything=True), full_text=True)
"""


def start_fetch(proxy, spool):
    command = [sys.executable, "-c", FETCH_EVERYTHING, proxy.api_url, spool]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("fault", "pause"),
    [
        (Reply(MAXLAG, headers={"Retry-After": "5"}), 5),
        (Reply(b"You are making too many requests.", 429, {"Retry-After": "30"}), 30),
        (Reply(b"<html>Upstream is down</html>", 503, {"Retry-After": "2"}), 2),
        (Reply(b"Bad gateway", 502), 0),
        (Reply({"query": {"pages": []}}, cut_after=5), 0),
    ],
    ids=["maxlag", "429", "503", "502", "cut"],
)
def test_passing_faults_are_waited_out(proxy, held, truth, monkeypatch, fault, pause):
    pauses = []
    monkeypatch.setattr(etiquette.Pacer, "pause", lambda _pacer, seconds: pauses.append(seconds))
    proxy.intercept = lambda request: fault if len(proxy.requests) % 2 else None
    held.fetch(proxy, LONG, full_text=True)
    assert held.pages["Long"] == truth["Long"]
    assert pauses == [pause] * (len(proxy.requests) // 2)
    assert {request.parameters["maxlag"] for request in proxy.requests} == {"5"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (Reply(b"Busy", 503), r"keeps failing \(HTTP 503\).*resume"),
        (Reply(MAXLAG), r"keeps failing \(maxlag\)"),
        (Reply(b"Busy", 429, {"Retry-After": "7200"}), "pause of 120 minutes"),
        (Reply(b"<html>Are you human?</html>", 403), r"not answer as a MediaWiki API \(HTTP 403\)"),
        (Reply({"error": {"code": "accessdenied", "info": "Not for you."}}), "refused: Not for you."),
        (Reply({"continue": {"rvcontinue": "1|1"}, "query": {"pages": []}}), "keeps sending the same"),
    ],
)
def test_lasting_faults_give_one_message(proxy, held, fault, message):
    proxy.intercept = lambda request: fault if "rvlimit" in request.parameters else None
    with pytest.raises(FetchError, match=message):
        held.fetch(proxy, LONG)


def test_an_unwritable_spool(wiki, held):
    held.spool.write_text("a file where the folder should be")
    with pytest.raises(FetchError, match="Cannot write to"):
        held.fetch(wiki, LONG)


def test_three_requests_at_once_and_no_more(proxy, held):
    under_way, counts, three = [], [], threading.Event()

    def count(request):
        under_way.append(request)
        counts.append(len(under_way))
        if len(under_way) == 3:
            three.set()
        if "rvlimit" in request.parameters:
            three.wait(30)
        answer = proxy.forward(request)
        under_way.pop()
        return Reply(answer)

    proxy.intercept = count
    held.fetch(proxy, Selection(everything=True))
    assert max(counts) == 3


def test_resuming_within_one_history(proxy, held, truth):
    proxy.intercept = lambda request: Reply(status=503) if len(proxy.history_requests()) > 2 else None
    with pytest.raises(FetchError):
        held.fetch(proxy, LONG, full_text=True)
    proxy.intercept = lambda request: None
    proxy.requests.clear()
    held.fetch(proxy, LONG, full_text=True)
    assert held.pages["Long"] == truth["Long"]
    (resumed,) = [request.parameters for request in proxy.requests if "rvprop" in request.parameters]
    assert resumed["rvstartid"] == str(truth["Long"].ids[99])


def test_files_left_after_loading_are_cleared(wiki, held):
    with Fetcher(wiki.url, held.spool) as fetcher:
        exports = fetcher.articles(LONG, full_text=True).exports
    held.load(*exports)
    exports[0].unlink()
    exports[1].with_suffix(".part").write_bytes(b"half a file")
    assert held.fetch(wiki, LONG, full_text=True).exports == []
    assert list(held.spool.glob("*/*")) == []


def test_a_gap_in_the_spool_is_fetched_again(wiki, held, truth):
    with Fetcher(wiki.url, held.spool) as fetcher:
        fetcher.articles(LONG, full_text=True).exports[1].unlink()
    held.fetch(wiki, LONG, full_text=True)
    assert held.pages["Long"] == truth["Long"]


def test_kills_at_random_requests_lose_nothing(proxy, held, truth):
    chance = random.Random(1)
    for _ in range(4):
        proxy.requests.clear()
        fatal = chance.randint(9, 14)
        with start_fetch(proxy, held.spool) as process:
            proxy.intercept = lambda request, fatal=fatal, process=process: (
                process.kill() if len(proxy.requests) >= fatal else None
            )
            process.communicate()
    assert list(held.spool.glob("*/*.xml.gz"))
    held.fetch(proxy, Selection(everything=True), full_text=True)
    articles = {title: page for title, page in truth.items() if page.namespace == 0}
    assert {title: held.pages[title] for title in articles} == articles


@pytest.mark.parametrize(
    "answer", [None, Reply(b"Busy", 429, {"Retry-After": "600"})], ids=["silent", "busy"]
)
def test_ctrl_c_does_not_wait_for_the_server(proxy, tmp_path, answer):
    asked, finished = threading.Event(), threading.Event()

    def stall(request):
        if "rvlimit" not in request.parameters:
            return None
        asked.set()
        if not answer:
            finished.wait()
        return answer or Reply()

    proxy.intercept = stall
    process = start_fetch(proxy, tmp_path)
    try:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
    finally:
        finished.set()
        process.kill()
