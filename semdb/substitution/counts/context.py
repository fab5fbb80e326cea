"""Features of how well each candidate fits the target's place in this sentence."""

import numpy as np

from semdb.arrays import Ints
from semdb.preferences.chance import PRIOR_COUNT, log_ratio
from semdb.preferences.table import Context, Preferences
from semdb.spaces.columns import ADJACENT
from semdb.spaces.space import AlignedSpace
from semdb.substitution.registry import Features
from semdb.uses.context_counts import ContextCounts, count_contexts
from semdb.uses.use import Use

_ARGUMENTS = ("nsubj", "obj", "amod", "compound", "nmod", "obl")
# Added to denominators, so that a rare word or a short sentence says little. Chosen by hand.
_PRIOR_USES, _PRIOR_RARITY = 20, 5


def context_features(
    preferences: Preferences, use: Use, rows: Ints
) -> list[tuple[ContextCounts, Features]]:
    """Each context's share of the features, which are named by its kind. The shares add up."""
    contexts, vectors = [*use.links, *use.adjacent], preferences.space.vectors(rows)
    kinds = [_kind(preferences, context) for context in contexts]
    target, shares = int(rows[0]), []
    for kind, seen in zip(kinds, count_contexts(preferences, contexts, rows), strict=True):
        fit = {"pmi": seen.pmi()}
        if not kind.endswith("function"):
            # How densely the word's own fillers surround this one: Erk's (2009) idea of a region.
            fit["near_pmi"], fit["near_types"] = seen.densities()
            excess = np.maximum(log_ratio(seen.counts, seen.expected), 0)
            fit["near_shared"] = np.log1p(np.minimum(excess, excess[0]) @ seen.similarity**2)
            # What the filler expects in this place: Erk and Padó's (2008) inverse preference.
            fit["expected"] = vectors @ preferences.expected(seen.context, preferences.pos[target])
            fit["sense"] = vectors @ preferences.expected_near(seen.context, target)
        scale = kinds.count(kind) ** -0.5
        shares.append((seen, {f"{kind}.{name}": values * scale for name, values in fit.items()}))
    # How readily each word takes a dependency's slot at all.
    for link, (_, share) in zip(use.links, shares, strict=False):
        totals = np.array([preferences.slot_totals(row)[link.slot_index] for row in rows.tolist()])
        rate = (totals + PRIOR_COUNT) / (preferences.frequency[rows] + _PRIOR_USES)
        share["link.slot"] = np.log(rate) * len(use.links) ** -0.5
    return shares


def _kind(preferences: Preferences, context: Context) -> str:
    relation, direction = preferences.columns.slots[context.slot_index]
    is_content = preferences.is_content_word(context.filler)
    if direction == ADJACENT:
        place = "next" if abs(int(relation)) == 1 else "second"
        return f"{place}_word" if is_content else f"{place}_function"
    if not is_content:
        return "pronoun"
    return "argument" if relation.partition(":")[0] in _ARGUMENTS else "other_link"


def topic_features(preferences: Preferences, topic: AlignedSpace, use: Use, rows: Ints) -> Features:
    """How related each word is to the rest of the sentence, in which rare words count most."""
    known = topic.has(use.nearby) & (use.nearby != use.row)
    if not known.any():
        return {}
    related = topic.vectors(rows) @ topic.vectors(use.nearby[known]).T
    rarity = preferences.rarity(use.nearby[known])
    near = rarity / (2 + use.distance[known])
    return {
        "topic.mean": related @ rarity / (rarity.sum() + _PRIOR_RARITY),
        "topic.near": related @ near / (near.sum() + 1),
    }
