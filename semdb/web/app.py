"""The web application: what holds for every request."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from semdb.errors import SemdbError, StoreError, UsageError
from semdb.messages import Wording, times
from semdb.web import advice, charts, links, wording
from semdb.web.lanes import BusyError, Lanes
from semdb.web.pages import pages

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(lanes: Lanes, shell: Wording, host_names: Collection[str] = ()) -> Flask:
    """`shell` words commands. It answers to `host_names`, localhost and plain addresses."""
    app = Flask(__name__)
    app.extensions.update(lanes=lanes, wording=advice.BrowserWording(shell))
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        advice=advice, charts=charts, links=links, wording=wording, times=times
    )
    app.jinja_env.filters.update(number=wording.number, percent=wording.percent)
    app.register_blueprint(pages)
    names = {"localhost", *(name.lower() for name in host_names)}

    @app.before_request
    def refuse_other_hosts() -> Response | None:
        """Else a site could point its own name at this machine, and read the corpus."""
        if _is_one_of(request.host, names):
            return None
        remedy = shell.option("allow_host", "NAME")
        text = f"semdb does not answer to {request.host!r}. Start it with {remedy}.\n"
        return Response(text, 400, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.register_error_handler(
        SemdbError, lambda error: _failure(advice.message_of(error), _status(error), error)
    )
    app.register_error_handler(HTTPException, _http_failure)
    return app


def _is_one_of(host: str, names: Collection[str]) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _status(error: SemdbError) -> int:
    if isinstance(error, BusyError | StoreError):
        return 503
    return 400 if isinstance(error, UsageError) else 404


def _http_failure(error: HTTPException) -> ResponseReturnValue:
    messages = {
        404: "There is no such page. Look up a word above.",
        405: "The explorer only reads, so it takes only GET requests.",
        500: "semdb failed, through a fault of its own. The server's terminal has the details.",
    }
    status = error.code or 500
    return _failure(messages.get(status, error.description or error.name), status)


def _failure(message: str, status: int, error: SemdbError | None = None) -> ResponseReturnValue:
    if request.path.endswith(".json"):
        return jsonify(error=advice.for_browser(message)), status
    return render_template("error.html", message=message, ways=advice.ways_on(error)), status
