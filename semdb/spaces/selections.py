"""Which documents a subcorpus's space was built from, and how its filter's choice has changed."""

import hashlib
from collections.abc import Iterable

import semdb.store
from semdb.store import documents
from semdb.store.connection import Store, as_list
from semdb.store.documents import token_total
from semdb.store.selection import documents_still_selected
from semdb.store.spaces import Selection


def corpus_of(store: Store, where: str | None) -> "semdb.store.Subcorpus":
    """The text of a space. Its filter may name values that have gone, if some text is left."""
    ids = documents_still_selected(store, where) if where else None
    return semdb.store.Subcorpus(store, where, ids)


def record_selection(corpus: "semdb.store.Subcorpus") -> Selection:
    newest_id = max(documents.counted_ids(corpus.store))
    return Selection(newest_id, _digest(corpus.document_ids), corpus.tokens)


def added_tokens(store: Store, where: str, recorded: Selection) -> int | None:
    """The tokens of the new documents that the filter selects. None if it changed in any other way.

    New text always gets a new id, so the same ids mean the same text.
    """
    ids = documents_still_selected(store, where)
    if _digest(i for i in ids if i <= recorded.newest_id) != recorded.digest:
        return None
    return token_total(store, (i for i in ids if i > recorded.newest_id))


def _digest(document_ids: Iterable[int]) -> str:
    return hashlib.sha256(as_list(document_ids).encode()).hexdigest()[:16]
