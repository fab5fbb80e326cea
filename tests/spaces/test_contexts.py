import numpy as np
import pytest

from semdb.parsing.triples import Triples
from semdb.spaces.blocks.workers import Workers
from semdb.spaces.contexts import LENGTH_UNIT, adjacent_pairs, path_pairs, window_pairs
from semdb.spaces.matrices import count_pairs

# Old(0) dogs(1) chase(2) cats(3).
TRIPLES = Triples(["amod", "nsubj", "obj"], np.array([1, 2, 2]), np.arange(3), np.array([0, 1, 3]))


def counted(pairs, words):
    (block,) = count_pairs(pairs, np.ones(words, dtype=int), words, Workers())
    return block.toarray()


@pytest.mark.parametrize(
    ("length", "value", "from_old", "from_cats"),
    [
        (1, "plain", [0, 1, 0, 0], [0, 0, 1, 0]),
        (2, "plain", [0, 1, 1, 0], [0, 1, 1, 0]),
        (3, "length", [0, 1, 1 / 2, 1 / 3], [1 / 3, 1 / 2, 1, 0]),
        (4, "relation", [0, 1, 5, 5], [5, 5, 4, 0]),
    ],
)
def test_paths(length, value, from_old, from_cats):
    counts = counted(path_pairs(np.arange(4), TRIPLES, length, value), 4)
    counts /= LENGTH_UNIT if value == "length" else 1
    assert counts[[0, 3]] == pytest.approx(np.array([from_old, from_cats]))


def test_windows_skip_unknown_words_and_stop_at_the_span():
    rows, span = np.array([0, -1, 1, 2, 0]), np.array([0, 0, 0, 0, 1])
    counts = counted(window_pairs(rows, span, 2), 3)
    assert counts.tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_adjacent_tokens_end_at_the_sentence():
    # Two sentences: "the(7) dog(0) ?" and "bark(1) dog(0)". The third token is no filler.
    rows, fillers = np.array([-1, 0, -1, 1, 0]), np.array([7, 0, -1, 1, 0])
    found = adjacent_pairs(rows, fillers, np.array([1, 1, 1, 2, 2]), [-1, 1], edge=9)
    before, after = ([*zip(pairs.word, pairs.context, strict=True)] for pairs in found)
    assert before == [(0, 7), (1, 9), (0, 1)]
    assert after == [(1, 0), (0, 9)]
