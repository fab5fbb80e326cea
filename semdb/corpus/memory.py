"""Text that a program gives from memory: strings, records and data frames."""

import datetime
import difflib
import json
import os
import re
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from semdb.corpus.finding import STANDARD_INPUT, named_by_content
from semdb.corpus.sources import Source
from semdb.errors import InputError, UsageError

COLLECTION = "memory"
LABEL = "the texts given"

_ENDS_A_SENTENCE = re.compile(r"""[.!?…]["'”’»)]*$""")
_ENDS_AS_A_FILE = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_LIKE_A_PATH = re.compile(r"(?!\w+://)[^\s/\\]*[/\\]")
# These tell strings of text from mistyped paths, and are chosen by hand.
_MOST_WORDS_IN_A_NAME, _NEAR_SPELLING = 12, 0.85
_MANY, _LEAST_PROSE_SHARE = 10, 1 / 4
_EXPLICIT = "To store strings as text, call ingest(texts=...)."


def paths_or_records(given: Any) -> tuple[list[Path], Iterable[object] | None]:
    """What the first argument of `ingest` means. Strings are paths, unless plainly they are not."""
    items = iter(records_of(given))
    first = list(islice(items, 1))
    if first and isinstance(first[0], Mapping):
        return [], chain(first, items)
    listed: list[Any] = [*first, *items]
    if not listed:
        raise InputError("`ingest` was given nothing: the list is empty, or the generator used up.")
    strings = [item.strip() for item in listed if isinstance(item, str)]
    has_paths = any(isinstance(item, os.PathLike) for item in listed)
    if not has_paths and _are_plainly_text(strings):
        return [], listed
    for item in listed:
        if not isinstance(item, str | os.PathLike):
            raise UsageError(
                "`ingest` takes paths, strings of text, dicts or a DataFrame, not"
                f" {type(item).__name__}{' among paths' * bool(strings or has_paths)}. {_EXPLICIT}"
            )
        if not _exists(item):
            hint = f" {_EXPLICIT}" if isinstance(item, str) else ""
            raise InputError(f"There is no file or folder {os.fspath(item)[:200]!r}.{hint}")
    return [Path(item) for item in listed], None


def records_of(given: Any) -> Iterable[object]:
    """The items of a list or the rows of a table; or the one item."""
    if isinstance(given, str | bytes | os.PathLike | Mapping):
        return [given]
    if hasattr(given, "to_pylist"):  # Arrow
        return list(given.to_pylist())
    if hasattr(given, "iter_rows"):  # Polars
        return list(given.iter_rows(named=True))
    if hasattr(given, "itertuples"):  # pandas
        named = [name for name in given.index.names if name and name not in given.columns]
        return list((given.reset_index(named) if named else given).to_dict("records"))
    return given if isinstance(given, Iterable) else [given]


def save_records(records: Iterable[object], folder: Path) -> Source:
    """As JSON Lines, so that they are read by the same rules as a file's."""
    copy = folder / "records.jsonl"
    with copy.open("w", encoding="ascii", newline="\n") as file:
        for number, record in enumerate(records, 1):
            if isinstance(record, bytes | os.PathLike | list | tuple):
                raise UsageError(
                    f"Text {number} is of the type {type(record).__name__}. Give strings or dicts."
                )
            try:
                file.write(json.dumps(record, default=_plain, skipkeys=True) + "\n")
            except (ValueError, RecursionError) as error:
                raise InputError(f"Record {number} can't be read: {error}.") from None
    return named_by_content(copy, COLLECTION, LABEL)


def _plain(value: Any) -> object:
    """What JSON has no form for."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values
        return None
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _exists(path: str | os.PathLike[str]) -> bool:
    """`Path.exists` raises on a name that is too long."""
    return os.path.exists(path) or os.fspath(path) == str(STANDARD_INPUT)  # noqa: PTH110


def _are_plainly_text(strings: list[str]) -> bool:
    """Many read as sentences. Of a few, most do, and none is like a path or nearly is one."""
    strings = [string for string in strings if string]
    prose = sum(map(_reads_as_prose, strings))
    like_paths = [string for string in strings if _looks_like_a_path(string)]
    if prose >= _MANY and prose >= _LEAST_PROSE_SHARE * len(strings):
        return not any(map(os.path.isfile, like_paths))
    if 2 * prose <= len(strings) or like_paths or any(map(_exists, strings)):
        return False
    here = [path.name for path in Path().iterdir()]
    return not any(difflib.get_close_matches(string, here, 1, _NEAR_SPELLING) for string in strings)


def _looks_like_a_path(string: str) -> bool:
    return "://" not in string and bool(
        _ENDS_AS_A_FILE.search(string) or _LIKE_A_PATH.match(string)
    )


def _reads_as_prose(string: str) -> bool:
    words = string.split()
    if len(words) < 2 or _looks_like_a_path(string):
        return False
    if len(words) > _MOST_WORDS_IN_A_NAME and "/" not in string and "\\" not in string:
        return True
    # "Who Killed Roger Rabbit?" and "Papers of J. Smith Jr." could be folders.
    is_title = all(word[0].isupper() for word in words if len(word) > 3) and not words[-1].islower()
    return bool(_ENDS_A_SENTENCE.search(string)) and not is_title
