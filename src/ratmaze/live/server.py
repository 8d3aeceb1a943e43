"""Serves a classroom to this computer alone, and only to a page that knows its address.

Any site that is open in the browser can send requests to 127.0.0.1, and can point a name of its own there. So the
address holds a token that cannot be guessed, and the Host header must be ours. No request is ever taken as a path.
"""

import json
import secrets
import select
import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from ratmaze.errors import MazeError
from ratmaze.live.classroom import Classroom

LARGEST_BODY = 2**20  # bytes; the record of the largest maze, with a mask for each of eight moves, takes 600,000
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    """Listens on a free port of 127.0.0.1. The page is at `address`."""

    daemon_threads = True  # Ctrl-C does not wait for a count
    request_queue_size = 64

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.classroom = classroom
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.root = f"/{secrets.token_urlsafe(16)}/"
        self.address = f"http://{self.host}{self.root}"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30  # seconds that a silent connection may keep its thread
    disable_nagle_algorithm = True  # or a reply's body could wait 40 ms for its headers to be acknowledged

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page drops a question when the maze changes again
            super().handle()

    def do_GET(self) -> None:
        if (name := self._name({"", "alive"})) is not None:
            self._send(HTTPStatus.OK, "text/html", b"" if name else self.server.classroom.page)

    def do_POST(self) -> None:
        questions = self.server.classroom.questions
        if (name := self._name({*questions})) is None or (request := self._request()) is None:
            return
        try:
            self._reply(HTTPStatus.OK, questions[name](request, self._check_awaited))
        except MazeError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, error.cause)

    def _name(self, known: set[str]) -> str | None:
        """What follows the token in the address. None if the request has been refused."""
        host, root = self.server.host, self.server.root
        token, name = self.path[: len(root)], self.path[len(root) :].partition("?")[0]
        if self.headers.get_all("Host") != [host] or not secrets.compare_digest(token.encode(), root.encode()):
            self._refuse(HTTPStatus.FORBIDDEN, "open the whole address that ratmaze printed")
        elif name not in known:
            self._refuse(HTTPStatus.NOT_FOUND, "there is no such question")
        else:
            return name
        return None

    def _request(self) -> dict[str, Any] | None:
        """The JSON object in the body. None if the request has been refused."""
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal():
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "a request must state its length")
            return None
        if float(length) > LARGEST_BODY:  # `int` refuses a very long number
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"a request may have up to {LARGEST_BODY:,} bytes")
            return None
        with suppress(ValueError, RecursionError):
            if isinstance(request := json.loads(self.rfile.read(int(length))), dict):
                return request
        self._refuse(HTTPStatus.BAD_REQUEST, "a request must be a JSON object")
        return None

    def _check_awaited(self) -> None:
        """Stop work whose answer nobody will read: a connection that is closed can be read, and gives no bytes."""
        if select.select([self.connection], [], [], 0)[0] and not self.connection.recv(1, socket.MSG_PEEK):
            raise ConnectionAbortedError

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._reply(status, {"error": reason})

    def _reply(self, status: HTTPStatus, fields: dict[str, Any]) -> None:
        self._send(status, "application/json", json.dumps(fields).encode())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": len(body), **_HEADERS}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each edit would bury the address."""
