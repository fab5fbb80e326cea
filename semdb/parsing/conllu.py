"""Reading CoNLL-U text into `Parses`."""

import re
from collections.abc import Sequence

import numpy as np

from semdb.arrays import Ints, Mask, encode, follow
from semdb.corpus.cleaning import clean_characters
from semdb.corpus.documents import Passage
from semdb.errors import InputError
from semdb.parsing.conllu_rows import DEPREL, FORM, HEAD, ID, MISC, Rows
from semdb.parsing.parses import NO_TOKEN, PARAGRAPH_START, SENTENCE_START, SPACE_AFTER, Parses
from semdb.parsing.phrasal import attach_particles
from semdb.parsing.words import POS_OF_UPOS, Form

_UNIVERSAL_TAGS = frozenset(
    [
        *POS_OF_UPOS,
        "ADP",
        "AUX",
        "CCONJ",
        "DET",
        "INTJ",
        "NUM",
        "PART",
        "PUNCT",
        "SCONJ",
        "SYM",
        "X",
    ]
)
_ROW = re.compile(r"^\ufeff?\d+(?:-\d+)?(?:\t[^\t\n]*){4}", re.MULTILINE)
_NO_NUMBER = -1


def looks_like_conllu(text: str) -> bool:
    """Whether the text has a row of a parse, even a faulty one, which prose would not have."""
    return bool(_ROW.search(text))


def parse_given(text: str, language: str | None = None) -> Parses:
    """Sentences that the user has parsed already. Any bad sentence is an `InputError`."""
    parses, _, problems = read_conllu([Passage(clean_characters(text), is_conllu=True)], language)
    if problems or not len(parses):
        reason = problems[0][1] if problems else "it has no rows"
        raise InputError(f"The CoNLL-U can't be read: {reason}.")
    return parses


def read_conllu(
    passages: Sequence[Passage], language: str | None = None
) -> tuple[Parses, Ints, list[tuple[int, str]]]:
    """The sentences, the tokens in each passage, and (passage, reason) for each one left out."""
    rows = Rows(passages)
    is_word, position, length = _number_words(rows)
    head = _find_heads(rows, is_word, position, length)
    labels, label = rows.columns[DEPREL]
    labels, label = [*labels, "_"], np.where(rows.values(HEAD, "_".__eq__), len(labels), label)
    fields, form = rows.columns[FORM]
    forms = list(map(_form, fields))

    is_labelled = np.array([name != "_" for name in labels])[label]
    is_tagged = np.array([f.upos in _UNIVERSAL_TAGS for f in forms], dtype=bool)[form]
    rows.require(is_word, "has no words")
    rows.require(
        is_word & is_labelled,
        "is not parsed (no HEAD or DEPREL); run a dependency parser on it,"
        " or ingest its plain text",
    )
    rows.require(
        is_word & is_tagged, "has no Universal Dependencies tags, such as NOUN, in its UPOS column"
    )
    root = follow(np.where(head == NO_TOKEN, np.arange(len(head)), head))
    rows.reject_sentences(head[root] != NO_TOKEN, "the sentence's heads go round in a circle")

    space = ~rows.values(MISC, lambda misc: "SpaceAfter=No" in misc.split("|"))
    for row, surface in _spell_multiword_tokens(rows, is_word, length, space).items():
        if surface != forms[form[row]].text:
            forms.append(forms[form[row]]._replace(surface=surface))
            form[row] = len(forms) - 1
    flags = SPACE_AFTER * (space | (position == length)) + (position == 1) * (
        SENTENCE_START + PARAGRAPH_START * rows.opens_paragraph
    )

    kept = is_word & rows.are_sound()
    token = np.cumsum(kept) - 1
    head = np.where(head == NO_TOKEN, NO_TOKEN, token[head])
    used, label = np.unique(label[kept], return_inverse=True)
    labels, merged = encode(labels[index] for index in used.tolist())
    parses = Parses(forms, labels, form[kept], merged[label], head[kept], flags[kept])
    lengths = np.bincount(rows.passage[kept], minlength=len(passages))
    return attach_particles(parses, language), lengths, rows.problems()


def _form(written: str) -> Form:
    fields = written.split("\t")
    text, lemma, upos, xpos, feats = [f.strip(" ") for f in fields] if " " in written else fields
    lemma = text if lemma == "_" else lemma
    return Form(
        text, lemma, upos.upper(), "" if xpos == "_" else xpos, "" if feats == "_" else feats
    )


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else _NO_NUMBER


def _start_of_range(index: str) -> int:
    first, _, last = index.partition("-")
    return _NO_NUMBER if _number(last) == _NO_NUMBER else _number(first)


def _number_words(rows: Rows) -> tuple[Mask, Ints, Ints]:
    """Which rows are words, the ID that each should have, and the length of its sentence."""
    number = rows.values(ID, _number, int)
    is_word = number != _NO_NUMBER
    before = np.cumsum(is_word) - is_word
    position = before - before[np.searchsorted(rows.sentence, rows.sentence)] + 1
    is_range = rows.values(ID, _start_of_range, int) == position
    is_empty_node = rows.values(ID, lambda index: "." in index)
    rows.reject(
        (number != position) & ~is_range & ~is_empty_node,
        lambda row: f"the ID is {rows.field(row, ID)!r} where {position[row]} should come",
    )
    return is_word, position, rows.count_in_sentence(is_word)


def _find_heads(rows: Rows, is_word: Mask, position: Ints, length: Ints) -> Ints:
    """The row of each word's head."""
    number = rows.values(HEAD, lambda head: 0 if head == "_" else _number(head), int)
    rows.reject(
        is_word & ((number == _NO_NUMBER) | (number > length)),
        lambda row: f"HEAD {rows.field(row, HEAD)!r} is not a word of this sentence",
    )
    attached = is_word & (number > 0) & (number <= length)
    word = np.cumsum(is_word) - 1
    head = np.full(len(number), NO_TOKEN)
    head[attached] = np.flatnonzero(is_word)[(word + number - position)[attached]]
    return head


def _spell_multiword_tokens(rows: Rows, is_word: Mask, length: Ints, space: Mask) -> dict[int, str]:
    """How their words are written, by row: the first carries it all. Also corrects `space`."""
    words = np.flatnonzero(is_word)
    written: dict[int, str] = {}
    is_range = (rows.values(ID, _start_of_range, int) != _NO_NUMBER) & rows.are_sound()
    for row in np.flatnonzero(is_range).tolist():
        first, last = map(int, rows.field(row, ID).split("-"))
        start = words.searchsorted(row)
        if parts := words[start : start + max(min(last, length[row]) - first + 1, 0)].tolist():
            written |= dict.fromkeys(parts, "") | {parts[0]: rows.field(row, FORM)}
            space[parts] = False
            space[parts[-1]] = space[row]
    return written
