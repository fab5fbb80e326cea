"""Stored parses as CoNLL-U."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from semdb.exporting.contractions import with_articles
from semdb.exporting.destination import text_output
from semdb.exporting.lemmas import with_exported_lemmas
from semdb.exporting.requests import (
    ConlluExport,
)
from semdb.ingestion.identity.repeats import DIGEST_COMMENT
from semdb.parsing.parses import NO_TOKEN, PARAGRAPH_START, SENTENCE_START, SPACE_AFTER, Parses
from semdb.progress import Progress
from semdb.store import listing, state
from semdb.store.connection import Store
from semdb.store.corrections import stored_corrections
from semdb.store.documents import counted_ids, digest_of, metadata_of
from semdb.store.listing import Heading, Place
from semdb.store.passages import read_passages
from semdb.store.selection import choose_documents

_TOKENS_AT_ONCE = 400_000
_MISC = ("SpaceAfter=No", "_")


def export_conllu(store: Store, request: ConlluExport, progress: Progress) -> int:
    with text_output(request.output, store) as file:
        where = request.where
        ids, notes = (counted_ids(store), []) if where is None else choose_documents(store, where)
        for note in notes:
            progress.warn("Note: " + note)
        return write_conllu(file, store, ids, progress)


def write_conllu(
    file: IO[str], store: Store, document_ids: Iterable[int], progress: Progress
) -> int:
    """Returns the number of documents."""
    headings = listing.headings(store, document_ids)
    places = [place for heading in headings for place in listing.passages_of(store, heading.id)]
    progress.stage("Writing CoNLL-U", sum(place.tokens for place in places))
    documents = groupby(_passages(store, places, progress), lambda passage: passage[0].document_id)
    language = state.recorded_language(store)
    for number, (name, (document_id, passages)) in enumerate(
        zip(_distinct_names(headings), documents, strict=True), 1
    ):
        file.write(f"# newdoc id = {name}\n")
        if number == 1 and language:
            file.write(f"# language = {language}\n")
        file.write(f"{DIGEST_COMMENT}{digest_of(store, document_id)}\n")
        for field, value in metadata_of(store, document_id):
            file.write(f"# meta::{field} = {_plainly(value)}\n")
        sentences = (sentence for _, sentences in passages for sentence in sentences)
        for count, (opening, lines) in enumerate(sentences, 1):
            file.write(f"{opening}# sent_id = {number}-{count}\n{lines}\n")
    return len(headings)


def _distinct_names(headings: list[Heading]) -> list[str]:
    """One file is one collection, so a name that several collections have gets its own in front."""
    uses = Counter(heading.name for heading in headings)
    return [h.name if uses[h.name] == 1 else f"{h.collection}/{h.name}" for h in headings]


def _plainly(value: object) -> object:
    """1e-05 would come back as text."""
    return np.format_float_positional(value) if isinstance(value, float) else value


def _passages(
    store: Store, places: list[Place], progress: Progress
) -> Iterator[tuple[Place, list[tuple[str, str]]]]:
    corrections, language = stored_corrections(store), state.recorded_language(store)
    chunk_of = np.cumsum([place.tokens for place in places]) // _TOKENS_AT_ONCE
    for _, indexes in groupby(range(len(places)), chunk_of.__getitem__):
        chunk = [places[index] for index in indexes]
        parses = read_passages(store, [place.start for place in chunk]).parses
        starts = np.flatnonzero(parses.flagged(SENTENCE_START))
        sentences = _sentences(with_articles(with_exported_lemmas(parses, corrections, language)))
        cuts = starts.searchsorted(np.cumsum([0, *(place.tokens for place in chunk)]))
        for place, (start, stop) in zip(chunk, pairwise(cuts), strict=True):
            yield place, sentences[start:stop]
        progress.advance(len(parses), len(parses))


def _sentences(parses: Parses) -> list[tuple[str, str]]:
    """For each sentence, what comes before its id and what comes after."""
    starts = np.flatnonzero(parses.flagged(SENTENCE_START))
    first = starts[parses.sentence_numbers()]
    number = np.arange(len(parses)) - first + 1
    head = np.where(parses.head == NO_TOKEN, 0, parses.head - first + 1)
    space = parses.flagged(SPACE_AFTER).astype(np.int64)
    numerals = _texts(f"{n}\t" for n in range(number.max() + 1))
    analyses = _texts(
        f"{f.text}\t{f.lemma or '_'}\t{f.upos or '_'}\t{f.xpos or '_'}\t{f.feats or '_'}\t"
        for f in parses.forms
    )
    endings = _texts(f"{label or '_'}\t_\t{misc}\n" for label in parses.labels for misc in _MISC)
    rows = np.column_stack(
        [numerals[number], analyses[parses.form], numerals[head], endings[2 * parses.label + space]]
    )
    for start, last, surface in _multiword_tokens(parses):
        span = f"{number[start]}-{number[last]}\t{surface}" + "\t_" * 7
        rows[start, 0] = f"{span}\t{_MISC[space[last]]}\n{rows[start, 0]}"
        rows[start : last + 1, 3] = endings[2 * parses.label[start : last + 1] + 1]

    surfaces = _texts(f.text if f.surface is None else f.surface for f in parses.forms)
    text = np.column_stack([surfaces[parses.form], _texts(["", " "])[space]]).ravel().tolist()
    cells = rows.ravel().tolist()
    opens_paragraph = parses.flagged(PARAGRAPH_START)[starts].tolist()
    return [
        (
            "# newpar\n" * opens,
            f"# text = {''.join(text[2 * a : 2 * b]).strip()}\n{''.join(cells[4 * a : 4 * b])}",
        )
        for opens, (a, b) in zip(
            opens_paragraph, pairwise([*starts.tolist(), len(parses)]), strict=True
        )
    ]


def _multiword_tokens(parses: Parses) -> Iterator[tuple[int, int, str]]:
    """(first word, last word, how they are written), as for the "zu dem" of "zum"."""
    continues = np.append(np.array([f.surface == "" for f in parses.forms])[parses.form], False)
    for start in np.flatnonzero(continues[1:] & ~continues[:-1]).tolist():
        last, form = start, parses.form_at(start)
        while continues[last + 1]:
            last += 1
        yield start, last, form.surface or form.text


def _texts(values: Iterable[str]) -> NDArray[Any]:
    return np.array(list(values), dtype=object)
