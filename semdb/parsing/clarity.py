"""How well a sentence would serve as a quotation: short, complete and free of clutter."""

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.parsing.parses import SENTENCE_START, Parses
from semdb.parsing.tree import Tree

CLEAREST = 15

_IDEAL_TOKENS = (8, 16)
_FULL_STOPS = frozenset(".!?。؟।")
_PLAIN_MARKS = frozenset(",-，、")


def clarity(parses: Parses) -> Ints:
    """For each token, its sentence's grade from 0 to CLEAREST."""
    tree, sentence = Tree(parses), parses.sentence_numbers()
    first = np.flatnonzero(parses.flagged(SENTENCE_START))
    length = np.diff(first, append=len(parses))

    def count(tokens: Mask) -> Ints:
        return np.add.reduceat(tokens[:-1], first, dtype=np.int64)

    stop = tree.where("text", _FULL_STOPS.__contains__)
    plain = stop | tree.where("text", _PLAIN_MARKS.__contains__)
    opens_well = tree.where("text", lambda text: text[:1].isalpha() and not text[0].islower())
    main_subject = tree.labelled("nsubj:*", "csubj:*", "expl:*") & tree.labelled("root")[tree.head]
    faults = (
        1.5 * np.maximum(_IDEAL_TOKENS[0] - length, 0)
        + 4.5 * np.log2(np.maximum(length / _IDEAL_TOKENS[1], 1))
        + 4 * ~stop[first + length - 1]
        + 3 * ~opens_well[first]
        + 4 * (count(main_subject) == 0)
        + np.minimum(count(tree.upos("NUM", "SYM", "X", "PUNCT") & ~plain), 4)
        + np.minimum(count(tree.upos("PROPN")), 4) / 2
        + tree.upos("CCONJ")[first]
    )
    return np.asarray(np.clip(CLEAREST - faults, 0, CLEAREST).astype(np.int8)[sentence])
