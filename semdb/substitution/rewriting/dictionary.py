"""English forms, frequencies and word lists, each read on first need.

LemmInflect's and wordfreq's files are read directly, because importing those libraries and
letting them load their tables takes several times as long.
"""

import gzip
import tomllib
from bisect import bisect_left
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgspec

# Rarity is wordfreq's unit: 100 more is ten times rarer. This is once in ten million words.
UNLISTED = 700
_COLUMNS = {"NNS": 0, "VBD": 0, "VBN": 1, "VBG": 2, "VBZ": 3, "JJR": 0, "JJS": 1}


def listed_forms(lemma: str, pos: str, tag: str) -> list[str]:
    """A noun that can be a mass noun is among its own plurals."""
    if (row := _row(f"{lemma},{pos},")) is None:
        return []
    forms = row[_COLUMNS[tag]] or (row[0] if tag == "VBN" else "")
    return forms.split("/") if forms else []


def listed_lemma(form: str, pos: str) -> str | None:
    row = _row(f"{form},{pos},", "lemma_lu")
    return row[0].partition("/")[0] if row else None


def is_listed(lemma: str, pos: str = "") -> bool:
    return _row(f"{lemma},{pos}") is not None


def rarity(text: str) -> int:
    return _rarities().get(text, UNLISTED)


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(_own_data()["lists"][name].split())


@cache
def paradigms(name: str) -> dict[str, list[str]]:
    """The row of a table, by each of its words in lower case."""
    rows = [row.split() for row in _own_data()[name]]
    return {word.lower(): row for row in rows for word in row if word.isalpha()}


def chosen_form(lemma: str, tag: str) -> str | None:
    form: str | None = _own_data()["forms"].get(lemma, {}).get(tag)
    return form


def _row(start: str, table: str = "infl_lu") -> list[str] | None:
    lines = _lines_of(table)
    line = lines[min(bisect_left(lines, start), len(lines) - 1)]
    return line.split(",")[2:] if line.startswith(start) else None


@cache
def _own_data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("english.toml").read_text("utf-8"))


@cache
def _lines_of(table: str) -> list[str]:
    return sorted(_unzipped("lemminflect", f"resources/{table}.csv.gz").decode().splitlines())


@cache
def _rarities() -> dict[str, int]:
    packed = _unzipped("wordfreq", "data/large_en.msgpack.gz")
    _header, *bands = msgspec.msgpack.decode(packed, type=list[msgspec.Raw])
    return {
        word: number
        for number, band in enumerate(bands[:UNLISTED])
        for word in msgspec.msgpack.decode(band)
    }


def _unzipped(package: str, name: str) -> bytes:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return gzip.decompress((Path(spec.origin).parent / name).read_bytes())
