"""The corpus's uses of a word that are most like a given use."""

from collections.abc import Sequence

import numpy as np

from semdb.preferences.table import Context
from semdb.regions.results import NearUse
from semdb.spaces.similarity import best_first
from semdb.store.words import Entry
from semdb.uses.stored import CorpusUses

# Chosen by hand: among the best 30, a sentence loses 0.001 for each character over or under 70.
_SHORTLIST, _IDEAL_CHARACTERS, _CHARACTERS_PER_POINT = 30, 70, 1000


def nearest_uses(
    corpus: CorpusUses, word: Entry, links: Sequence[Context], count: int
) -> list[NearUse]:
    """The word's uses whose dependencies are most like these, short sentences first."""
    space = corpus.preferences.space
    uses = corpus.links(space.row(word))
    if not (links and len(uses.position)):
        return []
    token = np.cumsum(uses.first_of_token()) - 1
    scores, total = np.zeros(token[-1] + 1), 0.0
    # A rare filler tells more about a use than "she" does.
    weights = corpus.preferences.rarity(np.array([link.filler for link in links]))
    for link, weight in zip(links, weights, strict=True):
        same_slot = corpus.slot_index_of_id[uses.slot_id] == link.slot_index
        fillers, which = np.unique(uses.filler[same_slot], return_inverse=True)
        match = np.zeros(len(scores))  # of each token's most similar filler in this slot
        np.maximum.at(match, token[same_slot], space.similarities(link.filler, fillers)[which])
        scores += weight * match
        total += weight
    best = best_first(scores, max(_SHORTLIST, count))
    best = best[scores[best] > 0]
    if not len(best):
        return []
    found = corpus.finder.sentences(uses.position[np.searchsorted(token, best)])
    examples = {
        found.text(number): NearUse(
            found.text(number),
            found.documents[number][1],
            *found.span(number, int(found.token[number])),
            score=round(score / total, 3),
        )
        for number, score in enumerate(scores[best].tolist())
    }
    return sorted(
        examples.values(),
        key=lambda e: abs(len(e.text) - _IDEAL_CHARACTERS) / _CHARACTERS_PER_POINT - e.score,
    )[:count]
