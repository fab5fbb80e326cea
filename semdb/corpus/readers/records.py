"""Records with named fields to documents: which field is the text, and which the id."""

from collections.abc import Mapping
from typing import Any

from semdb.corpus.documents import Document, Problem, ReadOptions
from semdb.errors import InputError

_TEXT_FIELDS = ("content", "contents", "body", "fulltext", "full_text", "sentence", "transcript")


def find_text_field(record: Mapping[str, Any], options: ReadOptions) -> str:
    fields = {name.strip().casefold(): name for name in record}
    if options.text_field in record:
        return str(options.text_field)
    wanted = (options.text_field or "text").strip().casefold()
    if wanted in fields:
        return fields[wanted]
    likely = [fields[name] for name in _TEXT_FIELDS if name in fields]
    if len(likely) == 1 and not options.text_field:
        return likely[0]
    raise InputError(
        f"has no field {options.text_field or 'text'!r}; name the one that holds the text with"
        f" --text-field. The fields are: {', '.join(record) or 'none'}"
    )


def to_document(record: Any, number: int, place: str, options: ReadOptions) -> Document | Problem:
    if isinstance(record, str):
        return Document(record, number=number)
    if not isinstance(record, dict):
        return Problem(f"{place}: the record is not an object with fields")
    try:
        text_field = find_text_field(record, options)
    except InputError as error:
        return Problem(f"{place}: the record {error}")
    text = record[text_field]
    if isinstance(text, list) and all(isinstance(part, str) for part in text):
        text = "\n\n".join(text)
    if not isinstance(text, str):
        return Problem(f"{place}: the field {text_field!r} holds no text")
    metadata = {name: value for name, value in record.items() if name != text_field}
    ids = [metadata.pop(name) for name in list(metadata) if name.strip().casefold() == "id"]
    name = str(ids[0]).strip() if ids and ids[0] is not None else ""
    return Document(text, name or None, number, metadata)
