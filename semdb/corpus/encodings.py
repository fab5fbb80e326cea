"""Telling which encoding a file has."""

import codecs
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import chardet

from semdb.errors import InputError
from semdb.messages import naming

UNKNOWN_CHARACTER = "\ufffd"
_SAMPLE_BYTES = 200_000
_DECLARATION_BYTES = 4096  # as far as chardet looks for an XML or HTML declaration


class Decoding(NamedTuple):
    encoding: str
    errors: str = "strict"
    remark: str | None = None  # what was found out, for the user


class _Survey(NamedTuple):
    """How some bytes read as UTF-8."""

    good: int  # characters outside ASCII
    bad: int
    first_bad_line: int
    sample: bytes  # the start, and the first stretch that is not plain ASCII


def choose_decoding(blocks: Iterable[bytes], given: str | None = None) -> Decoding:
    if given and not codecs.lookup(given).name.startswith("utf-8"):
        return Decoding(given)
    good, bad, line, sample = _survey(blocks)
    # Text in another encoding seldom forms a valid sequence, so this is UTF-8, if damaged.
    if good >= bad and (given or not _may_be_wide(sample)):
        if not bad:
            return Decoding("utf-8")
        count = "1 bad character" if bad == 1 else f"{bad:,} bad characters, the first"
        remark = f"{count} on line {line:,}, read as {UNKNOWN_CHARACTER}; the rest is UTF-8"
        return Decoding("utf-8", "replace", remark)
    if given:
        advice = naming("leave out {encoding}, or name the right one")
        raise InputError(f"line {line:,} is not {given} text; " + advice)
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True)["encoding"]
    if found is None:
        raise InputError("holds binary data, not text")
    return Decoding(found, remark=found)


def _survey(blocks: Iterable[bytes]) -> _Survey:
    dropping, marking = map(codecs.getincrementaldecoder("utf-8"), ("ignore", "replace"))
    good = bad = 0
    line, start, sample = 1, b"", b""
    for block in chain(blocks, [b""]):
        valid, marked = dropping.decode(block, not block), marking.decode(block, not block)
        good += len(valid) - len(valid.encode("ascii", "ignore"))
        if not bad:
            end = marked.find(UNKNOWN_CHARACTER) if len(marked) > len(valid) else len(marked)
            line += marked.count("\n", 0, end)
        bad += len(marked) - len(valid)
        for offset in range(0, 0 if sample else len(block), _SAMPLE_BYTES):
            stretch = block[offset : offset + _SAMPLE_BYTES]
            if not stretch.isascii() or _may_be_wide(stretch):
                sample = start + stretch
                break
            start = start or stretch[:_DECLARATION_BYTES]
    return _Survey(good, bad, line, sample)


def _may_be_wide(sample: bytes) -> bool:
    """UTF-16 and ISO-2022 text can be valid UTF-8 too."""
    return b"\0" in sample or b"\x1b$" in sample
