"""The title, authors and date of a TEI text."""

import re
from collections.abc import Iterator
from typing import Any

from semdb.corpus.readers.markup import Element, Role, running_text, tag_of

_NAME_PARTS = ("forename", "surname", "nameLink", "genName", "roleName", "addName")
_NOT_THE_NAME = ("idno", "note", "affiliation", "email", "ptr", "birth", "death")
_STATED_DATES = ("creation//date", "creation", "correspAction[@type='sent']//date", "origDate")
_SOURCE_DATES = ("editionStmt//date", "sourceDesc//date")
_EVENTS = ("written", "premiere", "print")  # as DraCor has them
_SOURCES = ("bibl", "biblFull", "biblStruct", "listBibl", "msDesc")
# A date in one of these is that of a person or of a subject.
_OTHER_DATES = ("{*}author", "{*}editor", "{*}persName", "{*}person", "{*}title", "{*}note")
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def header_fields(tei: Element) -> dict[str, Any]:
    authors = [_name(author) for author in _in_header(tei, "fileDesc/titleStmt//author")]
    fields = {
        "title": next(map(_text, _in_header(tei, "titleStmt//title")), None),
        "author": authors[0] if len(authors) == 1 else authors,
        "date": _date(tei),
    }
    return {name: value for name, value in fields.items() if value}


def _in_header(tei: Element, *paths: str) -> Iterator[Element]:
    for path in paths:
        yield from tei.iterfind(re.sub(r"(^|/)(?=\w)", r"\1{*}", f"teiHeader//{path}"))


def _text(element: Element) -> str:
    def role_of(child: Element) -> Role:
        if tag_of(child) in _NOT_THE_NAME:
            return Role.HIDDEN
        return Role.WORD if tag_of(child) in (*_NAME_PARTS, "lb") else Role.INLINE

    return " ".join(running_text(element, role_of).split())


def _name(author: Element) -> str:
    """Further names are the same one in other languages."""
    return _text(next(author.iterchildren("{*}persName"), author))


def _date(tei: Element) -> str | None:
    """When the work was made. Editions come later, so the earliest date is the nearest to that."""

    def written(*paths: str) -> list[str]:
        dates = _in_header(tei, *paths)
        own = (date for date in dates if next(date.iterancestors(*_OTHER_DATES), None) is None)
        return list(filter(None, map(_as_written, own)))

    if stated := list(filter(_YEAR.search, written(*_STATED_DATES))):
        return stated[0]
    events = tei.iterfind("{*}standOff//{*}event")
    dates = [_as_written(event) for event in events if event.get("type") in _EVENTS]
    dates += written(*_SOURCE_DATES)
    if years := {date: year[0] for date in dates if (year := _YEAR.search(date))}:
        return min(years, key=years.__getitem__)
    dates = written("creation//date", "origDate", "sourceDesc//date")
    # The file's own date is the work's only if it has no source.
    if next(_in_header(tei, *(f"sourceDesc/{tag}" for tag in _SOURCES)), None) is None:
        dates += written("publicationStmt//date")
    return dates[0] if dates else None


def _as_written(date: Element) -> str:
    exact = (date.get(name, "") for name in ("when", "when-iso", "value"))
    bounds = (date.get(name, "") for name in ("from", "notBefore", "to", "notAfter"))
    forms = list(filter(None, (*exact, _text(date), *bounds)))
    return next(filter(_YEAR.search, forms), forms[0] if forms else "")
