"""Document metadata as the store keeps it: flat fields with text or numbers."""

import math
import re
from collections.abc import Mapping
from typing import Any

from semdb.corpus.cleaning import clean_word

Value = str | int | float
Fields = set[tuple[str, Value]]

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")
# In much of Europe, 1.500 is fifteen hundred. Only the whole column can tell.
_UNCLEAR = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def field_name(name: object) -> str:
    return clean_word(str(name)).lower()


def plain_value(value: object) -> Value:
    """A number if it is written as one, so that "1900" from a CSV file equals 1900 from JSON."""
    text = str(value).lower() if isinstance(value, bool) else clean_word(str(value))
    if _NUMBER.fullmatch(text) and not (isinstance(value, str) and _UNCLEAR.fullmatch(text)):
        return int(float(text)) if float(text).is_integer() else float(text)
    return text


def plain_fields(metadata: Mapping[str, Any], prefix: str = "") -> Fields:
    """(field, value) pairs. Nested names are joined by dots, and a list gives a pair an item."""
    pairs: Fields = set()
    for name, values in metadata.items():
        field = prefix + field_name(name)
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, dict):
                pairs |= plain_fields(value, f"{field}.")
            elif value is not None and not (isinstance(value, float) and math.isnan(value)):
                pairs.add((field, plain_value(value)))
    return {(field, value) for field, value in pairs if value != ""}


def overlaid(*layers: Fields) -> Fields:
    """Each field with its values from the last layer that has it."""
    pairs: Fields = set()
    for layer in layers:
        names = {field for field, _ in layer}
        pairs = {pair for pair in pairs if pair[0] not in names} | layer
    return pairs
