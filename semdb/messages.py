"""Sentences for users, which can name an option or a command without knowing the front end.

    naming("Lower {min_count}.")

is a string that reads "Lower `min_count`." It also remembers its parts, so that the command line
can print its flag there, and the explorer the label of a field. Join such strings with `+` or
`joined`: an f-string keeps only the text.
"""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any, NamedTuple, Self


class Option(NamedTuple):
    """A parameter of the public API, perhaps with a value for it."""

    name: str
    value: object = None


class Command(NamedTuple):
    """A call of a method of `Database`."""

    name: str
    arguments: tuple[str, ...]
    options: Mapping[str, object]


class Wording:
    """How Python's users write options and commands. Each front end has a subclass."""

    def option(self, name: str, value: object) -> str:
        return f"`{name}`" if value is None else f"`{name}={value!r}`"

    def command(self, command: Command) -> str:
        keywords = (f"{name}={value!r}" for name, value in command.options.items())
        return f"`{command.name}({', '.join([*map(repr, command.arguments), *keywords])})`"

    def __call__(self, value: Any) -> Any:
        """A message in this wording; or the same for all that lie in lists and dicts."""
        if isinstance(value, dict):
            return {key: self(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self(item) for item in value]
        return self._written(value.parts) if isinstance(value, Message) else value

    def _written(self, parts: Iterable[str | Option | Command]) -> str:
        return "".join(
            self.option(*part)
            if isinstance(part, Option)
            else self.command(part)
            if isinstance(part, Command)
            else self(part)
            for part in parts
        )


class Message(str):
    parts: tuple[str | Option | Command, ...]

    def __new__(cls, *parts: str | Option | Command) -> Self:
        message = super().__new__(cls, Wording()._written(parts))
        message.parts = parts
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def option(name: str, value: object = None) -> Message:
    return Message(Option(name, value))


def naming(template: str, /, **values: object) -> Message:
    """A fixed text, in which `{top}` stands for that option; with its value, if one is given."""
    parts: list[str | Option] = []
    for text, name, _, _ in Formatter().parse(template):
        parts += [text, Option(name, values.get(name))] if name else [text]
    return Message(*parts)


def command(name: str, /, *arguments: str, **options: object) -> Message:
    """Options that are None are left out."""
    given = {key: value for key, value in options.items() if value is not None}
    return Message(Command(name, arguments, given))


def joined(separator: str, texts: Iterable[str]) -> Message:
    return Message(*[part for text in texts for part in (separator, text)][1:])


def did_you_mean(suggestions: Iterable[str]) -> str:
    named = " or ".join(map(repr, suggestions))
    return f" Did you mean {named}?" if named else ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def with_article(pos: str) -> str:
    names = {"adj": "an adjective", "adv": "an adverb", "propn": "a name", "pron": "a pronoun"}
    names["function"] = "a function word"
    return names.get(pos, f"a {pos}")
