"""Requests to one api.php, paced and retried."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil
from multiprocessing.pool import ThreadPool
from typing import Any, TypeVar

import httpx

from wikiquality.core.errors import FetchError
from wikiquality.core.progress import counted, log
from wikiquality.loader.api import etiquette

Json = dict[str, Any]
Parameters = Mapping[str, str | int]
Task = TypeVar("Task")
Result = TypeVar("Result")

# With maxlag, a wiki whose databases are behind turns us away before it turns away its editors.
COMMON_PARAMETERS: Parameters = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
_PASSING_ERRORS = ("maxlag", "ratelimited", "internal_api_error_DB")
_LONGEST_GET = 2000
_SECONDS_WORTH_A_MESSAGE = 10


class ApiError(FetchError):
    """The API understood a request and refused it."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotAnApiError(FetchError):
    """The answer did not come from an Action API."""


class StuckError(FetchError):
    """The wiki repeats a continuation token, as it does before a result too large to send."""

    def __init__(self, token: Parameters) -> None:
        super().__init__("The wiki keeps sending the same part of a list, so the rest cannot be fetched.")
        self.token = token


class Client:
    """Safe to share between threads. Any failure is a FetchError."""

    def __init__(self, url: httpx.URL, contact: str | None) -> None:
        self.url = url
        self.contact = contact
        self.http = etiquette.open_http(url, contact)
        self.requests = 0
        self._seconds_waited = 0.0
        self._lock = threading.Lock()
        self._pacer = etiquette.Pacer()

    def close(self) -> None:
        self._pacer.stop()
        self.http.close()

    def announce(self, work: str, requests: int) -> None:
        """Say what some work is likely to cost, judging by the quota and the answers so far."""
        answering = self._seconds_waited / max(self.requests, 1) / etiquette.REQUESTS_AT_ONCE
        seconds = requests * max(answering, etiquette.seconds_between_requests(self.url, self.contact))
        log.info("%s will take about %s and %s.", work, counted(requests, "request"), duration(seconds))

    def call(self, parameters: Parameters, *, post: bool = False) -> Json:
        """One answer. Redirects are not followed, so no parameter reaches another address."""
        request = self.http.build_request("GET", self.url, params={**COMMON_PARAMETERS, **parameters})
        if post or len(str(request.url)) > _LONGEST_GET:
            request = self.http.build_request("POST", self.url, data={**COMMON_PARAMETERS, **parameters})
        return read_answer(self.send(request))

    def query(self, parameters: Parameters, token: Parameters | None = None) -> Iterator[Json]:
        """The `query` part of each answer. A short answer is not the end: only a missing token is."""
        while True:
            answer = self.call({**parameters, **(token or {})})
            yield answer.get("query") or {}
            if "continue" not in answer:
                return
            if answer["continue"] == token:
                raise StuckError(answer["continue"])
            token = answer["continue"]

    def each(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """Do a few tasks at once, and yield their results in order."""
        # Unlike an executor's, this pool's threads are daemons: Ctrl-C need not wait for a slow answer.
        with ThreadPool(etiquette.REQUESTS_AT_ONCE) as pool:
            yield from pool.imap(work, tasks)

    def send(self, request: httpx.Request, *, first_contact: bool = False) -> httpx.Response:
        """The first response that is not a passing failure.

        At first contact redirects are followed, and a host that is not there fails at once.
        """
        for attempt in range(etiquette.ATTEMPTS):
            self._pacer.take_turn(etiquette.seconds_between_requests(request.url, self.contact))
            retry_after = None
            try:
                response = self.http.send(request, follow_redirects=first_contact)
            except httpx.RequestError as error:
                trouble = str(error) or type(error).__name__
                if first_contact and isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    raise FetchError(
                        f"Cannot reach {request.url.host}: {trouble}. Check the address."
                    ) from None
            else:
                with self._lock:
                    self.requests += 1
                    self._seconds_waited += response.elapsed.total_seconds()
                if not (trouble := _passing_trouble(response)):
                    return response
                retry_after = response.headers.get("Retry-After")
            seconds = etiquette.seconds_before_retry(attempt, retry_after)
            if seconds >= _SECONDS_WORTH_A_MESSAGE:
                log.info("%s is busy (%s). Waiting %.0f seconds.", request.url.host, trouble, seconds)
            self._pacer.pause(seconds)
        raise FetchError(f"{request.url.host} keeps failing ({trouble}). Run this again later to resume.")


def read_answer(response: httpx.Response) -> Json:
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if isinstance(answer, dict):
        if isinstance(error := answer.get("error"), dict) and "code" in error:
            raise ApiError(error["code"], f"{response.url.host} refused: {error.get('info', error['code'])}")
        if response.is_success:
            return answer
    address = response.url.copy_with(query=None)
    raise NotAnApiError(f"{address} did not answer as a MediaWiki API (HTTP {response.status_code}).")


def _passing_trouble(response: httpx.Response) -> str:
    if response.status_code in etiquette.BUSY_STATUSES:
        return f"HTTP {response.status_code}"
    # Errors come with HTTP 200. Looking at the start spares parsing every large answer twice.
    if b'"error"' in response.content[:20] or "MediaWiki-API-Error" in response.headers:
        try:
            read_answer(response)
        except ApiError as error:
            return error.code if error.code.startswith(_PASSING_ERRORS) else ""
    return ""


def duration(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(ceil(seconds), "second")
