"""A word's uses in the corpus, as probes and as sentences."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.preferences.table import Preferences
from semdb.regions.probes import Probe
from semdb.regions.results import NearUse
from semdb.store import postings, triples
from semdb.store.postings import Postings
from semdb.store.sentences import SentenceFinder

_SHORTLIST = 30
_IDEAL_CHARACTERS = 70


class CorpusUses:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences, self._space = preferences, preferences.space
        self._store = preferences.space.store
        slots, index = triples.slots(self._store), preferences.columns.slot_index
        self._slot_index = np.full(max(slots, default=0) + 1, -1)
        self._slot_index[list(slots)] = [index.get(slot, -1) for slot in slots.values()]

    @cached_property
    def _finder(self) -> SentenceFinder:
        return SentenceFinder(self._store)

    def links(self, row: int) -> Postings:
        """The word's uses in reading order, numbered as in the preferences."""
        uses = postings.postings_of(self._store, int(self._space.vocabulary.word_id[row]))
        uses = uses._replace(slot=self._slot_index[uses.slot], filler=self._space.rows(uses.filler))
        uses = uses.only((uses.slot >= 0) & (uses.filler >= 0))
        return uses.only(np.argsort(self._finder.places(uses.position), kind="stable"))

    def sample(self, row: int, count: int, *, with_sentences: bool) -> list[Probe]:
        """Up to `count` uses that differ from each other, drawn with a fixed seed."""
        uses = self.links(row)
        bounds = uses.token_bounds()
        drawn = np.random.default_rng(0).permutation(len(bounds) - 1)[: 3 * count]
        distinct = {
            tuple(
                sorted(zip(uses.slot[a:b].tolist(), uses.filler[a:b].tolist(), strict=True))
            ): uses.position[a]
            for a, b in zip(bounds[drawn], bounds[drawn + 1], strict=True)
        }
        probes = [Probe(row, links) for links in distinct][:count]
        if not (with_sentences and probes):
            return probes
        found = self._finder.sentences(np.array(list(distinct.values())[:count], dtype=np.int64))
        rows = (self._space.rows(found.other_words(number)) for number in range(len(probes)))
        return [
            probe._replace(sentence=r[r >= 0].tolist())
            for probe, r in zip(probes, rows, strict=True)
        ]

    def nearest(self, row: int, links: Sequence[tuple[int, int]], count: int) -> list[NearUse]:
        """The word's uses whose dependencies are most like these, short sentences first."""
        uses = self.links(row)
        if not (count and links and len(uses.slot)):
            return []
        token = np.cumsum(uses.first_of_token()) - 1
        scores, total = np.zeros(token[-1] + 1), 0.0
        for slot, filler in links:
            # A rare filler tells more about a use than "she" does.
            weight = np.log(
                self._preferences.frequency[0] / self._preferences.frequency[filler] + 1
            )
            scores += weight * self._best_match(uses, token, slot, filler)
            total += weight
        best = np.argsort(-scores, kind="stable")[: max(_SHORTLIST, count)]
        best = best[scores[best] > 0]
        if not len(best):
            return []
        found = self._finder.sentences(uses.position[np.searchsorted(token, best)])
        examples = {
            found.text(number): NearUse(
                found.text(number),
                found.documents[number][1],
                *found.span(number, int(found.token[number])),
                score=round(score / total, 3),
            )
            for number, score in enumerate(scores[best].tolist())
        }
        return sorted(
            examples.values(), key=lambda e: abs(len(e.text) - _IDEAL_CHARACTERS) / 1000 - e.score
        )[:count]

    def _best_match(self, uses: Postings, token: Ints, slot: int, filler: int) -> Floats:
        same_slot = np.flatnonzero(uses.slot == slot)
        fillers, which = np.unique(uses.filler[same_slot], return_inverse=True)
        best = np.zeros(token[-1] + 1)
        np.maximum.at(best, token[same_slot], self._space.similarities(filler, fillers)[which])
        return best
