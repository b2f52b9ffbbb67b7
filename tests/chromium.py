"""A real Chromium that may talk to this machine only."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Page, sync_playwright

DESKTOP = {"width": 1200, "height": 800}
PHONE = {"width": 360, "height": 740}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@dataclass
class Visit:
    """A page, and what it has done that a person looking at it would not see."""

    page: Page
    requests: list[str] = field(default_factory=list)  # all that its content policy let through
    errors: list[str] = field(default_factory=list)  # exceptions, and errors on the console

    @property
    def outside_requests(self):
        return [url for url in self.requests if not _is_local(url)]


@contextmanager
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser
        browser.close()


@contextmanager
def visiting(browser, url, viewport=DESKTOP, **options):
    """Open the address. A request for another machine is recorded, and stopped before it leaves."""
    with browser.new_context(viewport=viewport, **options) as context:
        visit = Visit(page := context.new_page())

        def record(route):
            visit.requests.append(route.request.url)
            return route.continue_() if _is_local(route.request.url) else route.abort()

        context.route("**/*", record)
        page.on("websocket", lambda socket: visit.requests.append(socket.url))
        page.on("pageerror", lambda error: visit.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and visit.errors.append(message.text))
        page.goto(url)
        yield visit


def _is_local(url):
    address = urlsplit(url)
    return address.scheme in ("file", "data", "blob") or address.hostname == "127.0.0.1"
