"""Errors and notes for someone who has a browser, and no terminal."""

from typing import Any

from flask import current_app, request
from markupsafe import Markup, escape

from semdb.errors import OptionError, SemdbError
from semdb.messages import Command, Wording, with_article
from semdb.web import links
from semdb.web.wording import WORD_CLASSES

_OPTIONS = {
    "where": "the filter",
    "against": "the second filter",
    "pos": "a part of speech",
    "offset": "a click",
}
_COMMANDS = {"info": "The home page", "examples": "Its count of uses"}


class BrowserWording(Wording):
    """What only the store's owner can do, such as a build, is worded for their `shell`."""

    def __init__(self, shell: Wording) -> None:
        self.shell = shell

    def option(self, name: str, value: object) -> str:
        if name == "pos" and value:
            return f"it as {with_article(str(value))}"
        return _OPTIONS.get(name) or super().option(name, value)

    def command(self, command: Command) -> str:
        return _COMMANDS.get(command.name) or self.shell.command(command)


def for_browser(value: Any) -> Any:
    return current_app.extensions["wording"](value)


def message_of(error: SemdbError) -> str:
    """A wrong parameter goes by its name in the URL."""
    return str(error) if isinstance(error, OptionError) else error.message


def as_html(message: str) -> Markup:
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else escape(part)
        for index, part in enumerate(for_browser(message).split("`"))
    )


def ways_on(error: SemdbError | None) -> dict[str, str]:
    """Links that do what an error suggests, by their labels."""
    ways = {}
    if error and error.parameter == "pos" and not isinstance(error, OptionError):
        ways = {
            f"Read it as {WORD_CLASSES[str(p)]}": links.here(pos=p) for p in error.suggestions[:1]
        }
    elif error and (held := [n for n, text in request.args.items() if text.strip() == error.value]):
        ways = {str(s): links.here(None, **{held[0]: s}) for s in error.suggestions}
    if request.args.get("where"):
        ways["Use the whole corpus"] = links.here(where=None, against=None, page=None)
    return ways
