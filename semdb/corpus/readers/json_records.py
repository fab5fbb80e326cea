"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from typing import Any

from semdb.corpus.cleaning import without_fence
from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.readers.records import text_fields, to_document, too_deep
from semdb.corpus.sources import Source
from semdb.errors import InputError

# People put real line breaks and tabs inside strings.
_DECODER = json.JSONDecoder(strict=False)
_SPANS_LINES = re.compile(r"[\[{\s]+|\[.*,")
_VALUE_START = re.compile(r"\S")


def read_json(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    """People give either form either name, so the first lines decide."""
    with closing(source.lines(options.encoding)) as lines:
        top = list(islice(filter(str.strip, map(without_fence, lines)), 2))
    if source.extension == ".json":
        by_line = len(top) == 2 and _is_object(top[0])
    else:
        by_line = not (top and _SPANS_LINES.fullmatch(top[0].strip()))
    return _read_lines(source, options) if by_line else _read_whole(source, options)


def _read_lines(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    numbers = count(1)
    for line_number, line in enumerate(map(without_fence, source.lines(options.encoding)), 1):
        place = f"line {line_number}"
        try:
            records = [r for value in _values(line) for r in _records(value, options)]
        except (ValueError, RecursionError) as error:
            next(numbers)  # so that repairing this record renames no other
            yield _problem(error, place)
        else:
            yield from (to_document(record, next(numbers), place, options) for record in records)


def _read_whole(source: Source, options: ReadOptions) -> Iterator[Document | Problem]:
    text = "\n".join(map(without_fence, source.whole_text(options.encoding).split("\n")))
    try:
        records = [record for value in _values(text) for record in _records(value, options)]
    except (ValueError, RecursionError) as error:
        raise InputError(_problem(error, f"line {getattr(error, 'lineno', 1)}").reason) from None
    for number, record in enumerate(records, 1):
        yield to_document(record, number, f"record {number}", options)


def _is_object(line: str) -> bool:
    try:
        return isinstance(_DECODER.decode(line), dict)
    except (ValueError, RecursionError):
        return False


def _values(text: str) -> Iterator[Any]:
    """One value, or several that follow each other as in joined files."""
    end = 0
    while start := _VALUE_START.search(text, end):
        value, end = _DECODER.raw_decode(text, start.start())
        yield value


def _records(value: Any, options: ReadOptions) -> list[Any]:
    """A record, a list of them, an object around one such list, or an object of them by id."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or text_fields(value, options):
        return [value]

    def is_record(item: Any) -> bool:
        return isinstance(item, dict) and bool(text_fields(item, options))

    lists = [v for v in value.values() if isinstance(v, list) and any(map(is_record, v))]
    if len(lists) == 1:
        return lists[0]
    if value and all(map(is_record, value.values())):
        return [{"id": name, **record} for name, record in value.items()]
    return [value]


def _problem(error: Exception, place: str) -> Problem:
    if isinstance(error, RecursionError):
        return too_deep(place)
    return Problem(f"{place}: not JSON ({getattr(error, 'msg', error)})")
