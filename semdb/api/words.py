"""Methods about words out of context."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from semdb.api.session import Session
from semdb.errors import SemdbError
from semdb.preferences.questions import SlotQuestion
from semdb.preferences.results import Preference
from semdb.store.lookup import find_word
from semdb.summary.contents import summarise, summarise_spaces
from semdb.summary.results import Info, SpaceInfo
from semdb.words.completion import completions
from semdb.words.neighbors import neighbors_of
from semdb.words.report import report_word, word_count
from semdb.words.results import Measure, Neighbors, Similarity, WordCount, WordList, WordReport
from semdb.words.similarity import similarity_of

if TYPE_CHECKING:
    from semdb.arrays import Floats
    from semdb.preferences.structured import Meaning


class Words(Session):
    def info(self) -> Info:
        with self._reading():
            return summarise(self._store)

    def spaces(self) -> list[SpaceInfo]:
        with self._reading():
            return summarise_spaces(self._store)

    def query(
        self,
        word: str,
        *,
        pos: str | None = None,
        top: int = 10,
        space: str = "default",
        where: str | None = None,
        measure: Measure = "logdice",
        min_count: int | None = None,
    ) -> WordReport:
        """A word's neighbors, and the typical fillers of each of its relations."""
        with self._reading(top) as loaded:
            scope = loaded.scope(where, space)
            return report_word(
                loaded, scope, word, pos, top=top, space=space, measure=measure, min_count=min_count
            )

    def neighbors(
        self,
        word: str,
        *,
        pos: str | None = None,
        top: int = 10,
        space: str = "default",
        where: str | None = None,
    ) -> Neighbors:
        """Only the neighbors of `query`. A word without a vector is an error."""
        with self._reading(top) as loaded:
            scope = loaded.scope(where, space)
            found = neighbors_of(loaded, scope, scope.find_word(word, pos), top, space)
        return replace(found, notes=[*scope.notes, *found.notes])

    def words(
        self,
        pattern: str | None = None,
        *,
        pos: str | None = None,
        where: str | None = None,
        top: int = 50,
    ) -> WordList:
        """The most frequent words. In `pattern`, * stands for any text and ? for one character."""
        from semdb.words.listing import list_words

        with self._reading(top) as loaded:
            return list_words(loaded.subcorpus(where), pattern, pos, top)

    def complete(self, prefix: str, *, top: int = 10) -> list[WordCount]:
        """The word that `prefix` stands for, then the commonest with a lemma or form so begun."""
        with self._reading(top):
            return [word_count(entry) for entry in completions(self._store, prefix, top)]

    def similarity(
        self, a: str, b: str, *, pos: str | None = None, space: str = "default", top: int = 10
    ) -> Similarity:
        """How alike two words are, and the `top` contexts that they share."""
        with self._reading(top) as loaded:
            return similarity_of(loaded.scope(None, space), loaded.space(space), a, b, pos, top)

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

    def prefer_many(
        self, questions: Iterable[SlotQuestion], *, top: int = 10
    ) -> list[Preference | SemdbError]:
        """For each question its answer, or the error that it met. Quicker than one at a time."""
        from semdb.preferences.plausibility import prefer_all

        asked = list(questions)  # first, since a generator may itself ask the store
        with self._reading(top) as loaded:
            return list(prefer_all(loaded.preferences, asked, top))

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
