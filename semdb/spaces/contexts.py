"""What counts as a word's context. Each function takes tokens and gives (word, context) pairs.

Tokens come as their row in the vocabulary, or -1 if they have none.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask, join
from semdb.parsing.triples import Triples
from semdb.spaces.settings import PathValue

# 1/length is counted in twelfths, so that its sums are exact in any order.
LENGTH_UNIT = 12
# Padó and Lapata's (2007) obliqueness hierarchy.
_RELATION_VALUES = {"nsubj": 5, "obj": 4, "obl": 3, "nmod:poss": 2}


class Pairs(NamedTuple):
    word: Ints
    context: Ints
    value: Ints | None = None  # None counts each pair once


def window_pairs(rows: Ints, span: Ints, width: int) -> Iterator[Pairs]:
    """Words within `width` tokens of each other, in the same numbered span."""
    for distance in range(1, width + 1):
        left, right = rows[:-distance], rows[distance:]
        near = (span[:-distance] == span[distance:]) & (left >= 0) & (right >= 0)
        left, right = left[near], right[near]
        yield Pairs(left, right)
        yield Pairs(right, left)


def adjacent_pairs(
    rows: Ints, fillers: Ints, sentence: Ints, offsets: list[int], edge: int
) -> Iterator[Pairs]:
    """For each offset: words, and the filler so many places away, or `edge` past the sentence."""
    own = np.flatnonzero(rows >= 0)
    words, own_sentence, margin = rows[own], sentence[own], max(map(abs, offsets))
    fillers, sentence = np.pad(fillers, margin), np.pad(sentence, margin, constant_values=-1)
    for offset in offsets:
        place = own + (margin + offset)
        filler = np.where(sentence[place] == own_sentence, fillers[place], edge)
        known = np.flatnonzero(filler >= 0)
        yield Pairs(words[known], filler[known])


def pairs_around(rows: Ints, is_link: Mask) -> Iterator[Pairs]:
    """The words on the two sides of a linking token, both ways round."""
    before = np.flatnonzero(is_link[1:-1] & (rows[:-2] >= 0) & (rows[2:] >= 0))
    yield Pairs(rows[before], rows[before + 2])
    yield Pairs(rows[before + 2], rows[before])


def path_pairs(rows: Ints, triples: Triples, length: int, value: PathValue) -> Iterator[Pairs]:
    """Words at the two ends of each path of up to `length` triples, in either direction."""
    ranks = [
        _RELATION_VALUES.get(r, _RELATION_VALUES.get(r.split(":")[0], 1)) for r in triples.relations
    ]
    source = np.concatenate([triples.head, triples.dependent])
    target = np.concatenate([triples.dependent, triples.head])
    rank = np.tile(np.array(ranks, dtype=np.int64)[triples.relation], 2)
    path, highest = [source, target], rank
    for steps in range(1, length + 1):
        if steps > 1:
            shorter, edge = join(path[-1], source)
            fresh = np.all([tokens[shorter] != target[edge] for tokens in path], axis=0)
            shorter, edge = shorter[fresh], edge[fresh]
            path = [*(tokens[shorter] for tokens in path), target[edge]]
            highest = np.maximum(highest[shorter], rank[edge])
        known = (rows[path[0]] >= 0) & (rows[path[-1]] >= 0)
        values = np.full(len(known), LENGTH_UNIT // steps) if value == "length" else highest
        ends = rows[path[0][known]], rows[path[-1][known]]
        yield Pairs(*ends, None if value == "plain" else values[known])
