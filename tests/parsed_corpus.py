"""A small corpus in CoNLL-U, and its statistics in plain Python, to check semdb's against.

Each word has one form and one part of speech, so its text identifies it.
"""

import math
import random
from collections import Counter

import numpy as np

import semdb

PEOPLE, FOODS = ["man", "woman", "girl", "farmer"], ["bread", "soup", "cake", "apple", "pie"]
FIRMS, EATING = ["bank", "shop", "mill"], ["eat", "cook", "overcook", "taste", "serve"]
OWNING, HEAT = ["own", "manage", "serve"], ["hot", "warm", "cold", "cool"]
ADVERBS = ["often", "again"]
TAGS = {
    **dict.fromkeys(PEOPLE + FOODS + FIRMS, "NOUN"),
    **dict.fromkeys(EATING + OWNING, "VERB"),
    **dict.fromkeys(HEAT, "ADJ"),
    **dict.fromkeys(ADVERBS, "ADV"),
    **{"she": "PRON", "the": "DET", "or": "CCONJ", "and": "CCONJ", ".": "PUNCT"},
}
WORDS = [text for text, tag in TAGS.items() if tag not in ("DET", "CCONJ", "PUNCT")]

# For each token, its head and its relation.
ACTION = [(2, "nsubj"), (0, "root"), (4, "det"), (2, "obj"), (2, "advmod"), (2, "punct")]
QUALITY = [(2, "nsubj"), (0, "root"), (4, "amod"), (2, "obj"), (2, "punct")]
PAIR = [(0, "root"), (3, "cc"), (1, "conj"), (1, "punct")]


def conllu(text, tree):
    rows = enumerate(zip(text.split(), tree, strict=True), 1)
    return "".join(f"{n}\t{w}\t{w}\t{TAGS[w]}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, (h, r)) in rows)


def sentences():
    chance = random.Random(0)

    def draw(words):  # the first of a list is the commonest
        return chance.choices(words, range(len(words), 0, -1))[0]

    for _ in range(150):
        who, when = draw([*PEOPLE, "she"]), draw(ADVERBS)
        yield f"{who} {draw(EATING)} the {draw(FOODS)} {when} .", ACTION
        yield f"{draw(PEOPLE)} {draw(OWNING)} the {draw(FIRMS)} {when} .", ACTION
        yield f"{who} {draw(EATING)} {draw(HEAT)} {draw(FOODS)} .", QUALITY
    joined = {"hot or cold": 2, "hot and cold": 1, "warm or cold": 3, "cool and warm": 60}
    for text, count in (joined | {"cold and cool": 200, "hot and warm": 90}).items():
        yield from [(f"{text} .", PAIR)] * count


class Corpus:
    """A context is (relation, "dependents" or "heads", filler), or (offset, "adjacent", token)."""

    def __init__(self, folder):
        (folder / "c.conllu").write_text("\n".join(conllu(*each) for each in sentences()))
        self.db = semdb.open(folder / "c.db")
        self.db.ingest(folder / "c.conllu", workers=1)
        self.frequency, self.counts = Counter(), {word: Counter() for word in WORDS}
        for text, tree in sentences():
            tokens = text.split()
            for at, word in enumerate(tokens):
                if word in WORDS:
                    self.frequency[word] += 1
                    self.counts[word].update(contexts_of(tokens, tree, at))
        self.vector = {word: self.db.vector(word) for word in WORDS}
        content = [word for word in WORDS if word != "she"]
        self.topic = {word: self.db.vector(word, space="topic") for word in content}

    def use(self, text, tree, target):
        with self.db._reading() as cache:
            return cache.reader.read_one(semdb.Request(conllu(text, tree), target))

    def cosine(self, a, b):
        return float(self.vector[a] @ self.vector[b])

    def like(self, word):
        """The words of its part of speech."""
        return [other for other in WORDS if TAGS[other] == TAGS[word]]

    def share(self, word):
        return self.frequency[word] / sum(self.frequency[other] for other in self.like(word))

    def neighbors(self, word):
        cosines = {other: self.cosine(word, other) for other in self.like(word) if other != word}
        return {other: cosine for other, cosine in cosines.items() if cosine > 1e-4}

    def slot_total(self, word, *slot):
        return sum(n for context, n in self.counts[word].items() if context[:2] == slot)

    def by_chance(self, word, context):
        return self.share(word) * sum(self.counts[other][context] for other in self.like(word))

    def typical_in(self, context, like):
        """The words that have the context, with their weights in its inverse preference."""
        seen = {word: self.counts[word][context] for word in self.like(like)}
        return {
            word: math.log1p(n) * math.log1p(n / (self.by_chance(word, context) + 0.5))
            for word, n in seen.items()
        }

    def around(self, word, context):
        """For the filler and each neighbor: count, count by chance, weight, relative frequency."""
        *slot, filler = context
        for other, cosine in ({filler: 1} | self.neighbors(filler)).items():
            relative = self.frequency[other] / self.frequency[filler]
            chance = self.by_chance(word, context) * relative
            yield self.counts[word][*slot, other], chance, cosine**2, relative

    def density(self, word, context):
        terms = [(n, e, w / max(r, 1) ** 0.5) for n, e, w, r in self.around(word, context)]
        return log_ratio(sum(n * w for n, _, w in terms), sum(e * w for _, e, w in terms))

    def expected_near(self, context, target):
        direction = sum(
            weight * max(self.cosine(word, target), 0) * self.vector[word]
            for word, weight in self.typical_in(context, target).items()
            if word != target
        )
        return direction / (np.linalg.norm(direction) + 0.5)

    def rarity(self, word):
        return math.log(max(self.frequency.values()) / self.frequency[word] + 1)


def contexts_of(tokens, tree, at):
    for index, (head, relation) in enumerate(tree):
        if head - 1 == at and tokens[index] in WORDS:
            yield relation, "dependents", tokens[index]
        if index == at and head:
            yield relation, "heads", tokens[head - 1]
    for offset in (-2, -1, 1, 2):
        yield offset, "adjacent", dict(enumerate(tokens)).get(at + offset, "")


def log_ratio(seen, expected):
    return math.log((seen + 0.5) / (expected + 0.5))
