"""The words of a space that an export covers, and their keys."""

import re
from urllib.parse import quote

from semdb.errors import WordError
from semdb.messages import naming
from semdb.progress import Progress
from semdb.spaces.catalog import lag_notes
from semdb.store import vectors, words
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace
from semdb.store.words import Entry

_ESCAPED_IN_KEYS = re.compile(r"[%_]|[^\S ]")


def selected_words(
    store: Store, space: StoredSpace, pos: str | None, min_count: int, progress: Progress
) -> list[Entry]:
    """Most frequent first, each with its frequency in the text that the space was built from."""
    for note in lag_notes(store, space):
        progress.warn("Note: " + note)
    vocabulary = vectors.read_vocabulary(store, space)
    ids, frequencies = vocabulary.word_id.tolist(), vocabulary.frequency.tolist()
    entries = words.by_id(store, ids)
    selected = [
        entry._replace(frequency=frequency)
        for word_id, frequency in zip(ids, frequencies, strict=True)
        if (entry := entries.get(word_id)) and pos in (None, entry.pos) and frequency >= min_count
    ]
    if not selected:
        raise WordError(
            f"The space {space.name!r} has no {pos or 'word'} with a frequency of"
            f" {min_count:,} or more. Lower " + naming("{min_count}, or leave out {pos}.")
        )
    return selected


def commonest_readings(entries: list[Entry]) -> list[Entry]:
    """Of words with the same lemma, the first."""
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.lemma, entry)
    return list(first.values())


def key(entry: Entry, *, plain: bool = False) -> str:
    """`give_up_VERB`, or plainly `give_up`. It has no spaces, and no other word has the same."""
    lemma = _ESCAPED_IN_KEYS.sub(lambda c: "%5F" if c[0] == "_" else quote(c[0]), entry.lemma)
    return lemma.replace(" ", "_") + ("" if plain else f"_{entry.pos.upper()}")
