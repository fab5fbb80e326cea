"""A word's senses in WordNet, and the words that each of them is linked to."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats
from semdb.parsing.targets import Target
from semdb.pretrained.wordnet import Synset, WordNet

# A substitute can be linked so. The other relations lead to words with another meaning.
CLOSE = ("synonym", "similar", "related", "hypernym", "hyponym", "base")
OPPOSED = ("antonym", "near_antonym")
# A synset has its sisters' and hyponyms' links only up to so many. Chosen by hand.
_MOST_LINKED = 60
_REACH = 6  # tokens from the target to the far end of a set phrase
_CONTENT = ("NOUN", "VERB", "ADJ", "PROPN")


class Link(NamedTuple):
    sense: int  # an index into `Senses.synsets`
    relation: str
    offset: int  # of the other word's synset
    rivals: int  # how many synsets the sense has in this relation


class Senses(NamedTuple):
    synsets: list[Synset]
    shares: Floats  # of the word's uses in general English
    links: dict[str, list[Link]]  # by the other word
    definitions: list[set[str]]  # the words of each


class WordNetLinks:
    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.senses = lru_cache(2000)(self._senses)
        self.shares = lru_cache(50_000)(self._shares)

    def _shares(self, lemma: str, pos: str) -> dict[int, float]:
        """Each synset's share of the lemma's uses. An untagged sense counts by its rank."""
        senses = (sense for sense in self.wordnet.tagged(lemma) if sense.pos == pos)
        weights = {sense.offset: sense.uses + sense.number**-0.5 for sense in senses}
        total = sum(weights.values())
        return {offset: weight / total for offset, weight in weights.items()}

    def log_share_of_pos(self, lemma: str, pos: str) -> float:
        """How seldom "green" is a verb."""
        senses = self.wordnet.tagged(lemma)
        own = sum(sense.uses for sense in senses if sense.pos == pos)
        return math.log((1 + own) / (1 + sum(sense.uses for sense in senses)))

    def expression_around(self, target: Target) -> str | None:
        """The longest of WordNet's set phrases that holds the target and another content word."""
        tokens = target.sentence_tokens()
        near = range(
            max(target.token - _REACH, tokens.start), min(target.token + _REACH + 1, tokens.stop)
        )
        forms, own = [target.parses.form_at(token) for token in near], target.token - near.start
        spans = [
            forms[start:stop] for start in range(own + 1) for stop in range(own + 1, len(forms) + 1)
        ]
        for first, *rest in sorted(spans, key=len, reverse=True):
            if sum(form.upos in _CONTENT for form in (first, *rest)) > 1:
                # A verb's phrase is inflected at its start, and a noun's at its end.
                texts = [form.text for form in (first, *rest)]
                for words in (texts, [first.lemma, *texts[1:]], [*texts[:-1], rest[-1].lemma]):
                    if self.wordnet.tagged(phrase := " ".join(words).lower()):
                        return phrase
        return None

    def _senses(self, lemma: str, pos: str) -> Senses:
        shares, links = self.shares(lemma, pos), defaultdict(list)
        synsets = self.wordnet.senses(lemma, pos) if shares else []
        for sense, synset in enumerate(synsets):
            for relation, others in self._related(synset).items():
                # One opposite among many is no less an opposite.
                is_opposed = relation in OPPOSED
                for other in others if is_opposed else others[:_MOST_LINKED]:
                    link = Link(sense, relation, other.offset, 1 if is_opposed else len(others))
                    for word in filter(str.islower, other.lemmas):
                        links[word].append(link)
            for adverb in self._adverbs_like(synset):
                links[adverb].append(Link(sense, "base", next(iter(self.shares(adverb, pos))), 1))
        links.pop(lemma, None)
        definitions = [set(re.findall("[a-z]+", s.gloss.partition('"')[0])) for s in synsets]
        return Senses(synsets, np.array([shares[s.offset] for s in synsets]), links, definitions)

    def _related(self, synset: Synset) -> dict[str, list[Synset]]:
        def further(synsets: list[Synset], *relations: str) -> list[Synset]:
            linked = (self.wordnet.linked(s, name) for s in synsets for name in relations)
            return [other for others in linked for other in others if other != synset]

        related = self.wordnet.related(synset)
        above = [*related["hypernym"], *further(related["hypernym"], "hypernym")]
        opposites = further(above * (synset.pos == "verb"), "antonym")
        return related | {
            "sister": further(related["hypernym"], "hyponym"),
            "cluster": further(related["similar"] * synset.is_satellite, "similar"),
            # To rise is a way to increase, and to decline a way to do the opposite.
            "near_antonym": opposites
            + further(related["antonym"] + opposites, "similar", "hyponym", "related"),
        }

    def _adverbs_like(self, synset: Synset) -> Iterator[str]:
        """Adverbs have few links of their own, so these go through their adjectives."""
        for base in self.wordnet.linked(synset, "base") * (synset.pos == "adv"):
            for similar in (base, *self.wordnet.linked(base, "similar")):
                for adjective in similar.lemmas:
                    stem = re.sub("le$", "", re.sub("ic$", "ical", re.sub("y$", "i", adjective)))
                    if self.shares(f"{stem}ly", "adv"):
                        yield f"{stem}ly"
