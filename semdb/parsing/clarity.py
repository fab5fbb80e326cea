"""How well a sentence would serve as a quotation: short, complete and free of clutter."""

import numpy as np

from semdb.arrays import Ints, Mask
from semdb.parsing.parses import SENTENCE_START, Parses
from semdb.parsing.tree import Tree

CLEAREST = 15

# Chosen by hand: the ideal length in tokens, and the points that each fault costs.
_FEWEST, _MOST = 8, 16
_PER_MISSING_TOKEN, _PER_DOUBLING, _PER_NAME, _MOST_COUNTED = 1.5, 4.5, 0.5, 4
_NO_FULL_STOP, _NO_CAPITAL, _NO_SUBJECT = 4, 3, 4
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
        _PER_MISSING_TOKEN * np.maximum(_FEWEST - length, 0)
        + _PER_DOUBLING * np.log2(np.maximum(length / _MOST, 1))
        + _NO_FULL_STOP * ~stop[first + length - 1]
        + _NO_CAPITAL * ~opens_well[first]
        + _NO_SUBJECT * (count(main_subject) == 0)
        + np.minimum(count(tree.upos("NUM", "SYM", "X", "PUNCT") & ~plain), _MOST_COUNTED)
        + np.minimum(count(tree.upos("PROPN")), _MOST_COUNTED) * _PER_NAME
        + tree.upos("CCONJ")[first]
    )
    return np.asarray(np.clip(CLEAREST - faults, 0, CLEAREST).astype(np.int8)[sentence])
