"""The ranker's weights: those that ship, and the store's own copy."""

import json
from collections.abc import Mapping
from importlib import resources

import numpy as np

from semdb.arrays import Floats
from semdb.store.connection import Store
from semdb.store.models import drop_model, read_model, write_model

# For each kind of list, a weight for each feature. "verb/cosine" adds to "cosine" for verbs.
Weights = dict[str, dict[str, float]]

_SHIPPED, _REFITTED = "ranker", "ranker (refitted)"


def kind_of_list(*, generated: bool, lexicon: bool, neural: bool) -> str:
    return ("generated" if generated else "given") + "+lexicon" * lexicon + "+neural" * neural


def store_shipped_weights(store: Store) -> None:
    write_model(
        store,
        _SHIPPED,
        json.loads(resources.files(__package__).joinpath("weights.json").read_bytes()),
    )


def shipped_weights(store: Store) -> Weights:
    return dict(read_model(store, _SHIPPED))


def current_weights(store: Store) -> Weights:
    return shipped_weights(store) | (read_model(store, _REFITTED) or {})


def store_refitted_weights(store: Store, weights: Weights) -> None:
    write_model(store, _REFITTED, (read_model(store, _REFITTED) or {}) | weights)


def reset_weights(store: Store) -> None:
    drop_model(store, _REFITTED)


def weighted_sum(
    features: Mapping[str, Floats], weights: Mapping[str, float], pos: str, size: int
) -> Floats:
    if not features:
        return np.zeros(size)
    factors = [weights.get(name, 0) + weights.get(f"{pos}/{name}", 0) for name in features]
    return np.asarray(np.array(factors) @ np.array(list(features.values())))
