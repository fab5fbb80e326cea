"""The paper's two kinds of region, and our mean of both, as scikit-learn classifiers.

The second of the two classes is "inside".
"""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import euclidean_distances
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from semdb.arrays import Floats, Ints
from semdb.regions.erk2009.gain_ratio import gain_ratios
from semdb.regions.erk2009.manhattan import manhattan_distances
from semdb.regions.settings import INSIDE_ABOVE

_FLOATS = (np.float64, np.float32)
_DISTANCES_AT_ONCE = 10_000_000
_PAPER_NEIGHBORS = 5
_SENSITIVITY = 20.0  # chosen by hand


class _Region(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    _LEARNED: tuple[str, ...] = ()

    def fit(self, X: Any, y: Any) -> Self:
        points, y = validate_data(self, X, y, dtype=_FLOATS)
        check_classification_targets(y)
        self.classes_, inside = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(
                "Only binary classification is supported. A region needs points inside and"
                f" outside, and y has {len(self.classes_)} class(es)."
            )
        self._fit(points, inside)
        return self

    def predict_proba(self, X: Any) -> Floats:
        check_is_fitted(self)
        inside = self._membership(validate_data(self, X, dtype=_FLOATS, reset=False)).astype(float)
        return np.column_stack([1 - inside, inside])

    def predict(self, X: Any) -> Any:
        inside = self.predict_proba(X)[:, 1] > INSIDE_ABOVE
        return self.classes_[inside.astype(int)]

    def learned(self, prefix: str = "") -> dict[str, Any]:
        """The fitted state as plain arrays, to store without pickle."""
        return {prefix + name: getattr(self, name) for name in self._LEARNED}

    def with_learned(self, arrays: Mapping[str, Any], prefix: str = "") -> Self:
        """Take the state that `learned` gave, with 0 and 1 as the classes."""
        self.classes_ = np.array([0, 1])
        for name in self._LEARNED:
            setattr(self, name, arrays[prefix + name])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _fit(self, points: Floats, inside: Ints) -> None:
        raise NotImplementedError

    def _membership(self, points: Floats) -> Floats:
        raise NotImplementedError


class CenteredRegion(_Region):
    """Log-linear in the squared distance from a center in each dimension.

    The center is the word's type vector; without one, it is the mean of the points inside.
    """

    _LEARNED = ("center_", "weights_", "bias_")

    def __init__(
        self, center: Floats | None = None, C: float = 1.0, balanced: bool = False
    ) -> None:
        self.center = center
        self.C = C
        self.balanced = balanced

    def _fit(self, points: Floats, inside: Ints) -> None:
        self.center_ = points[inside == 1].mean(axis=0) if self.center is None else self.center
        squares = (points - self.center_).astype(np.float64) ** 2
        # Squared counts span many orders of magnitude, and the solver needs one.
        offset, scale = squares.mean(axis=0), squares.std(axis=0)
        scale[scale == 0] = 1
        model = LogisticRegression(
            C=self.C, class_weight="balanced" if self.balanced else None, max_iter=500, tol=3e-4
        )
        model.fit(((squares - offset) / scale).astype(np.float32), inside)
        self.weights_ = model.coef_[0] / scale
        self.bias_ = model.intercept_[0] - self.weights_ @ offset

    def _membership(self, points: Floats) -> Floats:
        return np.asarray(expit((points - self.center_) ** 2 @ self.weights_ + self.bias_))


class DistributedRegion(_Region):
    """The nearest exemplars, by distances scaled to each dimension's range and gain ratio.

    Membership is the `"share"` of the neighbors that are inside, or Nosofsky's `"summed"`
    similarity to all exemplars, which falls by `sensitivity` over the typical squared distance.
    """

    _LEARNED = ("scale_", "exemplars_", "inside_")

    def __init__(
        self,
        n_neighbors: int = _PAPER_NEIGHBORS,
        membership: str = "share",
        sensitivity: float = _SENSITIVITY,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.membership = membership
        self.sensitivity = sensitivity

    def _fit(self, points: Floats, inside: Ints) -> None:
        span = np.ptp(points, axis=0)
        ratios = gain_ratios(points, inside)
        # Equation 5 weighs absolute differences, and equation 2 squared ones.
        weights = ratios if self.membership == "share" else np.sqrt(ratios)
        self.scale_ = (weights / np.where(span > 0, span, 1)).astype(points.dtype)
        self.exemplars_ = points * self.scale_
        self.inside_ = inside

    def _membership(self, points: Floats) -> Floats:
        scaled = (points * self.scale_).astype(self.exemplars_.dtype)
        measure = self._share if self.membership == "share" else self._summed
        batches = gen_batches(len(scaled), _DISTANCES_AT_ONCE // len(self.exemplars_) + 1)
        return np.concatenate([measure(scaled[batch]) for batch in batches])

    def _share(self, points: Floats) -> Floats:
        # Like TiMBL, take all exemplars at the k nearest distances, as far as ties reach here.
        reach = min(4 * self.n_neighbors, len(self.exemplars_))
        search = NearestNeighbors(n_neighbors=reach, metric="precomputed")
        # Fitting only tells it how many exemplars there are.
        search.fit(sparse.eye_array(len(self.exemplars_), format="csr"))
        distance, index = search.kneighbors(
            manhattan_distances(np.array(points, order="C"), np.array(self.exemplars_, order="C"))
        )
        further = np.diff(distance, axis=1, prepend=distance[:, :1]) > 1e-6 * distance
        near = np.cumsum(further, axis=1) < self.n_neighbors
        return np.asarray((self.inside_[index] * near).sum(axis=1) / near.sum(axis=1))

    def _summed(self, points: Floats) -> Floats:
        typical = 2 * float(self.exemplars_.var(axis=0).sum()) or 1
        closeness = euclidean_distances(points, self.exemplars_, squared=True) * (
            -self.sensitivity / typical
        )
        similarity = np.exp(closeness - closeness.max(axis=1, keepdims=True))
        inside = similarity @ self.inside_.astype(similarity.dtype)
        return np.asarray(inside / similarity.sum(axis=1)).clip(0, 1)


class CombinedRegion(_Region):
    """The mean membership of a centered region and of summed similarity to the exemplars.

    Either part lets a point in only when it is surer than the other is against.
    """

    def __init__(
        self, center: Floats | None = None, C: float = 0.1, sensitivity: float = _SENSITIVITY
    ) -> None:
        self.center = center
        self.C = C
        self.sensitivity = sensitivity

    def _fit(self, points: Floats, inside: Ints) -> None:
        self.centered_, self.distributed_ = (part.fit(points, inside) for part in self._parts())

    def _parts(self) -> tuple[_Region, _Region]:
        summed = DistributedRegion(membership="summed", sensitivity=self.sensitivity)
        return CenteredRegion(self.center, self.C, balanced=True), summed

    def learned(self, prefix: str = "") -> dict[str, Any]:
        centered = self.centered_.learned(prefix + "centered_")
        return centered | self.distributed_.learned(prefix + "distributed_")

    def with_learned(self, arrays: Mapping[str, Any], prefix: str = "") -> Self:
        centered, distributed = self._parts()
        self.centered_ = centered.with_learned(arrays, prefix + "centered_")
        self.distributed_ = distributed.with_learned(arrays, prefix + "distributed_")
        return super().with_learned(arrays)

    def _membership(self, points: Floats) -> Floats:
        return (self.centered_._membership(points) + self.distributed_._membership(points)) / 2


def make_estimator(kind: str, center: Floats | None) -> _Region:
    if kind == "distributed":
        return DistributedRegion()
    return CenteredRegion(center) if kind == "centered" else CombinedRegion(center)
