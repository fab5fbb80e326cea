import math
import os
import shutil
import subprocess

import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from semdb.regions.erk2009.gain_ratio import gain_ratios
from semdb.regions.erk2009.model import token_vectors
from semdb.regions.estimators import CenteredRegion, CombinedRegion, DistributedRegion

MODELS = [
    CenteredRegion(),
    DistributedRegion(),
    DistributedRegion(membership="summed"),
    CombinedRegion(),
]


def blob_and_surroundings(count, seed):
    """Inside is narrow in the first dimension, and only there."""
    points = np.random.default_rng(seed).uniform(-1, 1, (count, 3))
    return points, (np.abs(points[:, 0]) < 0.3).astype(int)


@parametrize_with_checks(MODELS)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("method", "expected"),
    [("mult", [3, 8]), ("avg", [2, 3]), ("min", [1, 2]), ("sentence", [3, 2])],
)
def test_token_vectors(method, expected):
    assert token_vectors(method, np.array([1, 4]), np.array([3, 2])).tolist() == expected


def test_gain_ratios_worked_out_on_paper():
    # A perfect split; no information; a perfect split with twice the entropy; a constant.
    points = np.array([[0, 0, 0, 7], [0, 1, 1, 7], [1, 0, 2, 7], [1, 1, 3, 7]], dtype=float)
    assert gain_ratios(points, np.array([0, 0, 1, 1])) == pytest.approx([1, 0, 0.5, 0])


def test_the_centered_model_is_sensitive_where_the_region_is_narrow():
    model = CenteredRegion(np.zeros(3)).fit(*blob_and_surroundings(500, 0))
    assert model.weights_[0] < -10 * np.abs(model.weights_[1:]).max()
    odds = model.bias_ + model.weights_ @ [0.04, 0.25, 1]
    assert model.predict_proba([[0.2, -0.5, 1]])[0, 1] == pytest.approx(1 / (1 + math.exp(-odds)))


def test_soft_memberships_worked_out_on_paper():
    points, inside = [[0.0], [1], [3], [4]], [1, 1, 0, 0]
    assert (
        DistributedRegion(3).fit(points, inside).predict_proba([[0.5]])[0, 1] == 0.5
    )  # 0 and 1 tie
    assert DistributedRegion(3).fit(points, inside).predict_proba([[0.4]])[0, 1] == pytest.approx(
        2 / 3
    )
    # Twice the variance is 5, so a sensitivity of 5 leaves exp(-d²).
    summed = DistributedRegion(membership="summed", sensitivity=5).fit(points, inside)
    near, far = math.exp(-2.25) + math.exp(-0.25), math.exp(-2.25) + math.exp(-6.25)
    assert summed.predict_proba([[1.5]])[0, 1] == pytest.approx(near / (near + far))


@pytest.mark.parametrize("model", MODELS)
def test_a_model_learns_and_comes_back_from_plain_arrays(model):
    fitted = type(model)(**model.get_params()).fit(*blob_and_surroundings(600, 0))
    points, inside = blob_and_surroundings(200, 1)
    assert fitted.score(points, inside) > 0.9
    restored = type(model)(**model.get_params()).with_learned(fitted.learned())
    assert np.array_equal(restored.predict_proba(points), fitted.predict_proba(points))


def test_the_distributed_model_agrees_with_timbl(tmp_path):
    if not shutil.which("timbl"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("timbl is not on the PATH")
    random = np.random.default_rng(0)
    points = (random.gamma(2, size=(900, 12)) * 10.0 ** random.integers(0, 3, 12)).round(4)
    points[:, 2:5] = points[:, 2:5].round()  # counts repeat their values
    inside = (
        points[:, 0] / points[:, 0].std()
        + points[:, 1] / points[:, 1].std()
        + random.normal(size=900)
        > 3
    ).astype(int)
    for name, part in (("train", slice(600)), ("test", slice(600, None))):
        np.savetxt(name, np.column_stack([points[part], inside[part]]), ["%.4f"] * 12 + ["%d"], ",")
    command = "timbl -a IB1 -m N -w gr -k 5 -f train -t test -o answers -W weights"
    subprocess.run(command.split(), check=True, capture_output=True)

    section = (tmp_path / "weights").read_text().split("# gr\n")[1].splitlines()[1:13]
    assert gain_ratios(points[:600], inside[:600]) == pytest.approx(
        [float(line.split()[1]) for line in section], abs=1e-6
    )
    ours = DistributedRegion().fit(points[:600], inside[:600]).predict(points[600:])
    assert ours.tolist() == np.loadtxt("answers", delimiter=",")[:, -1].tolist()
