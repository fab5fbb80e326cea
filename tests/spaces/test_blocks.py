"""Work in blocks gives what the plain calculation gives, however small the blocks are."""

import numpy as np
import pytest
from scipy import sparse

from semdb.errors import StoreError
from semdb.progress import SILENT
from semdb.spaces import neighbors
from semdb.spaces.blocks.products import for_products
from semdb.spaces.blocks.spill import BlockMatrix, SpillFile
from semdb.spaces.blocks.workers import Workers, spans
from semdb.spaces.contexts import Pairs
from semdb.spaces.matrices import count_pairs, weight_matrix
from semdb.spaces.reduction import left_singular_vectors
from semdb.spaces.similarity import similarities

TIGHT, ROOMY = Workers(threads=3, cells=40), Workers(threads=1)


def in_blocks(dense, rows=7):
    return [sparse.csr_array(dense[span].astype(np.float32)) for span in spans(len(dense), rows)]


def joined(blocks):
    return sparse.vstack(list(blocks)).toarray()


@pytest.mark.parametrize("workers", [TIGHT, ROOMY])
@pytest.mark.parametrize("valued", [False, True])
def test_counts_equal_a_plain_count(workers, valued):
    random = np.random.default_rng(0)
    word, context = random.zipf(1.5, (2, 3000)) % 25 + 2
    value = random.integers(1, 9, 3000) if valued else None
    pairs = (Pairs(word[s], context[s], value[s] if valued else None) for s in spans(3000, 30))
    expected = np.zeros((30, 40))
    np.add.at(expected, (word, context), value if valued else 1)
    counts = count_pairs(pairs, np.bincount(word, minlength=30), 40, workers)
    assert np.array_equal(joined(counts), expected)


def test_columns_may_be_numbered_past_32_bits():
    pairs = [Pairs(np.array([1, 1], dtype=np.int32), np.array([2**33, 2**33]))]
    (block,) = count_pairs(pairs, np.array([1, 2]), 2**34, ROOMY)
    assert (block.indices.tolist(), block[1, 2**33]) == ([2**33], 2)


@pytest.mark.parametrize("workers", [Workers(cells=2), ROOMY])
def test_the_most_frequent_contexts_are_kept_and_weighed_against_all(workers):
    # Columns sum to 1, 0, 5, 4 and 4, and rows to 8 and 6. Of equal columns the earlier stays.
    counts = BlockMatrix(in_blocks(np.array([[1, 0, 4, 2, 1], [0, 0, 1, 2, 3]]), 1), None)
    weights = weight_matrix(counts, "ratio", 2, 1, workers)
    assert weights.contexts.tolist() == [2, 3]
    expected = [[4 / 8 * 14 / 5, 2 / 8 * 14 / 4], [1 / 6 * 14 / 5, 2 / 6 * 14 / 4]]
    assert joined(weights.blocks) == pytest.approx(np.array(expected))


def singular_vectors(dense, count, workers):
    return left_singular_vectors(for_products(in_blocks(dense), workers), count, workers, SILENT)


@pytest.mark.parametrize(("rank", "asked", "given"), [(30, 5, 5), (4, 20, 4)])
def test_the_svd_agrees_with_lapack(rank, asked, given):
    random = np.random.default_rng(0)
    dense = (random.normal(size=(60, rank)) * 0.7 ** np.arange(rank)) @ random.normal(
        size=(rank, 90)
    )
    ours = singular_vectors(dense, asked, ROOMY)
    exact = np.linalg.svd(dense)[0][:, :given]
    assert np.abs(ours.T @ exact) == pytest.approx(np.eye(given), abs=1e-3)


def test_threads_and_block_sizes_change_no_bit_of_the_svd():
    dense = sparse.random_array((2500, 300), density=0.02, rng=0).toarray()
    assert np.array_equal(
        singular_vectors(dense, 70, Workers(3, 2000)), singular_vectors(dense, 70, ROOMY)
    )


@pytest.mark.parametrize("measure", ["cosine", "lin"])
def test_neighbors_equal_a_full_sort(monkeypatch, measure):
    monkeypatch.setattr(neighbors, "_TILE_ROWS", 16)
    random = np.random.default_rng(0)
    # Four ones in each row make every score exact, and many of them equal.
    vectors = random.permuted(np.tile(np.float32([1] * 4 + [0] * 12), (100, 1)), axis=1)
    vectors[5] = 0
    group = np.append(random.integers(2, size=97), [2, 2, 3])
    found = neighbors.all_neighbors(vectors, group, 10, measure, TIGHT, SILENT)
    scores = similarities(vectors, vectors, measure) * (group[:, None] == group) * (1 - np.eye(100))
    for row in range(100):
        best = [
            other for other in np.argsort(-scores[row], kind="stable")[:10] if scores[row, other]
        ]
        assert found.rows[row].tolist() == best + [-1] * (10 - len(best))
        assert found.scores[row, : len(best)].tolist() == scores[row, best].tolist()


def test_a_full_disk_is_explained(tmp_path):
    resource = pytest.importorskip("resource")
    piles, limits = SpillFile(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(StoreError, match=r"temporary file in .* Free some space"):
            piles.add(0, bytes(2000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())
