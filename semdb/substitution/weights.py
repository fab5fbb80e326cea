"""The ranker's weights: those that ship, and those that a user has refitted.

Each kind of list has its own. Their keys name exactly the features that they were fitted for. A key
such as "verb/cosine" adds to the weight of "cosine" where the target is a verb.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from semdb.arrays import Floats
from semdb.errors import NotBuiltError
from semdb.messages import command
from semdb.store.connection import Store
from semdb.store.models import ShippedModel, drop_model, read_model, write_model
from semdb.substitution.features.registry import Features, feature_groups, mismatch

Weights = Mapping[str, float]

# Written by benchmarks/fit_ranker.py.
RANKER_WEIGHTS = ShippedModel("ranker", Path(__file__).with_name("weights.json"))
_REFITTED = "ranker (refitted)"


class ListKind(NamedTuple):
    generated: bool  # or else the user gave the candidates
    lexicon: bool
    neural: bool

    def __str__(self) -> str:
        source = "generated" if self.generated else "given"
        return source + "+lexicon" * self.lexicon + "+neural" * self.neural


def load_weights(store: Store, kind: ListKind, *, shipped_only: bool = False) -> Weights:
    refitted = not shipped_only and (read_model(store, _REFITTED) or {}).get(str(kind))
    weights: Weights = refitted or RANKER_WEIGHTS.read(store).get(str(kind), {})
    groups = feature_groups(lexicon=kind.lexicon, neural=kind.neural)
    if faults := mismatch([key for key in weights if "/" not in key], groups, of_sentence=False):
        mend = command("refit", neural=kind.neural or None) if refitted else command("build")
        problem = f"The store's weights for {kind} lists were fitted for other features"
        raise NotBuiltError(f"{problem} ({faults}). Run " + mend + " again.")
    return weights


def store_refitted_weights(store: Store, by_kind: dict[str, Weights]) -> None:
    write_model(store, _REFITTED, (read_model(store, _REFITTED) or {}) | by_kind)


def reset_weights(store: Store) -> None:
    drop_model(store, _REFITTED)


def weighted_sum(features: Features, weights: Weights, pos: str) -> Floats:
    factors = [weights[name] + weights.get(f"{pos}/{name}", 0) for name in features]
    return np.asarray(np.array(factors) @ np.array(list(features.values())))
