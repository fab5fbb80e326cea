"""Keeping a corpus's text mere text in a terminal, a spreadsheet or a filter."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object) -> str:
    """Text with its escape codes spelled out."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], str(value))


def spreadsheet_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + printable(value)


def quoted(name: str) -> str:
    """A field or value, written so that a filter reads it whole."""
    return name if re.fullmatch(r"[\w.:-]+", name) else '"' + name.replace('"', '""') + '"'
