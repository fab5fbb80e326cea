"""Words and sentences to ask about, drawn from a store at random with a seed."""

import random
from collections import defaultdict
from itertools import chain, zip_longest

import semdb
from semdb.store.words import Entry

_WORDS_OF_EACH_BAND = 250
_FREQUENT_WORDS = 1000
_RARE_USES = range(10, 31)  # enough for a vector and a region
_REGIONS = 20
_LONGEST_SENTENCE = 400


class Questions:
    """Frequent and rare nouns, verbs and adjectives take turns in every list. None repeats."""

    def __init__(self, database: semdb.Database) -> None:
        listed = [
            Entry(0, word.word, word.pos, word.frequency)
            for word in database.words(top=100_000).words
            if word.pos in ("noun", "verb", "adj")
        ]
        bands = {
            "frequent": [w for w in listed[:_FREQUENT_WORDS] if w.frequency > _RARE_USES[-1]],
            "rare": [w for w in listed if w.frequency in _RARE_USES],
        }
        self.bands = {
            name: random.Random(0).sample(band, min(_WORDS_OF_EACH_BAND, len(band)))
            for name, band in bands.items()
        }
        self.words = [word for word in chain(*zip_longest(*self.bands.values())) if word]
        self.pairs = [(a.lemma, b.lemma) for a, b in zip(self.words, self.words[::-1], strict=True)]

        verbs, nouns = ([w.lemma for w in self.words if w.pos == pos] for pos in ("verb", "noun"))
        self.slots = [(verbs[n % len(verbs)], "nsubj", noun) for n, noun in enumerate(nouns)]

        self.regions: dict[str, list[str]] = defaultdict(list)
        for word in self.words[-_REGIONS:]:
            self.regions[word.pos].append(word.lemma)
        # A sentence of the corpus for each word, and a region to test it against.
        self.uses: list[tuple[semdb.Request, str]] = []
        for number, (_, lemma, pos, _) in enumerate(self.words):
            (use,) = database.examples(lemma, pos=pos, order="random", top=1).examples
            if len(use.text) <= _LONGEST_SENTENCE and (regions := self.regions.get(pos)):
                request = semdb.Request(use.text, use.text[use.start : use.stop], use.start, pos)
                self.uses.append((request, regions[number % len(regions)]))
