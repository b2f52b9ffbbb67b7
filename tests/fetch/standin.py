"""A loopback server for what the real test wiki cannot do: faults, redirects and PageAssessments."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx


@dataclass
class Request:
    method: str
    path: str
    parameters: dict
    headers: Message


@dataclass
class Reply:
    body: bytes | dict = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None  # bytes of the body to send before hanging up


class StandIn(ThreadingHTTPServer):
    """Answers with `intercept(request)`, or where that gives None, with what the real wiki says."""

    def __init__(self, wiki=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.api_url = f"{self.url}/api.php"
        self.requests = []
        self.intercept = lambda request: None
        self._wiki = wiki
        self._http = httpx.Client(trust_env=False, verify=False)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()
        self._http.close()

    def forward(self, request):
        return self._http.post(self._wiki.api_url, data=request.parameters).json()

    def history_requests(self):
        return [request.parameters for request in self.requests if "rvlimit" in request.parameters]


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        url = urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(self.command, url.path, dict(parse_qsl(url.query + "&" + form)), self.headers)
        self.server.requests.append(request)
        reply = self.server.intercept(request) or Reply(self.server.forward(request))
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body[: reply.cut_after])

    do_GET = do_POST = respond  # noqa: N815

    def log_message(self, *_arguments):
        pass
