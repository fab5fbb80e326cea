"""Making a document of a record: which of its fields is the text, and which the id."""

from collections.abc import Iterable, Mapping
from typing import Any

from semdb.corpus import limits
from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.corpus.metadata import field_name, plain_value
from semdb.errors import InputError
from semdb.messages import option

_TEXT_FIELDS = ("content", "contents", "body", "fulltext", "full_text", "sentence", "transcript")
_FIELDS_TO_LIST = 30


def text_fields(names: Iterable[str], options: ReadOptions) -> list[str]:
    """The fields that may hold the text. Only a single one is an answer."""
    names = list(names)
    if options.text_field in names:
        return [name for name in names if name == options.text_field]
    named = [name for name in names if field_name(name) == field_name(options.text_field or "text")]
    if named or options.text_field:
        return named
    return [name for name in names if field_name(name) in _TEXT_FIELDS]


def find_text_field(names: Iterable[str], options: ReadOptions) -> str:
    names = list(names)
    found = text_fields(names, options)
    if len(found) == 1:
        return found[0]
    fault = "several fields that could be" if found else "no field"
    raise InputError(
        f"has {fault} {options.text_field or 'text'!r}; name the one that holds the text with "
        + option("text_field")
        + f". The fields are: {', '.join(name[:40] for name in names[:_FIELDS_TO_LIST]) or 'none'}"
    )


def to_document(record: Any, number: int, place: str, options: ReadOptions) -> Document | Problem:
    if isinstance(record, str):
        return Document(record, number=number, place=place)
    if not isinstance(record, dict):
        return Problem(f"{place}: the record is not an object with fields")
    if _is_too_deep(record):
        return too_deep(place)
    fields = _flattened(record)
    try:
        text_field = find_text_field(fields, options)
    except InputError as error:
        return Problem(f"{place}: the record " + error.message)
    text = fields.pop(text_field)
    if isinstance(text, list) and all(isinstance(part, str) for part in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        return Problem(f"{place}: the field {text_field!r} holds no text")
    ids = [fields.pop(name) for name in list(fields) if field_name(name) == "id"]
    name = _id_text(ids[0]) if ids and ids[0] is not None else ""
    return Document(text, name or None, number, fields, place=place)


def too_deep(place: str) -> Problem:
    return Problem(f"{place}: the record is nested past the limit of {limits.RECORD_DEPTH} levels")


def _id_text(value: object) -> str:
    """A data frame saves the id 7 as 7.0, but "1.10" and "1.1" are different ids."""
    return str(plain_value(value) if isinstance(value, float) else value).strip()


def _is_too_deep(record: dict[str, Any]) -> bool:
    level: list[Any] = [record]
    for _ in range(limits.RECORD_DEPTH):
        values = (v for item in level for v in (item.values() if isinstance(item, dict) else item))
        if not (level := [value for value in values if isinstance(value, dict | list)]):
            return False
    return True


def _flattened(record: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            fields |= _flattened(value, f"{prefix}{name}.")
        else:
            fields[f"{prefix}{name}"] = value
    return fields
