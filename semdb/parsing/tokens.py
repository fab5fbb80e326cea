"""A token of the user's own spaCy pipeline, as a question that `rank` takes."""

from typing import NamedTuple

from spacy.tokens import Token

from semdb.corpus.cleaning import clean_word
from semdb.parsing.conllu import parse_given
from semdb.parsing.docbin import conllu_of
from semdb.parsing.schemes import clearnlp, tiger, universal
from semdb.parsing.words import POS_OF_UPOS

# Tokens on each side that stand in for a sentence that is unmarked or endless.
_REACH = 100  # chosen by hand


class Question(NamedTuple):
    sentence: str  # CoNLL-U, or else text for semdb to parse
    target: str
    offset: int


def question_about(token: Token, labels: set[str]) -> Question | None:
    """`labels` are those of the token's pipeline. None if the token is plainly no content word."""
    doc, target = token.doc, clean_word(token.text)
    if not any(map(str.isalpha, target)) or (token.pos_ and token.pos_ not in POS_OF_UPOS):
        return None
    sentence = token.sent if doc.has_annotation("SENT_START") else doc[:]
    if len(sentence) > 2 * _REACH:
        sentence = doc[max(token.i - _REACH, sentence.start) : min(token.i + _REACH, sentence.end)]
    elif all(t.dep_ and t.pos_ for t in sentence):
        labels = labels | {t.dep_ for t in sentence}
        if any(labels >= scheme.SIGNATURE for scheme in (clearnlp, tiger, universal)):
            rows = conllu_of(sentence, labels)
            before = sum(bool(clean_word(t.text)) for t in doc[sentence.start : token.i])
            return Question(rows, target, len("".join(parse_given(rows).written()[:before])))
    return Question(sentence.text, target, token.idx - sentence.start_char)
