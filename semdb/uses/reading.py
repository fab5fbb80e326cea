"""Parse a sentence, and find its target and contexts in the vocabulary."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np

from semdb.corpus.cleaning import clean_paragraph
from semdb.errors import SemdbError, TargetError, UsageError
from semdb.messages import with_article
from semdb.parsing.conllu import looks_like_conllu, parse_given
from semdb.parsing.parses import Parses
from semdb.parsing.targets import Target, find_token, links_of, retagged, with_target_apart, word_of
from semdb.parsing.triples import Triples, extract_triples
from semdb.parsing.words import Form, Word
from semdb.preferences.table import Context, Preferences
from semdb.questions.batches import attempt, sole
from semdb.spaces.columns import ADJACENT_TOKENS, SENTENCE_EDGE, adjacent_slot, spelling_of
from semdb.store import state, words
from semdb.store.corrections import corrected
from semdb.store.lookup import find_word, readings
from semdb.store.slots import Slot
from semdb.store.words import Entry
from semdb.uses.requests import UseRequest
from semdb.uses.use import Use

if TYPE_CHECKING:
    from semdb.parsing.parser import Parser

MAX_SENTENCE_CHARACTERS = 10_000
_PARSED_AT_ONCE = 128
# The fast parser saves 4 ms a sentence, and takes as long to start as this many.
_BULK_SENTENCES = 600
_CONLLU_CHARACTERS = 20 * MAX_SENTENCE_CHARACTERS


class UseReader:
    def __init__(self, preferences: Preferences, parser: Callable[[bool], "Parser"]) -> None:
        self.preferences, self._parser = preferences, parser
        self._space = preferences.space
        self._store = preferences.space.store
        self._row = lru_cache(100_000)(self._find_row)
        self._asked_in_batches = 0

    def read(self, requests: Sequence[UseRequest]) -> Iterator[Use | SemdbError]:
        """A use for each request, or what is wrong with it."""
        if len(requests) > 1:
            self._asked_in_batches += len({request.sentence for request in requests})
        for start in range(0, len(requests), _PARSED_AT_ONCE):
            yield from self._read_together(requests[start : start + _PARSED_AT_ONCE])

    def read_one(self, request: UseRequest) -> Use:
        return sole(self.read([request]))

    def _read_together(self, requests: Sequence[UseRequest]) -> Iterator[Use | SemdbError]:
        prose = {
            number: with_target_apart(r.sentence, r.target, r.offset)
            for number, r in enumerate(requests)
            if len(r.sentence) <= MAX_SENTENCE_CHARACTERS and not looks_like_conllu(r.sentence)
        }
        parsed = self._parse(list(dict.fromkeys(prose.values()))) if prose else {}
        for number, request in enumerate(requests):
            if number in prose:
                yield attempt(self._use, request, request.sentence, *parsed[prose[number]])
            else:
                yield attempt(self._use_in_conllu, request)

    def _use_in_conllu(self, request: UseRequest) -> Use:
        if len(request.sentence) > _CONLLU_CHARACTERS or not looks_like_conllu(request.sentence):
            raise too_long()
        parses = parse_given(request.sentence, state.recorded_language(self._store))
        return self._use(request, "".join(parses.written()), parses, extract_triples(parses))

    def _parse(self, sentences: list[str]) -> dict[str, tuple[Parses, Triples]]:
        parser = self._parser(self._asked_in_batches >= _BULK_SENTENCES)
        parses, lengths = parser.parse([clean_paragraph(sentence) for sentence in sentences])
        triples = extract_triples(parses)
        spans = pairwise(accumulate(lengths.tolist(), initial=0))
        return {
            s: (parses.part(*span), triples.part(*span))
            for s, span in zip(sentences, spans, strict=True)
        }

    def _use(self, request: UseRequest, text: str, parses: Parses, triples: Triples) -> Use:
        if not len(parses) or not request.target.strip():
            raise TargetError("Give a sentence and one of its words; one of the two is empty.")
        token = find_token(
            parses,
            text,
            request.target,
            offset=request.offset,
            pos=request.pos,
            lemmas_of=lambda text: {entry.lemma for entry, _ in words.with_form(self._store, text)},
        )
        form = parses.form_at(token)
        entry, notes = self._entry(form, request)
        word = Word(entry.lemma, entry.pos)
        if word != form.word():
            parses = retagged(parses, token, word)
            triples = extract_triples(parses)
        target = Target(parses, token, word, links_of(triples, token))
        return self.use_of(target, entry, notes)

    def _entry(self, form: Form, request: UseRequest) -> tuple[Entry, list[str]]:
        """The parser's word if it has a vector, else the store's likeliest reading of the form."""
        word = word_of(form, request.target, request.pos)
        written = f"{form.text} {word.lemma.partition(' ')[2]}".strip()
        tagged_so = word.pos == (form.word() or word).pos
        parsed = [words.exactly(self._store, corrected(self._store, word))] if tagged_so else []
        if found := self._usable(parsed) or self._usable(readings(self._store, written, word.pos)):
            return found, []
        spellings = dict.fromkeys([form.text, form.text.replace("-", "")])
        others = [e for text in spellings for e in readings(self._store, text, request.pos)]
        if " " not in request.target.strip() and (found := self._usable(others)):
            return found, [f"{form.text!r} is read as {found.lemma!r}, {with_article(found.pos)}."]
        entry = find_word(self._store, written, word.pos)
        self._space.row(entry)  # raises, and says why there is no vector
        return entry, []

    def _usable(self, entries: Sequence[Entry | None]) -> Entry | None:
        return next((e for e in entries if e and self._space.has(e)), None)

    def use_of(self, target: Target, entry: Entry, notes: list[str]) -> Use:
        columns = self.preferences.columns
        sentence = list(target.sentence_tokens())
        forms = {token: target.parses.form_at(token) for token in sentence}
        rows = {token: self._row(form) for token, form in forms.items()}
        links = [
            Context(columns.slot_index[slot], rows[link.token], forms[link.token].text)
            for link in target.links
            if (slot := Slot(link.relation, link.direction)) in columns.slot_index
            and rows[link.token] >= 0
        ]
        # A substitute replaces the particle too, so that is no part of the context.
        particle = target.particle_token()
        sentence = [token for token in sentence if token != particle]
        beside = dict(enumerate(sentence, -sentence.index(target.token)))
        adjacent = []
        for offset in (*range(-ADJACENT_TOKENS, 0), *range(1, ADJACENT_TOKENS + 1)):
            form = forms[beside[offset]] if offset in beside else None
            text = form.text if form else SENTENCE_EDGE
            is_word = form is not None and form.word() is not None
            filler = (
                rows[beside[offset]]
                if is_word
                else columns.spelling_index.get(spelling_of(text), -1)
            )
            if filler >= 0:
                adjacent.append(Context(columns.slot_index[adjacent_slot(offset)], filler, text))
        others = [
            t for t in sentence if t != target.token and rows[t] >= 0 and forms[t].upos != "PRON"
        ]
        nearby = np.array([rows[token] for token in others], dtype=np.int64)
        distance = np.abs(np.array(others, dtype=np.int64) - target.token)
        row = self._space.row(entry)
        return Use(
            row, links, adjacent, nearby, target=target, word=entry, distance=distance, notes=notes
        )

    def _find_row(self, form: Form) -> int:
        if (word := form.word()) is None:
            return -1
        entry = self._usable(
            [words.exactly(self._store, corrected(self._store, word))]
        ) or self._usable(readings(self._store, form.text))
        return self._space.row(entry) if entry else -1


def too_long() -> UsageError:
    message = f"The sentence is over the limit of {MAX_SENTENCE_CHARACTERS:,} characters."
    return UsageError(message, parameter="sentence")
