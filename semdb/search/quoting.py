"""The sentences of some postings, with the words to highlight."""

import numpy as np

from semdb.parsing.parses import Parses
from semdb.parsing.targets import links_of
from semdb.parsing.triples import extract_triples
from semdb.search.results import Example
from semdb.store import fields, triples
from semdb.store.postings import Postings
from semdb.store.sentences import SentenceFinder

_SENTENCES_AT_ONCE = 500


def quote(
    finder: SentenceFinder, postings: Postings, *, mark_fillers: bool = False
) -> list[Example]:
    """An example for each entry."""
    return [
        example
        for first in range(0, len(postings.position), _SENTENCES_AT_ONCE)
        for example in _quote(
            finder, postings.only(slice(first, first + _SENTENCES_AT_ONCE)), mark_fillers
        )
    ]


def _quote(finder: SentenceFinder, postings: Postings, mark_fillers: bool) -> list[Example]:
    found = finder.sentences(postings.position)
    parses = found.stored.parses
    marked = [_particles(parses, token) for token in found.token.tolist()]
    if mark_fillers:
        # The index has the filler's word but not its place, which the parse gives.
        slots, arcs = (
            triples.slots(finder.store, postings.slot_id.tolist()),
            extract_triples(parses),
        )
        for tokens, token, slot, filler in zip(
            marked,
            found.token.tolist(),
            postings.slot_id.tolist(),
            postings.filler.tolist(),
            strict=True,
        ):
            tokens += [
                link.token
                for link in links_of(arcs, token)
                if (link.relation, link.direction) == slots[slot]
                and found.stored.word_id[link.token] == filler
            ]
    examples = []
    for number, (document_id, name) in enumerate(found.documents):
        span = found.span(number, int(found.token[number]))
        marks = sorted({found.span(number, token) for token in marked[number]} - {span})
        metadata = fields.values_by_field(finder.store, document_id)
        examples.append(Example(found.text(number), name, *span, marks, metadata))
    return examples


def _particles(parses: Parses, token: int) -> list[int]:
    dependents = np.flatnonzero(parses.head == token).tolist()
    return [i for i in dependents if parses.labels[parses.label[i]] == "compound:prt"]
