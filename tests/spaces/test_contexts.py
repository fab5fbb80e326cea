import numpy as np
import pytest
from scipy import sparse

from semdb.parsing.triples import Triples
from semdb.spaces.contexts import count_pairs, keep_frequent_contexts, path_pairs, window_pairs
from semdb.spaces.reduction import left_singular_vectors

# Old(0) dogs(1) chase(2) cats(3).
TRIPLES = Triples(["amod", "nsubj", "obj"], np.array([1, 2, 2]), np.arange(3), np.array([0, 1, 3]))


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
    counts = count_pairs(path_pairs(np.arange(4), TRIPLES, length, value), (4, 4)).toarray()
    assert counts[[0, 3]] == pytest.approx(np.array([from_old, from_cats]))


def test_windows_skip_unknown_words_and_stop_at_the_span():
    rows, span = np.array([0, -1, 1, 2, 0]), np.array([0, 0, 0, 0, 1])
    counts = count_pairs(window_pairs(rows, span, 2), (3, 3)).toarray()
    assert counts.tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]


def test_the_most_frequent_contexts_are_kept():
    counts = sparse.csr_array(np.array([[1, 0, 4, 2], [0, 0, 1, 2]]))
    assert keep_frequent_contexts(counts, 2).toarray().tolist() == [[4, 2], [1, 2]]


def test_the_svd_agrees_with_lapack():
    random = np.random.default_rng(0)
    dense = (random.normal(size=(60, 30)) * 0.7 ** np.arange(30)) @ random.normal(size=(30, 90))
    ours = left_singular_vectors(sparse.csr_array(dense.astype(np.float32)), 5)
    exact = np.linalg.svd(dense)[0][:, :5]
    assert np.abs(ours.T @ exact) == pytest.approx(np.eye(5), abs=1e-2)
