"""A vector for each use of one word, made to tell its senses apart."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from semdb.arrays import Floats, Ints, encode
from semdb.parsing.words import PRONOUN
from semdb.preferences.chance import densities, log_ratio
from semdb.preferences.table import Context, Preferences
from semdb.spaces.space import AlignedSpace
from semdb.uses.context_counts import ContextCounts, count_contexts
from semdb.uses.use import Use

# Chosen on LS07's trial part and CoInCo.
_WEIGHTS = {"expected": 1.0, "links": 0.8, "adjacent": 0.6, "fillers": 0.6, "sentence": 1.2}


def token_vectors(preferences: Preferences, topic: AlignedSpace, uses: Sequence[Use]) -> Floats:
    """A row for each use. It is short where the context says little, and zero where nothing."""
    space, row = preferences.space, uses[0].row
    rivals = np.append(row, space.stored_neighbors(row)[0])
    links, has_link = _incidence(uses, lambda use: use.links)
    adjacent, has_adjacent = _incidence(uses, lambda use: use.adjacent)
    fillers = np.array([link.filler for link in links], dtype=np.int64)
    strong_links = has_link * _strengths(preferences, row, links, fillers)
    expected = [preferences.expected_near(link, row) for link in links]
    parts = {
        # Erk and Padó's word in context: what its syntactic neighbors expect in its place.
        "expected": strong_links @ np.reshape(expected, (len(links), space.stored.dimensions)),
        "links": has_link @ _fits(preferences, links, rivals),
        "adjacent": has_adjacent @ _fits(preferences, adjacent, rivals),
        "fillers": strong_links @ topic.vectors(fillers),
        "sentence": _sentence_topics(preferences, topic, uses),
    }
    return np.hstack([_WEIGHTS[name] * _standardised(part) for name, part in parts.items()])


def _incidence(
    uses: Sequence[Use], contexts_of: Callable[[Use], Sequence[Context]]
) -> tuple[list[Context], sparse.csr_array]:
    """The distinct contexts, and a matrix of which use has which."""
    contexts, column = encode(c._replace(text="") for use in uses for c in contexts_of(use))
    starts = np.cumsum([0, *(len(contexts_of(use)) for use in uses)])
    return contexts, sparse.csr_array(
        (np.ones(len(column)), column, starts), (len(uses), len(contexts))
    )


def _strengths(preferences: Preferences, row: int, links: list[Context], fillers: Ints) -> Floats:
    frequency, slots = (
        preferences.frequency,
        np.array([link.slot_index for link in links], np.int64),
    )
    seen = preferences.counts_of(row).at(slots * preferences.columns.width + fillers)
    chance = frequency[fillers] * frequency[row] / frequency.sum()
    is_pronoun = preferences.space.vocabulary.pos[fillers] == PRONOUN
    return np.asarray(np.log1p((seen + 0.5) / (chance + 1)) * np.where(is_pronoun, 0.3, 1))


def _fits(preferences: Preferences, contexts: list[Context], rivals: Ints) -> Floats:
    """For each context, which of the word's neighbors it favors."""
    fits = [_fit(preferences, seen) for seen in count_contexts(preferences, contexts, rivals)]
    matrix = np.reshape(fits, (len(contexts), len(rivals)))
    return np.asarray(matrix - matrix.mean(axis=1, keepdims=True))


def _fit(preferences: Preferences, seen: ContextCounts) -> Floats:
    filler = seen.context.filler
    if filler >= preferences.columns.word_count:
        return log_ratio(seen.counts[:, 0], seen.expected) / 2
    relative = preferences.frequency[seen.fillers] / preferences.frequency[filler]
    fit, _ = densities(seen.counts, np.outer(seen.expected, relative), seen.likeness**2, relative)
    return fit / 2 if preferences.space.vocabulary.pos[filler] == PRONOUN else fit


def _sentence_topics(preferences: Preferences, topic: AlignedSpace, uses: Sequence[Use]) -> Floats:
    """Schütze's context vector, in which rare, near and related words count most."""
    row, frequency = uses[0].row, preferences.frequency
    words, column = np.unique(np.concatenate([use.nearby for use in uses]), return_inverse=True)
    vectors = topic.vectors(words)
    rarity = np.minimum(np.log(frequency[0] / frequency[words] + 1), 5) * (words != row)
    relatedness = 0.03 + np.maximum(vectors @ topic.vectors([row])[0], 0)
    nearness = (2 + np.concatenate([use.distance for use in uses])) ** -0.5
    starts = np.cumsum([0, *(len(use.nearby) for use in uses)])
    weights = (rarity * relatedness)[column] * nearness
    return np.asarray(
        sparse.csr_array((weights, column, starts), (len(uses), len(words))) @ vectors
    )


def _standardised(part: Floats) -> Floats:
    """Long rows come close to length one, and what all rows have in common is taken out."""
    lengths = np.linalg.norm(part, axis=1, keepdims=True)
    if not lengths.any():
        return part
    scale = 1 / (lengths + np.median(lengths[lengths > 0]) / 2)
    part, lengths = part * scale, lengths * scale
    return np.asarray(part - lengths * (part.sum(axis=0) / lengths.sum()))
