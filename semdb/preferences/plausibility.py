"""How plausible a filler is in a slot, whether or not the corpus showed it there."""

import numpy as np
from rapidfuzz import process

from semdb.arrays import Floats
from semdb.errors import SemdbError, UsageError, WordError
from semdb.preferences.headings import heading
from semdb.preferences.table import Preferences
from semdb.results.words import Filler, Preference
from semdb.spaces.catalog import lag_notes
from semdb.spaces.similarity import best_first
from semdb.store import words
from semdb.store.lookup import find_word, readings
from semdb.store.slots import DEPENDENTS, DIRECTIONS, HEADS, Slot
from semdb.store.words import Entry

# How much likeness to the seen fillers counts against sheer frequency. See docs/methods.md.
SHARPNESS = 8.0

_ALIASES = {
    "subj": "nsubj",
    "subject": "nsubj",
    "dobj": "obj",
    "object": "obj",
    "poss": "nmod:poss",
}
# The usual parts of speech of a relation's head and dependent.
_USUAL_POS = {
    "nsubj": ("verb", "noun"),
    "obj": ("verb", "noun"),
    "iobj": ("verb", "noun"),
    "obl": ("verb", "noun"),
    "nmod": ("noun", "noun"),
    "compound": ("noun", "noun"),
    "amod": ("noun", "adj"),
    "advmod": ("verb", "adv"),
}


def filler_probabilities(
    counts: Floats, frequency: Floats, likeness: Floats, sharpness: float = SHARPNESS
) -> Floats:
    """P(filler | slot) for every word, smoothed after Witten and Bell.

    The share kept for new fillers goes to words by their frequency and their likeness to the
    slot's centroid.
    """
    prior = frequency * np.exp(sharpness * likeness)
    novelty = np.count_nonzero(counts)
    return np.asarray((counts + novelty * prior / prior.sum()) / (counts.sum() + novelty))


def prefer(
    preferences: Preferences,
    word_text: str,
    relation: str,
    filler_text: str | None,
    *,
    pos: str | None,
    direction: str | None,
    top: int,
) -> Preference:
    space = preferences.space
    relation = _known_relation(preferences, relation)
    word, slot = _word_and_slot(preferences, word_text, relation, pos, direction)
    row, slot_index = space.row(word), preferences.columns.slot_index[slot]
    seen, seen_counts = preferences.fillers(row, slot_index)
    if not len(seen):
        raise WordError(_empty_slot(preferences, word, slot))
    counts = np.zeros(len(preferences.frequency))
    counts[seen] = seen_counts
    likeness = space.all_vectors() @ preferences.centroid(row, slot_index)
    probability = filler_probabilities(counts, preferences.frequency, likeness)

    def described(rows: list[int]) -> list[Filler]:
        ids = space.vocabulary.word_id[rows].tolist()
        entries = words.by_id(space.store, ids)
        return [
            Filler(entries[i].lemma, entries[i].pos, int(counts[r]), float(f"{probability[r]:.4g}"))
            for i, r in zip(ids, rows, strict=True)
            if i in entries
        ]

    if filler_text is None:
        fillers, similar = described(best_first(probability, top).tolist()), []
    else:
        filler = space.row(_filler(preferences, filler_text, probability))
        others = seen[seen != filler]
        fillers = described([filler])
        similar = described(
            others[best_first(space.similarities(filler, others), min(top, 5))].tolist()
        )
    return Preference(
        word.lemma,
        word.pos,
        *slot,
        heading(slot, word.lemma),
        int(seen_counts.sum()),
        fillers,
        score=None if filler_text is None else fillers[0].score,
        similar=similar,
        notes=lag_notes(space.store, space.stored),
    )


def _known_relation(preferences: Preferences, relation: str) -> str:
    known = {slot.relation for slot in preferences.columns.slots if slot.direction in DIRECTIONS}
    name = _ALIASES.get(relation.lower(), relation.lower())
    if name in known:
        return name
    near = [match[0] for match in process.extract(name, sorted(known), limit=3)]
    raise SemdbError(f"The corpus has no relation {relation!r}. The nearest are {', '.join(near)}.")


def _word_and_slot(
    preferences: Preferences, text: str, relation: str, pos: str | None, direction: str | None
) -> tuple[Entry, Slot]:
    """The reading of the word that has the relation. It is the head, unless it seldom is."""
    if direction not in (None, *DIRECTIONS):
        raise UsageError(f"The direction is {' or '.join(DIRECTIONS)}, not {direction!r}.")
    space = preferences.space
    found = [find_word(space.store, text, pos), *readings(space.store, text, pos)]
    usual = _USUAL_POS.get(relation.partition(":")[0], (None, None))

    def evidence(choice: tuple[Entry, Slot]) -> float:
        word, slot = choice
        if (row := space.rows([word.id])[0]) < 0:
            return -1
        total = preferences.counts_of(int(row)).slot_totals[preferences.columns.slot_index[slot]]
        as_usual = word.pos == usual[DIRECTIONS.index(slot.direction)]
        return float(
            total * (100 if slot.direction == DEPENDENTS else 1) * (1000 if as_usual else 1)
        )

    directions = [direction] if direction else [DEPENDENTS, HEADS]
    return max(((word, Slot(relation, d)) for word in found for d in directions), key=evidence)


def _filler(preferences: Preferences, text: str, probability: Floats) -> Entry:
    """The reading of the filler that suits the slot best."""
    space = preferences.space
    found = [find_word(space.store, text), *readings(space.store, text)]
    return max(found, key=lambda entry: np.append(probability, -1)[space.rows([entry.id])[0]])


def _empty_slot(preferences: Preferences, word: Entry, slot: Slot) -> str:
    totals = preferences.counts_of(preferences.space.row(word)).slot_totals
    slots = [preferences.columns.slots[i] for i in np.argsort(-totals, kind="stable") if totals[i]]
    common = list(dict.fromkeys(s.relation for s in slots if s.direction in DIRECTIONS))[:6]
    return (
        f"The corpus shows no {slot.relation} {slot.direction} of {word.lemma!r} ({word.pos})."
        f" Its commonest relations are: {', '.join(common) or 'none'}."
    )
