"""The text that a question is about. Here it is the whole corpus, which needs no numpy."""

from typing import TYPE_CHECKING

from semdb.store import lookup, state, triples
from semdb.store.connection import Store
from semdb.store.triples import SlotCounts
from semdb.store.words import Entry

if TYPE_CHECKING:
    from semdb.store.evidence import Uses


class Scope:
    """Valid for one revision of the store. An `Entry` from it has its frequency in the scope."""

    where: str | None = None

    def __init__(self, store: Store) -> None:
        self.store = store
        self.tokens = state.token_count(store)

    def per_million(self, count: int) -> float:
        return round(count / self.tokens * 1e6, 2)

    def readings(self, text: str, pos: str | None = None) -> list[Entry]:
        return lookup.readings(self.store, text, pos)

    def meant_word(self, text: str, pos: str | None = None) -> Entry:
        """A word of the corpus, which the scope may lack."""
        return lookup.find_word(self.store, text, pos)

    def find_word(self, text: str, pos: str | None = None) -> Entry:
        return self.meant_word(text, pos)

    def uses(self, word_id: int) -> "Uses":
        from semdb.store.evidence import uses_of

        return uses_of(self.store, word_id)

    def slot_counts(self, word_id: int, min_count: int = 1) -> SlotCounts:
        return triples.slot_counts(self.store, word_id, min_count)
