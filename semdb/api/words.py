"""Methods about words out of context."""

from typing import TYPE_CHECKING

from semdb.api.session import Session
from semdb.results.summary import Info
from semdb.results.words import Preference, Similarity, WordReport
from semdb.store.lookup import find_word
from semdb.usage.summary import summarise
from semdb.usage.word_report import compare_words, report_word

if TYPE_CHECKING:
    from semdb.arrays import Floats
    from semdb.preferences.structured import Meaning


class Words(Session):
    def info(self) -> Info:
        with self._reading():
            return summarise(self._store)

    def query(
        self, word: str, *, pos: str | None = None, top: int = 10, space: str = "default"
    ) -> WordReport:
        """A word's neighbors, and the typical fillers of each of its relations."""
        with self._reading(top) as loaded:
            return report_word(loaded, word, pos, top, space)

    def similarity(
        self, a: str, b: str, *, pos: str | None = None, space: str = "default", top: int = 10
    ) -> Similarity:
        """How alike two words are, and the `top` contexts that they share."""
        with self._reading(top) as loaded:
            return compare_words(loaded.space(space), a, b, pos, top)

    def vector(self, word: str, *, pos: str | None = None, space: str = "default") -> "Floats":
        with self._reading() as loaded:
            vectors = loaded.space(space)
            return vectors.vector(vectors.row(find_word(self._store, word, pos)))

    def prefer(
        self,
        word: str,
        relation: str,
        filler: str | None = None,
        *,
        pos: str | None = None,
        direction: str | None = None,
        top: int = 10,
    ) -> Preference:
        """A slot's likeliest fillers, or the probability of one filler, seen or not."""
        from semdb.preferences.plausibility import prefer

        with self._reading(top) as loaded:
            return prefer(
                loaded.preferences, word, relation, filler, pos=pos, direction=direction, top=top
            )

    def meaning(
        self,
        word: str,
        *,
        pos: str | None = None,
        space: str | None = None,
        method: str = "selpref",
        **parameters: float,
    ) -> "Meaning":
        """A word as Erk and Padó's (v, R, R⁻¹). `parameters` are `threshold` and `power`."""
        from semdb.preferences.methods import PaperMethod

        with self._reading() as loaded:
            entry, structured = find_word(self._store, word, pos), loaded.structured(space)
            structured.space.row(entry)
            return structured.meaning(
                entry.lemma, loaded.space().row(entry), PaperMethod(method, **parameters)
            )
