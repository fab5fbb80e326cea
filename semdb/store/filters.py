"""Parsing a filter such as "year>=1900" into conditions. None of it ever becomes SQL or code."""

import re
from typing import Literal, NamedTuple, NoReturn

from semdb.errors import FilterSyntaxError, UsageError
from semdb.escaping import quoted

MAX_CHARACTERS = 2000
_MAX_DEPTH = 20

_QUOTED = r""""(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’"""
_OPERATOR = "[=!<>]=|<>|[=<>]"
_FIELD = rf"""{_QUOTED}|(?:(?!\b(?:and|or)\s)[^=!<>(),"'])+"""
_CONDITION_START = re.compile(rf"\s*({_FIELD})\s*({_OPERATOR})\s*", re.IGNORECASE)
_QUOTED_VALUE = re.compile(_QUOTED)
# A bare value runs up to the next condition, so that `title=War and Peace` is one.
_VALUE_END = re.compile(
    rf"\)|$|(?:,|\s(?:and|or)\b)(?=[\s(]*(?:not[\s(]+)*(?:{_FIELD})\s*(?:{_OPERATOR}))",
    re.IGNORECASE,
)
_SPELLINGS = {"==": "=", "<>": "!="}
_PRINTED = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Condition(NamedTuple):
    field: str
    operator: str
    value: str


class Combination(NamedTuple):
    kind: Literal["and", "or", "not"]
    parts: list["Condition | Combination"]


Filter = Condition | Combination


def parse_filter(text: str) -> Filter:
    if len(text) > MAX_CHARACTERS:
        raise UsageError(f"The filter is over the limit of {MAX_CHARACTERS:,} characters.")
    return _Parser(" ".join(text.translate(_PRINTED).split())).whole()


def wildcard(pattern: str) -> str:
    """A pattern for `fnmatch` or GLOB, in which brackets mean themselves."""
    return pattern.casefold().replace("[", "[[]")


def all_of(*filters: str | None) -> str | None:
    given = [text for text in filters if text is not None]
    if len(given) > 1:
        for text in given:
            parse_filter(text)  # so that brackets can't pair up across two of them
        return " and ".join(f"({text})" for text in given)
    return given[0] if given else None


def the_rest(text: str) -> str:
    """A filter for the other documents. One with no year is neither before 1900 nor after."""
    parsed = parse_filter(text)
    if isinstance(parsed, Condition) and parsed.operator in _OPPOSITES:
        return _written(parsed, _OPPOSITES[parsed.operator])
    comparable = (f"({_written(c, '<')} or {_written(c, '>=')})" for c in _orderings(parsed))
    return " and ".join([f"not ({text})", *dict.fromkeys(comparable)])


def _orderings(part: Filter) -> list[Condition]:
    if isinstance(part, Condition):
        return [part] if part.operator in _OPPOSITES else []
    return [condition for inner in part.parts for condition in _orderings(inner)]


def _written(condition: Condition, operator: str) -> str:
    return f"{quoted(condition.field)}{operator}{quoted(condition.value)}"


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def whole(self) -> Filter:
        found = self._either(0)
        if self._text[self._at :].strip():
            self._fail("`and` or `or`")
        return found

    def _either(self, depth: int) -> Filter:
        parts = [self._both(depth)]
        while self._take(r"or\b"):
            parts.append(self._both(depth))
        return Combination("or", parts) if len(parts) > 1 else parts[0]

    def _both(self, depth: int) -> Filter:
        parts = [self._single(depth)]
        while self._take(r"and\b|,"):
            parts.append(self._single(depth))
        return Combination("and", parts) if len(parts) > 1 else parts[0]

    def _single(self, depth: int) -> Filter:
        if depth > _MAX_DEPTH:
            raise UsageError(f"The filter is nested over {_MAX_DEPTH} levels deep.")
        if self._take(r"not(?=[\s(])"):
            return Combination("not", [self._single(depth + 1)])
        if not self._take(r"\("):
            return self._condition()
        inside = self._either(depth + 1)
        if not self._take(r"\)"):
            self._fail("a closing bracket")
        return inside

    def _condition(self) -> Condition:
        start = _CONDITION_START.match(self._text, self._at)
        if not start or not start[1].strip():
            self._fail("a field, one of = != < <= > >=, and a value")
        self._at = start.end()
        if whole := _QUOTED_VALUE.match(self._text, self._at):
            value = whole[0]
        else:
            end = _VALUE_END.search(self._text, self._at)
            value = self._text[self._at : end.start() if end else None]
            if not value.strip() or re.search("^[\"']|[=<>(]", value):
                self._fail("one value, in quotes if it has any of = < > ( )")
        self._at += len(value)
        return Condition(_unquoted(start[1]), _SPELLINGS.get(start[2], start[2]), _unquoted(value))

    def _take(self, pattern: str) -> bool:
        match = re.compile(rf"\s*(?:{pattern})", re.IGNORECASE).match(self._text, self._at)
        self._at = match.end() if match else self._at
        return bool(match)

    def _fail(self, expected: str) -> NoReturn:
        rest = self._text[self._at :].strip()
        raise FilterSyntaxError(
            f"The filter {self._text!r} can't be read: it needs {expected}"
            f" {f'at {rest!r}' if rest else 'at its end'}. Write it like"
            " 'year>=1900 and genre=fiction'.",
            value=self._text,
        )


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace(2 * text[0], text[0]) if _QUOTED_VALUE.fullmatch(text) else text
