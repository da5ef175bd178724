"""The app on a socket, served by waitress."""

import errno
import logging
import os
import secrets
import socket
import threading
from contextlib import suppress
from urllib.parse import urlencode

import waitress

from clew.api.graph import Graph
from clew.errors import ClewError, InputError
from clew.lazy import import_late
from clew.webapp import create_app
from clew.webapp.queues import MAX_UNFINISHED, queue_names
from clew.webapp.security import is_loopback
from clew.webapp.site import Examples
from clew.webapp.uploads import MAX_UPLOAD_BYTES, clear_leftovers

MIN_TOKEN_LENGTH = 16
# Eight are left when every queue is full.
_THREADS = 8 + len(queue_names()) * MAX_UNFINISHED


class WebServer:
    """It listens from the moment it is made, and answers once `run` is called."""

    def __init__(
        self,
        graph: Graph,
        listener: socket.socket,
        *,
        read_only: bool = False,
        cypher: bool | None = None,
        examples: Examples | None = None,
    ) -> None:
        host, port = listener.getsockname()[:2]
        self._graph = graph
        self.token = _configured_token()
        generated = not (self.token or is_loopback(host))
        if generated:
            self.token = secrets.token_urlsafe(24)
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        self.entry_url = (
            f"{self.url}?{urlencode({'token': self.token})}" if self.token else self.url
        )
        self.shown_url = self.entry_url if generated else self.url
        """Safe for a log: it holds the token only if there is no other way to learn it."""
        clear_leftovers(graph)
        # A few waiting requests are normal, and no reason to write to the terminal.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        app = create_app(
            graph, read_only=read_only, token=self.token, cypher=cypher, examples=examples
        )
        self._server = waitress.create_server(
            app,
            sockets=[listener],
            threads=_THREADS,
            ident="clew",
            max_request_body_size=2**16 if read_only else MAX_UPLOAD_BYTES + 2**20,
        )

    def run(self) -> None:
        """Answer until Ctrl+C."""
        # numba is imported before any thread can want it, for the reason that `lazy.py` gives.
        import_late("clew.questions.chains")
        threading.Thread(target=_warm_up, args=(self._graph,), daemon=True).start()
        self._server.run()


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use. Choose another.") from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def _warm_up(graph: Graph) -> None:
    # Whatever fails here fails again for the visitor, who gets the message.
    with suppress(ClewError):
        graph.warm_up()


def _configured_token() -> str | None:
    token = os.environ.get("CLEW_TOKEN", "").strip()
    is_plain = token.isascii() and token.replace("-", "").replace("_", "").isalnum()
    if token and not (is_plain and len(token) >= MIN_TOKEN_LENGTH):
        raise InputError(f"CLEW_TOKEN needs {MIN_TOKEN_LENGTH} or more letters, digits, - or _.")
    return token or None
