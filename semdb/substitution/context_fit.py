"""Features of how well each candidate fits the target's place in this sentence."""

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.parsing.words import PRONOUN
from semdb.preferences.chance import PRIOR_COUNT, densities, log_ratio
from semdb.preferences.table import Context, Preferences
from semdb.spaces.space import AlignedSpace
from semdb.uses.context_counts import ContextCounts, count_contexts
from semdb.uses.use import Use

Features = dict[str, Floats]

_COUNT_ONLY = ("next_function", "second_function")


def fit_of(preferences: Preferences, seen: ContextCounts, rows: Ints, vectors: Floats) -> Features:
    """Further measures of a context whose filler is a word. `rows[0]` is the target."""
    context, space = seen.context, preferences.space
    weight = seen.likeness**2
    relative_frequency = preferences.frequency[seen.fillers] / preferences.frequency[context.filler]
    expected = seen.expected[:, None] * relative_frequency
    near_pmi, near_types = densities(seen.counts, expected, weight, relative_frequency)
    above_chance = np.maximum(log_ratio(seen.counts, expected), 0)
    inverse, target = preferences.columns.inverse(context.slot_index), int(rows[0])
    return {
        # How densely the word's own fillers surround this one: Erk's (2009) idea of a region.
        "near_pmi": near_pmi,
        "near_types": near_types,
        "near_shared": np.log1p(np.minimum(above_chance, above_chance[0]) @ weight),
        # What the filler expects in this place: Erk and Padó's (2008) inverse preference.
        "expected": vectors
        @ preferences.centroid(context.filler, inverse, int(space.vocabulary.pos[target])),
        "sense": vectors @ preferences.expected_near(context, target),
    }


def slot_fit(preferences: Preferences, slot: int, rows: Ints, totals: Floats) -> Floats:
    """How readily each word takes the slot at all."""
    return np.log((totals[:, slot] + PRIOR_COUNT) / (preferences.frequency[rows] + 20))


def context_kind(preferences: Preferences, context: Context, *, adjacent: bool) -> str:
    if (
        context.filler >= preferences.columns.word_count
        or preferences.space.vocabulary.pos[context.filler] == PRONOUN
    ):
        filler = "function"
    else:
        filler = "word"
    relation = preferences.columns.slots[context.slot_index].relation
    if adjacent:
        return f"{'next' if relation in ('-1', '+1') else 'second'}_{filler}"
    if filler == "function":
        return "pronoun"
    return (
        "argument"
        if relation.partition(":")[0] in ("nsubj", "obj", "amod", "compound", "nmod", "obl")
        else "other_link"
    )


def context_features(
    preferences: Preferences, use: Use, rows: Ints
) -> list[tuple[ContextCounts, Features]]:
    """Each context's share of the features. The shares add up."""
    contexts = [*use.links, *use.adjacent]
    slots = np.array([context.slot_index for context in use.links], dtype=np.int64)
    totals = np.array([preferences.counts_of(row).slot_totals[slots] for row in rows.tolist()])
    vectors = preferences.space.vectors(rows)
    kinds = [
        context_kind(preferences, c, adjacent=i >= len(use.links)) for i, c in enumerate(contexts)
    ]
    shares = []
    for index, seen in enumerate(count_contexts(preferences, contexts, rows)):
        fit = {"pmi": log_ratio(seen.counts[:, 0], seen.expected)}
        if kinds[index] not in _COUNT_ONLY:
            fit |= fit_of(preferences, seen, rows, vectors)
        scale = kinds.count(kinds[index]) ** -0.5
        share = {f"{kinds[index]}.{name}": values * scale for name, values in fit.items()}
        if index < len(use.links):
            share["link.slot"] = slot_fit(preferences, index, rows, totals) * len(use.links) ** -0.5
        shares.append((seen, share))
    return shares


def topic_features(topic: AlignedSpace, frequency: Floats, use: Use, rows: Ints) -> Features:
    """How related each word is to the rest of the sentence."""
    known = topic.has(use.nearby) & (use.nearby != use.row)
    if not known.any():
        return {}
    nearby = use.nearby[known]
    related = topic.vectors(rows) @ topic.vectors(nearby).T
    rarity = np.log(frequency[0] / frequency[nearby] + 1)
    near = rarity / (2 + use.distance[known])
    return {
        "topic.mean": related @ rarity / (rarity.sum() + 5),
        "topic.near": related @ near / (near.sum() + 1),
    }
