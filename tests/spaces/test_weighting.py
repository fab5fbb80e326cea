import math

import numpy as np
import pytest
from scipy import sparse, stats

from semdb.spaces.similarity import best_first, nearest_others, similarities
from semdb.spaces.weighting import log_likelihood, weigh

# Rows sum to 4, 12 and 0; columns to 8, 8 and 0; the total is 16.
COUNTS = sparse.csr_array(np.array([[3, 1, 0], [5, 7, 0], [0, 0, 0]], dtype=np.float32))


def weighed(counts, weighting):
    return weigh(counts, weighting, counts.sum(axis=1), counts.sum(axis=0), counts.sum())


@pytest.mark.parametrize(
    ("weighting", "expected"),
    [
        ("raw", [[3, 1], [5, 7]]),
        ("ratio", [[3 / 2, 1 / 2], [5 / 6, 7 / 6]]),
        ("ppmi", [[math.log(3 / 2), 0], [0, math.log(7 / 6)]]),
        (
            "tempered-ppmi",
            [
                [(math.log(1.5) * math.log(4)) ** 0.5, 0],
                [0, (math.log(7 / 6) * math.log(8)) ** 0.5],
            ],
        ),
    ],
)
def test_weights_worked_out_on_paper(weighting, expected):
    weights = weighed(COUNTS, weighting).toarray()
    assert weights[:2, :2] == pytest.approx(np.array(expected), rel=1e-5)
    assert not weights[2].any()
    assert COUNTS[0, 0] == 3


def test_ppmi_smooths_the_contexts():
    # 16 and 1 to the power 0.75 are 8 and 1, so the second context has probability 1/9.
    counts = sparse.csr_array(np.array([[15, 0], [1, 1]], dtype=np.float32))
    assert weighed(counts, "ppmi")[1, 1] == pytest.approx(math.log(0.5 * 9), rel=1e-5)


def test_log_likelihood_is_the_g_test():
    g = stats.chi2_contingency([[3, 1], [5, 7]], correction=False, lambda_="log-likelihood")[0]
    assert log_likelihood(np.array([3.0]), np.array([4.0]), np.array([8.0]), 16)[
        0
    ] == pytest.approx(g)
    assert weighed(COUNTS, "loglik").toarray()[0, :2] == pytest.approx([g, 0], rel=1e-5)


def test_cosine_and_lin():
    first, second = np.array([[3.0, 4, 0]]), np.array([[0.0, 2, 1], [0, 0, 0]])
    assert similarities(first, second)[0] == pytest.approx([8 / (5 * 5**0.5), 0])
    assert similarities(first, second, "lin")[0] == pytest.approx([(4 + 2) / (7 + 3), 0])


def test_ties_go_to_the_earlier():
    assert best_first(np.array([1, 5, 3, 5, 3]), 3).tolist() == [1, 3, 2]


def test_the_quick_neighbor_search_is_exact():
    scores = np.random.default_rng(0).normal(size=5000)
    own = int(scores.argmax())
    assert nearest_others(scores, own, 50).tolist() == np.argsort(-scores)[1:51].tolist()
