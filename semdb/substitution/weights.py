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
from semdb.substitution.registry import (
    FIT,
    REENCODED,
    FeatureGroup,
    Features,
    combined_groups,
    feature_groups,
    mismatch,
)

Weights = Mapping[str, float]

# Written by benchmarks/fit_ranker.py and benchmarks/fit_combined.py.
COUNTS_WEIGHTS = ShippedModel("ranker", Path(__file__).parent / "counts/weights.json")
COMBINED_WEIGHTS = ShippedModel("combined ranker", Path(__file__).parent / "combined/weights.json")
MODEL_KEY = "language_model"
_REFITTED = "ranker (refitted)"


class Kind(NamedTuple):
    """A kind of list: where its weights are, and the features that they weigh."""

    name: str
    shipped: ShippedModel
    groups: tuple[FeatureGroup, ...]


def counts_kind(*, generated: bool, lexicon: bool) -> Kind:
    name = ("generated" if generated else "given") + "+lexicon" * lexicon
    return Kind(name, COUNTS_WEIGHTS, tuple(feature_groups(lexicon=lexicon)))


def combined_kind(*, generated: bool, wordnet: bool) -> Kind:
    """Without `wordnet`, for a target that WordNet lacks."""
    name = ("generated" if generated else "given") + "+model" + "+wordnet" * wordnet
    return Kind(name, COMBINED_WEIGHTS, tuple(combined_groups(wordnet=wordnet)))


def reencoded_kind(*, generated: bool) -> Kind:
    return Kind(
        ("generated" if generated else "given") + "+reencoded", COMBINED_WEIGHTS, (REENCODED,)
    )


FIT_KIND = Kind("fit", COMBINED_WEIGHTS, (FIT,))


def load_weights(store: Store, kind: Kind, *, shipped_only: bool = False) -> Weights:
    refitted = not shipped_only and (read_model(store, _REFITTED) or {}).get(kind.name)
    weights: Weights = refitted or kind.shipped.read(store).get(kind.name, {})
    if faults := mismatch(
        [key for key in weights if "/" not in key], kind.groups, of_sentence=False
    ):
        mend = (
            command("refit", neural=REENCODED in kind.groups or None)
            if refitted
            else command("build")
        )
        problem = f"The store's weights for {kind.name} lists were fitted for other features"
        raise NotBuiltError(f"{problem} ({faults}). Run " + mend + " again.")
    return weights


def notes_on_model(store: Store, name: str) -> list[str]:
    """Weights say which language model they were fitted with. Another one scores differently."""
    fitted = (COMBINED_WEIGHTS.read(store) | (read_model(store, _REFITTED) or {}))[MODEL_KEY]
    note = f"The weights were fitted with {fitted.partition('@')[0]}, so scores and fits are rough."
    return [note + " " + command("refit") + " fits them to this model."] * (fitted != name)


def store_refitted_weights(store: Store, by_kind: Mapping[str, Weights | str]) -> None:
    write_model(store, _REFITTED, (read_model(store, _REFITTED) or {}) | dict(by_kind))


def reset_weights(store: Store) -> None:
    drop_model(store, _REFITTED)


def weighted_sum(features: Features, weights: Weights, pos: str) -> Floats:
    factors = [weights[name] + weights.get(f"{pos}/{name}", 0) for name in features]
    return np.asarray(np.array(factors) @ np.array(list(features.values())))
