"""Listening on a port until told to stop."""

import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import waitress
from flask import Flask

from semdb.errors import SemdbError
from semdb.messages import Wording, option
from semdb.web.app import create_app
from semdb.web.lanes import MAX_WAITING, Lanes

# However many slow questions wait, these threads are left for quick ones.
_QUICK_THREADS = 8
_REQUEST_BYTES = 32 * 1024


def serve(
    path: Path,
    host: str,
    port: int,
    *,
    model: str | None,
    shell: Wording,
    host_names: Sequence[str],
    on_ready: Callable[[str], None],
) -> None:
    """`on_ready` is given the URL. Port 0 is any free one."""
    with closing(Lanes(path, model)) as lanes, _listening(host, port) as listener:
        app = create_app(lanes, shell, [host, socket.gethostname(), *host_names])
        _warm_up(app, lanes)
        server = waitress.create_server(
            app,
            sockets=[listener],
            threads=MAX_WAITING + _QUICK_THREADS,
            connection_limit=300,
            max_request_header_size=_REQUEST_BYTES,
            max_request_body_size=_REQUEST_BYTES,
            channel_request_lookahead=1,  # so that it notices a client that has left
            ident="semdb",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)

        def stop(*_: object) -> None:
            lanes.stop_workers()  # first, since waitress waits for the questions in hand
            sys.exit()

        signal.signal(signal.SIGINT, stop)
        signal.signal(signal.SIGTERM, stop)
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        on_ready(f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/")
        server.run()


def _warm_up(app: Flask, lanes: Lanes) -> None:
    """Load the libraries and templates that a word's page needs, so that the first is quick too."""
    for noun in lanes.overview().common_nouns[:1]:
        for word in (noun.word, f"{noun.word}qq"):  # a typo loads the spellings to suggest
            app.test_client().get("/word", query_string={"word": word})
    gc.freeze()  # or now and then a page would wait while the collector walks through them all


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise SemdbError(
            f"Can't listen on {host}, port {port}: {cause}. Give another "
            + option("port")
            + " or "
            + option("host")
            + "; "
            + option("port", 0)
            + " takes any free one."
        ) from None
