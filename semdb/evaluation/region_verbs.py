"""The data of Erk (2009): verbs from WordNet, and their objects in two halves of a corpus."""

import zlib
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from semdb.arrays import within_ranges
from semdb.parsing.words import PARTS_OF_SPEECH
from semdb.pretrained.wordnet import Synset, WordNet
from semdb.spaces.counts import Counts
from semdb.store import passages, postings, triples
from semdb.store.connection import Store
from semdb.store.sentences import ids_in_reading_order
from semdb.store.slots import DEPENDENTS
from semdb.store.subcorpora import Subcorpus

# The paper's limits, which are for half of the written British National Corpus.
_PAPER_TOKENS = 45_000_000
_MIN_OBJECTS = 50
_OBJECT_FREQUENCY = (270, 6500)


class VerbData:
    """Verbs and objects are rows of the training half's vocabulary."""

    def __init__(self, store: Store, wordnet: WordNet) -> None:
        ids = np.random.default_rng(0).permutation(ids_in_reading_order(store)).tolist()
        halves = ids[: len(ids) // 2], ids[len(ids) // 2 :]
        self.counts = Counts(Subcorpus(store, None, halves[0]))
        self.scale = self.counts.tokens / _PAPER_TOKENS
        self._wordnet = wordnet
        training, test = self._objects(store, halves)
        self._verbs = {
            self.counts.lemmas[verb]: verb
            for verb, objects in training.items()
            if len(objects) >= max(_MIN_OBJECTS * self.scale, 2)
        }
        self.training = {verb: np.array(sorted(training[verb])) for verb in self._verbs.values()}
        self.test = {
            verb: np.array(sorted(test[verb] - training[verb]), dtype=np.int64)
            for verb in self.training
        }

        self.monosemous = [verb for verb in sorted(self.training) if self.senses(verb) == 1]
        roots = [self._synsets(verb)[0] for verb in self.monosemous]
        self.direct_hypernyms = self._verbs_in(above := self._linked(roots, "hypernym"))
        while further := self._linked(above, "hypernym") - above:
            above |= further
        self.hypernyms = self._verbs_in(above)
        self.families = {v for verb in self.direct_hypernyms for v in (verb, *self.hyponyms(verb))}

    def senses(self, verb: int) -> int:
        return len(self._synsets(verb))

    def hyponyms(self, verb: int) -> list[int]:
        below = self._verbs_in(self._linked(self._synsets(verb), "hyponym"))
        return [other for other in below if other != verb]

    def synonyms(self, verb: int) -> list[int]:
        return [other for other in self._verbs_in(self._synsets(verb)) if other != verb]

    def is_for_tuning(self, verb: int) -> bool:
        """A quarter of the verbs are for tuning, and are never scored."""
        return zlib.crc32(self.counts.lemmas[verb].encode()) % 4 == 0

    def _synsets(self, verb: int) -> list[Synset]:
        return self._wordnet.senses(self.counts.lemmas[verb], "verb")

    def _linked(self, synsets: Iterable[Synset], relation: str) -> set[Synset]:
        return {other for synset in synsets for other in self._wordnet.linked(synset, relation)}

    def _verbs_in(self, synsets: Iterable[Synset]) -> list[int]:
        return sorted(
            {self._verbs[name] for s in synsets for name in s.lemmas if name in self._verbs}
        )

    def _objects(self, store: Store, halves: Iterable[list[int]]) -> list[dict[int, set[int]]]:
        vocabulary = self.counts.vocabulary
        low, high = (limit * self.scale for limit in _OBJECT_FREQUENCY)
        is_verb = np.append(vocabulary.pos == PARTS_OF_SPEECH.index("verb"), False)
        is_noun, frequency = vocabulary.pos == PARTS_OF_SPEECH.index("noun"), vocabulary.frequency
        # In a tiny corpus the scaled ceiling would leave no word under it.
        is_object = np.append(is_noun & (low <= frequency) & (frequency <= max(high, 100)), False)
        slot_ids = [i for i, slot in triples.slots(store).items() if slot == ("obj", DEPENDENTS)]
        row_of_id = vocabulary.row_of_id()
        ranges = [passages.token_ranges(store, half) for half in halves]
        found: list[dict[int, set[int]]] = [defaultdict(set) for _ in ranges]
        for segment in postings.all_postings(store):
            uses = segment.only(np.isin(segment.slot_id, slot_ids))
            verb, noun = (row_of_id.take(ids, mode="clip") for ids in (uses.word, uses.filler))
            for objects, half in zip(found, ranges, strict=True):
                wanted = is_verb[verb] & is_object[noun] & within_ranges(uses.position, *half)
                for v, n in zip(verb[wanted].tolist(), noun[wanted].tolist(), strict=True):
                    objects[v].add(n)
        return found
