"""Document metadata as the store keeps it: flat fields with text or numbers."""

import math
import re
from collections.abc import Mapping
from typing import Any

from semdb.corpus.cleaning import clean_word

Value = str | int | float

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")


def plain_value(value: object) -> Value:
    """A number if it is written as one, so that "1900" from a CSV file equals 1900 from JSON."""
    text = str(value).lower() if isinstance(value, bool) else clean_word(str(value))
    if _NUMBER.fullmatch(text):
        return int(float(text)) if float(text).is_integer() else float(text)
    return text


def plain_fields(metadata: Mapping[str, Any], prefix: str = "") -> set[tuple[str, Value]]:
    """(field, value) pairs. Nested names are joined by dots, and a list gives a pair an item."""
    pairs: set[tuple[str, Value]] = set()
    for name, values in metadata.items():
        field = prefix + clean_word(str(name)).lower()
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, dict):
                pairs |= plain_fields(value, f"{field}.")
            elif value not in (None, "") and not (isinstance(value, float) and math.isnan(value)):
                pairs.add((field, plain_value(value)))
    return pairs
