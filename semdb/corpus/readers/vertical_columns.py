"""Which column of a vertical file has the words. The format does not say."""

import re
from collections.abc import Sequence

from semdb.errors import InputError

_MOST_TAGS = 100  # in a tag set, chosen by hand
_WORD_NAMES = ("word", "form", "token")
_OTHER_NAMES = ("lemma", "pos", "tag", "upos", "lempos")
_POSITION = re.compile(r"(?:[a-z]{0,3}[\d._:-]*\d|_)")
_TAG = re.compile(r"[A-Z][A-Z\d$:+.-]+|.*\w=\w.*")


def is_header(cells: Sequence[str]) -> bool:
    names = {cell.lower() for cell in cells}
    return bool(names.intersection(_WORD_NAMES) and names.intersection(_OTHER_NAMES))


def word_column(rows: Sequence[Sequence[str]], names: Sequence[str], wanted: str | None) -> int:
    """The column that is asked for or named as the word, else the one that looks like it."""
    width = max(map(len, rows), default=1)
    if wanted and wanted.isdecimal():
        if not 1 <= int(wanted) <= width:
            raise InputError(f"has no column {wanted}; its lines have {width}")
        return int(wanted) - 1
    names = [name.lower().rstrip("/") for name in names]
    for name in ((wanted or "").lower(), *_WORD_NAMES):
        if name and name in names:
            return names.index(name)
    columns = [[row[n] if n < len(row) else "_" for row in rows] for n in range(width)]
    wordy = [n for n in range(width) if not _mostly(_POSITION, columns[n])] or [0]
    # Text may be in capitals too, but then it has more different values than tags have.
    most = max(len(set(columns[n])) for n in wordy)
    wordy = [
        n
        for n in wordy
        if not _mostly(_TAG, columns[n]) or len(set(columns[n])) == most > _MOST_TAGS
    ] or wordy
    # A lemma is often spelled like its word, but has fewer different values, and fewer capitals.
    first = columns[wordy[0]]
    alike = [n for n in wordy if 3 * sum(map(str.__eq__, first, columns[n])) >= len(rows)]
    return max(alike, key=lambda n: (len(set(columns[n])), sum(map(str.istitle, columns[n]))))


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(value)) for value in values) > len(values)
