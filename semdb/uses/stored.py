"""Drawing a word's uses from the corpus."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from semdb.parsing.targets import Target, links_of
from semdb.parsing.triples import extract_triples
from semdb.preferences.table import Context, Preferences
from semdb.store import postings, triples
from semdb.store.postings import Postings
from semdb.store.scope import Scope
from semdb.store.sentences import SentenceFinder, stable_random_key
from semdb.store.words import Entry
from semdb.uses.reading import UseReader
from semdb.uses.use import Use, UseContexts


class CorpusUses:
    def __init__(self, preferences: Preferences) -> None:
        self.preferences, self._space = preferences, preferences.space
        self._store = preferences.space.store
        slots, index = triples.slots(self._store), preferences.columns.slot_index
        self.slot_index_of_id = np.full(max(slots, default=0) + 1, -1)
        self.slot_index_of_id[list(slots)] = [index.get(slot, -1) for slot in slots.values()]

    @cached_property
    def finder(self) -> SentenceFinder:
        return SentenceFinder(self._store)

    def links(self, row: int) -> Postings:
        """The word's postings in reading order. Their fillers are rows of the preferences."""
        uses = postings.postings_of(self._store, int(self._space.vocabulary.word_id[row]))
        uses = uses._replace(filler=self._space.rows(uses.filler))
        uses = uses.only((self.slot_index_of_id[uses.slot_id] >= 0) & (uses.filler >= 0))
        return uses.only(np.argsort(self.finder.places(uses.position), kind="stable"))

    def sample(self, row: int, count: int, *, with_sentences: bool) -> list[UseContexts]:
        """Up to `count` uses that differ from each other, drawn with a fixed seed."""
        uses = self.links(row)
        bounds, slot_index = uses.token_bounds(), self.slot_index_of_id[uses.slot_id]
        drawn = np.random.default_rng(0).permutation(len(bounds) - 1)[: 3 * count]
        position_of = {}
        for start, stop in zip(bounds[drawn], bounds[drawn + 1], strict=True):
            links = map(Context, slot_index[start:stop].tolist(), uses.filler[start:stop].tolist())
            position_of[tuple(sorted(links))] = uses.position[start]
        sample = [UseContexts(row, links) for links in position_of][:count]
        if not (with_sentences and sample):
            return sample
        found = self.finder.sentences(np.array(list(position_of.values())[:count], dtype=np.int64))
        rows = (self._space.rows(found.other_words(number)) for number in range(len(sample)))
        return [replace(use, nearby=r[r >= 0]) for use, r in zip(sample, rows, strict=True)]


def sample_uses(
    scope: Scope, finder: SentenceFinder, reader: UseReader, word: Entry, count: int
) -> tuple[Postings, list[Use]]:
    """A posting, and the use as `rank` would read it, for each token of a fixed sample."""
    reader.preferences.space.row(word)  # raises if it has no vector
    drawn = scope.postings(word.id)
    drawn = drawn.only(drawn.first_of_token())
    drawn = drawn.only(np.argsort(stable_random_key(finder.places(drawn.position)))[:count])
    found = finder.sentences(drawn.position)
    parses = found.stored.parses
    triples = extract_triples(parses)
    targets = (Target(parses, t, word.word, links_of(triples, t)) for t in found.token.tolist())
    return drawn, [reader.use_of(target, word, []) for target in targets]
