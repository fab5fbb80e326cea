"""Parse a sentence, and find its target and contexts in the vocabulary."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

import semdb.parsing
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
from semdb.store.lookup import find_word
from semdb.store.slots import Slot
from semdb.store.words import Entry
from semdb.uses.requests import UseRequest
from semdb.uses.use import Use

MAX_SENTENCE_CHARACTERS = 10_000
_PARSED_AT_ONCE = 128
# The fast parser saves 4 ms a sentence, and takes as long to start as this many.
_BULK_SENTENCES = 600
_CONLLU_CHARACTERS = 20 * MAX_SENTENCE_CHARACTERS


class UseReader:
    def __init__(self, preferences: Preferences, parser: Callable[[bool], "semdb.parsing.Parser"]):
        self.preferences, self._parser = preferences, parser
        self._space, self._store = preferences.space, preferences.space.store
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
        parts = ((parses.part(*span), triples.part(*span)) for span in spans)
        return dict(zip(sentences, parts, strict=True))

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
        return self.use_of(Target(parses, token, word, links_of(triples, token)), entry, notes)

    def _entry(self, form: Form, request: UseRequest) -> tuple[Entry, list[str]]:
        """The parser's word if it has a vector, else the store's likeliest reading of the form."""
        word = word_of(form, request.target, request.pos)
        written = f"{form.text} {word.lemma.partition(' ')[2]}".strip()
        tagged_so = word.pos == (form.word() or word).pos
        if found := (tagged_so and self._exactly(word)) or self._space.reading(written, word.pos):
            return found, []
        spellings = form.text, form.text.replace("-", "")
        others = (self._space.reading(text, request.pos) for text in spellings)
        if " " not in request.target.strip() and (found := next(filter(None, others), None)):
            return found, [f"{form.text!r} is read as {found.lemma!r}, {with_article(found.pos)}."]
        entry = find_word(self._store, written, word.pos)
        self._space.row(entry)  # raises, and says why there is no vector
        return entry, []

    def _exactly(self, word: Word) -> Entry | None:
        """The word after the user's corrections, if it has a vector."""
        entry = words.exactly(self._store, corrected(self._store, word))
        return entry if entry and self._space.has(entry) else None

    def use_of(self, target: Target, entry: Entry, notes: list[str]) -> Use:
        index = self.preferences.columns.slot_index
        forms = {token: target.parses.form_at(token) for token in target.sentence_tokens()}
        rows = {token: self._row(form) for token, form in forms.items()}
        links = [
            Context(index[slot], rows[link.token], forms[link.token].text)
            for link in target.links
            if (slot := Slot(link.relation, link.direction)) in index and rows[link.token] >= 0
        ]
        # A substitute replaces the particle too, so that is no part of the context.
        particle = target.particle_token()
        sentence = {token: form for token, form in forms.items() if token != particle}
        beside = dict(enumerate(sentence.values(), -list(sentence).index(target.token)))
        offsets = [offset for offset in range(-ADJACENT_TOKENS, ADJACENT_TOKENS + 1) if offset]
        adjacent = [c for n in offsets if (c := self._adjacent(n, beside.get(n))).filler >= 0]
        others = [t for t, form in sentence.items() if rows[t] >= 0 and form.upos != "PRON"]
        others = [token for token in others if token != target.token]
        nearby = np.array([rows[token] for token in others], dtype=np.int64)
        distance = np.abs(np.array(others, dtype=np.int64) - target.token)
        row = self._space.row(entry)
        return Use(
            row, links, adjacent, nearby, target=target, word=entry, distance=distance, notes=notes
        )

    def _adjacent(self, offset: int, form: Form | None) -> Context:
        """Without a form, the sentence's edge. The filler is -1 if the preferences lack it."""
        columns, text = self.preferences.columns, form.text if form else SENTENCE_EDGE
        spelled = columns.spelling_index.get(spelling_of(text), -1)
        filler = self._row(form) if form and form.word() else spelled
        return Context(columns.slot_index[adjacent_slot(offset)], filler, text)

    def _find_row(self, form: Form) -> int:
        entry = (word := form.word()) and (self._exactly(word) or self._space.reading(form.text))
        return self._space.row(entry) if entry else -1


def too_long() -> UsageError:
    message = f"The sentence is over the limit of {MAX_SENTENCE_CHARACTERS:,} characters."
    return UsageError(message, parameter="sentence")
