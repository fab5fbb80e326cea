"""Parse a typed sentence, and find its target. This needs no vectors."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import semdb.parsing
from semdb.corpus.cleaning import clean_paragraph
from semdb.errors import SemdbError, TargetError, UsageError
from semdb.messages import with_article
from semdb.parsing.conllu import looks_like_conllu, parse_given
from semdb.parsing.parses import Parses
from semdb.parsing.targets import Target, find_token, links_of, retagged, with_target_apart, word_of
from semdb.parsing.triples import Triples, extract_triples
from semdb.parsing.words import Form, Word
from semdb.questions.batches import attempt
from semdb.store import state, words
from semdb.store.connection import Store
from semdb.uses.requests import UseRequest

MAX_SENTENCE_CHARACTERS = 10_000
_PARSED_AT_ONCE = 128
# The fast parser saves 4 ms a sentence, and takes as long to start as this many.
_BULK_SENTENCES = 600
_CONLLU_CHARACTERS = 20 * MAX_SENTENCE_CHARACTERS


class Mention(NamedTuple):
    """A word in a typed sentence, as the parser or the user tags it."""

    request: UseRequest
    text: str  # as typed, or as written from CoNLL-U
    parses: Parses
    triples: Triples
    token: int
    word: Word

    @property
    def form(self) -> Form:
        return self.parses.form_at(self.token)

    @property
    def written(self) -> str:
        """With its particle, as in "gave up"."""
        return f"{self.form.text} {self.word.lemma.partition(' ')[2]}".strip()

    @property
    def is_as_tagged(self) -> bool:
        """If not, the parser's lemma is that of another part of speech."""
        return self.word.pos == (self.form.word() or self.word).pos

    def read_as(self, word: Word) -> Target:
        parses, triples = self.parses, self.triples
        if word != self.form.word():
            parses = retagged(parses, self.token, word)
            triples = extract_triples(parses)
        return Target(parses, self.token, word, links_of(triples, self.token))


class MentionFinder:
    def __init__(self, store: Store, parser: Callable[[bool], "semdb.parsing.Parser"]):
        self._store, self._parser = store, parser
        self._asked_in_batches = 0

    def find(self, requests: Sequence[UseRequest]) -> Iterator[Mention | SemdbError]:
        """The word that each request names, or what is wrong with it."""
        if len(requests) > 1:
            self._asked_in_batches += len({request.sentence for request in requests})
        for start in range(0, len(requests), _PARSED_AT_ONCE):
            yield from self._read_together(requests[start : start + _PARSED_AT_ONCE])

    def _read_together(self, requests: Sequence[UseRequest]) -> Iterator[Mention | SemdbError]:
        prose = {
            number: with_target_apart(r.sentence, r.target, r.offset)
            for number, r in enumerate(requests)
            if len(r.sentence) <= MAX_SENTENCE_CHARACTERS and not looks_like_conllu(r.sentence)
        }
        parsed = self._parse(list(dict.fromkeys(prose.values()))) if prose else {}
        for number, request in enumerate(requests):
            if number in prose:
                yield attempt(self._mention, request, request.sentence, *parsed[prose[number]])
            else:
                yield attempt(self._mention_in_conllu, request)

    def _mention_in_conllu(self, request: UseRequest) -> Mention:
        if len(request.sentence) > _CONLLU_CHARACTERS or not looks_like_conllu(request.sentence):
            raise too_long()
        parses = parse_given(request.sentence, state.recorded_language(self._store))
        text = "".join(parses.written())
        mention = self._mention(request, text, parses, extract_triples(parses))
        return mention._replace(text=text.rstrip())

    def _parse(self, sentences: list[str]) -> dict[str, tuple[Parses, Triples]]:
        parser = self._parser(self._asked_in_batches >= _BULK_SENTENCES)
        parses, lengths = parser.parse([clean_paragraph(sentence) for sentence in sentences])
        triples = extract_triples(parses)
        spans = pairwise(accumulate(lengths.tolist(), initial=0))
        parts = ((parses.part(*span), triples.part(*span)) for span in spans)
        return dict(zip(sentences, parts, strict=True))

    def _mention(self, request: UseRequest, text: str, parses: Parses, triples: Triples) -> Mention:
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
        word = word_of(parses.form_at(token), request.target, request.pos)
        return Mention(request, text, parses, triples, token, word)


def too_long() -> UsageError:
    message = f"The sentence is over the limit of {MAX_SENTENCE_CHARACTERS:,} characters."
    return UsageError(message, parameter="sentence")


def read_as_note(form: Form, word: Word) -> str:
    return f"{form.text!r} is read as {word.lemma!r}, {with_article(word.pos)}."
