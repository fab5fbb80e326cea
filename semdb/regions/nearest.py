"""The corpus's uses of a word that are most like a given use."""

from collections.abc import Sequence

import numpy as np

from semdb.arrays import Floats, Ints, Mask
from semdb.preferences.table import Context
from semdb.regions.results import NearUse
from semdb.spaces.space import Space
from semdb.store.postings import Postings
from semdb.uses.stored import CorpusUses

_SHORTLIST = 30
_IDEAL_CHARACTERS = 70


def nearest_uses(
    corpus: CorpusUses, row: int, links: Sequence[Context], count: int
) -> list[NearUse]:
    """The word's uses whose dependencies are most like these, short sentences first."""
    uses = corpus.links(row)
    if not (count and links and len(uses.slot_id)):
        return []
    token = np.cumsum(uses.first_of_token()) - 1
    scores, total = np.zeros(token[-1] + 1), 0.0
    for slot, filler, _ in links:
        # A rare filler tells more about a use than "she" does.
        weight = np.log(corpus.preferences.frequency[0] / corpus.preferences.frequency[filler] + 1)
        same_slot = corpus.slot_index_of_id[uses.slot_id] == slot
        scores += weight * _best_match(corpus.preferences.space, uses, token, same_slot, filler)
        total += weight
    best = np.argsort(-scores, kind="stable")[: max(_SHORTLIST, count)]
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
        examples.values(), key=lambda e: abs(len(e.text) - _IDEAL_CHARACTERS) / 1000 - e.score
    )[:count]


def _best_match(space: Space, uses: Postings, token: Ints, same_slot: Mask, filler: int) -> Floats:
    fillers, which = np.unique(uses.filler[same_slot], return_inverse=True)
    best = np.zeros(token[-1] + 1)
    np.maximum.at(best, token[same_slot], space.similarities(filler, fillers)[which])
    return best
