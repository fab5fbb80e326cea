"""A vector for each use of one word, made to tell its senses apart.

It has five parts, which docs/methods.md describes under "Senses".
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, encode
from semdb.preferences.chance import PRIOR_COUNT
from semdb.preferences.table import Context, Preferences, slots_and_fillers
from semdb.spaces.space import AlignedSpace
from semdb.uses.context_counts import ContextCounts, count_contexts
from semdb.uses.use import Use

# Not fitted, but chosen by hand on LS07's trial part and CoInCo.
_PART_WEIGHTS = {"expected": 1.0, "links": 0.8, "adjacent": 0.6, "fillers": 0.6, "sentence": 1.2}
_PRONOUN_STRENGTH, _MAX_RARITY, _BASE_RELATEDNESS = 0.3, 5, 0.03


def token_vectors(preferences: Preferences, topic: AlignedSpace, uses: Sequence[Use]) -> Floats:
    """A row for each use. It is short where the context says little, and zero where nothing."""
    space, row = preferences.space, uses[0].row
    links, has_link = _incidence([use.links for use in uses])
    adjacent, has_adjacent = _incidence([use.adjacent for use in uses])
    strong_links = has_link * _strengths(preferences, row, links)
    expected = [preferences.expected_near(link, row) for link in links]
    parts = {
        # Erk and Padó's word in context: what its syntactic neighbors expect in its place.
        "expected": strong_links @ np.reshape(expected, (len(links), space.stored.dimensions)),
        "links": has_link @ _fits(preferences, links, row),
        "adjacent": has_adjacent @ _fits(preferences, adjacent, row),
        "fillers": strong_links @ topic.vectors([link.filler for link in links]),
        "sentence": _sentence_topics(preferences, topic, uses),
    }
    return np.hstack([_PART_WEIGHTS[name] * _standardised(part) for name, part in parts.items()])


def _incidence(lists: list[Sequence[Context]]) -> tuple[list[Context], sparse.csr_array]:
    """The distinct contexts, and a matrix of which list has which."""
    contexts, column = encode(context.unspelled() for own in lists for context in own)
    starts, shape = np.cumsum([0, *map(len, lists)]), (len(lists), len(contexts))
    return contexts, sparse.csr_array((np.ones(len(column)), column, starts), shape)


def _strengths(preferences: Preferences, row: int, links: list[Context]) -> Floats:
    """How far above chance the word has each of these dependencies."""
    (slot_indexes, fillers), frequency = slots_and_fillers(links), preferences.frequency
    seen = preferences.counts(row, slot_indexes, fillers)
    chance = frequency[fillers] * frequency[row] / frequency.sum()
    scale = [1 if preferences.is_content_word(filler) else _PRONOUN_STRENGTH for filler in fillers]
    return np.asarray(np.log1p((seen + PRIOR_COUNT) / (chance + 1)) * scale)


def _fits(preferences: Preferences, contexts: list[Context], row: int) -> Floats:
    """For each context, how much it favors the word and each of the word's neighbors."""
    rows = np.append(row, preferences.space.stored_neighbors(row)[0])
    fits = [_fit(preferences, seen) for seen in count_contexts(preferences, contexts, rows)]
    matrix = np.reshape(fits, (len(contexts), len(rows)))
    return np.asarray(matrix - matrix.mean(axis=1, keepdims=True))


def _fit(preferences: Preferences, seen: ContextCounts) -> Floats:
    """Function words and pronouns count half."""
    fit, _ = seen.densities()
    return fit if preferences.is_content_word(seen.context.filler) else fit / 2


def _sentence_topics(preferences: Preferences, topic: AlignedSpace, uses: Sequence[Use]) -> Floats:
    """Schütze's context vector, in which rare, near and related words count most."""
    words, column = np.unique(np.concatenate([use.nearby for use in uses]), return_inverse=True)
    row, vectors = uses[0].row, topic.vectors(words)
    rarity = np.minimum(preferences.rarity(words), _MAX_RARITY) * (words != row)
    relatedness = _BASE_RELATEDNESS + np.maximum(vectors @ topic.vectors([row])[0], 0)
    nearness = (2 + np.concatenate([use.distance for use in uses])) ** -0.5
    starts, shape = np.cumsum([0, *(len(use.nearby) for use in uses)]), (len(uses), len(words))
    weights = (rarity * relatedness)[column] * nearness
    return np.asarray(sparse.csr_array((weights, column, starts), shape) @ vectors)


def _standardised(part: Floats) -> Floats:
    """Long rows come close to length one, and what all rows have in common is taken out."""
    lengths = np.linalg.norm(part, axis=1, keepdims=True)
    if not lengths.any():
        return part
    scale = 1 / (lengths + np.median(lengths[lengths > 0]) / 2)
    part, lengths = part * scale, lengths * scale
    return np.asarray(part - lengths * (part.sum(axis=0) / lengths.sum()))
