"""How to be a good guest: say who is asking, keep to the quota, and wait when told to."""

import threading
import time
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from string import punctuation
from urllib.parse import quote

import httpx

from wikiquality.core.errors import FetchError
from wikiquality.loader.api.address import is_loopback, is_wikimedia

REQUESTS_AT_ONCE = 3
ATTEMPTS = 8
BUSY_STATUSES = (429, 500, 502, 503, 504)
FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 15 * 60
_TIMEOUT = httpx.Timeout(120, connect=15)


def user_agent(contact: str | None) -> str:
    """Wikimedia keys its quota on the contact, so a built-in one would have all users share one quota."""
    details = f" ({quote(contact.strip(), safe=punctuation + ' ')})" if contact else ""
    return f"wikiquality/{version('wikiquality')}{details} httpx/{httpx.__version__}"


def open_http(url: httpx.URL, contact: str | None) -> httpx.Client:
    """A client for `url`. Proxy settings do not apply to this computer, whose traffic must stay on it."""
    headers = {"User-Agent": user_agent(contact)}
    return httpx.Client(headers=headers, timeout=_TIMEOUT, trust_env=not is_loopback(url))


def seconds_between_requests(url: httpx.URL, contact: str | None) -> float:
    """Wikimedia allows 200 requests a minute with a contact and 10 without. Others state no quota."""
    if not is_wikimedia(url):
        return 0
    return 60 / (200 if contact else 10)


def seconds_before_retry(attempt: int, retry_after: str | None = None) -> float:
    """What a Retry-After header asks for, as seconds or as a date, or else a wait that doubles."""
    if retry_after and retry_after.strip().isdecimal():
        seconds = float(retry_after)
    elif date := parsedate_tz(retry_after or ""):
        seconds = max(0, mktime_tz(date) - time.time())
    else:
        seconds = FIRST_BACKOFF_SECONDS * 2**attempt
    if seconds > _LONGEST_WAIT_SECONDS:
        raise FetchError(
            f"The server asks for a pause of {seconds / 60:.0f} minutes. Run this again after it."
        )
    return seconds


class Pacer:
    """Gives the threads that share it turns to start a request."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._next_turn = 0.0

    def take_turn(self, seconds_to_next: float) -> None:
        while not self._stopped.is_set():
            with self._lock:
                now = time.monotonic()
                if (remaining := self._next_turn - now) <= 0:
                    self._next_turn = now + seconds_to_next
                    return
            self._stopped.wait(remaining)
        raise FetchError("The fetch was stopped.")

    def pause(self, seconds: float) -> None:
        """Hold back every thread: a server that is too busy for one is too busy for all."""
        with self._lock:
            self._next_turn = max(self._next_turn, time.monotonic() + seconds)

    def stop(self) -> None:
        self._stopped.set()
