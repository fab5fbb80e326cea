"""CoNLL-U rows to `Parses`."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from semdb.arrays import Ints, encode
from semdb.corpus.cleaning import clean_characters
from semdb.corpus.documents import Passage
from semdb.errors import InputError
from semdb.parsing.parses import NO_TOKEN, SENTENCE_START, SPACE_AFTER, Parses
from semdb.parsing.phrasal import attach_particles
from semdb.parsing.words import POS_OF_UPOS, Form

_Token = tuple[Form, str, int, int]  # form, label, head, flags
_Rows = list[tuple[int, list[str]]]  # line number, fields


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
    tokens: list[_Token] = []
    ends, problems = [], []
    for number, passage in enumerate(passages):
        for rows in _sentences(passage):
            try:
                tokens += _read_sentence(rows, len(tokens))
            except InputError as error:
                problems.append((number, str(error)))
        ends.append(len(tokens))
    forms, form = encode(token[0] for token in tokens)
    labels, label = encode(token[1] for token in tokens)
    head = np.array([token[2] for token in tokens], dtype=np.int64)
    flags = np.array([token[3] for token in tokens], dtype=np.int64)
    parses = attach_particles(Parses(forms, labels, form, label, head, flags), language)
    return parses, np.diff(ends, prepend=0), problems


def _sentences(passage: Passage) -> Iterator[_Rows]:
    rows: _Rows = []
    for number, line in enumerate([*passage.text.split("\n"), ""], passage.line):
        if not line.strip():
            if rows:
                yield rows
            rows = []
        elif not line.lstrip().startswith("#"):
            rows.append((number, [field.strip(" ") for field in line.strip().split("\t")]))


def _read_sentence(rows: _Rows, start: int) -> list[_Token]:
    length = sum(fields[0].isdecimal() for _, fields in rows)
    tokens: list[_Token] = []
    heads = [0]
    # How the words of a multiword token are written: the first carries all of it.
    written: dict[int, tuple[str, bool]] = {}
    for line, fields in rows:
        if len(fields) != 10:
            raise InputError(
                f"line {line}: a CoNLL-U row has 10 fields with tabs between, not {len(fields)}"
            )
        index, text, lemma, upos, xpos, feats, head, label, _, misc = fields
        position, space = len(heads), "SpaceAfter=No" not in misc
        if index != str(position):
            first, _, last = index.partition("-")
            if first == str(position) and last.isdecimal():
                stop = min(int(last), length)
                written = {i: ("", space and i == stop) for i in range(position, stop + 1)}
                written[position] = (text, False)
            elif "." not in index:
                raise InputError(f"line {line}: the ID is {index!r} where {position} should come")
            continue
        if head == "_":
            head, label = "0", "_"
        elif not head.isdecimal() or int(head) > length:
            raise InputError(f"line {line}: HEAD {head!r} is not a word of this sentence")
        surface, space = written.get(position, (text, space))
        form = Form(
            text,
            text if lemma == "_" else lemma,
            upos.upper(),
            "" if xpos == "_" else xpos,
            "" if feats == "_" else feats,
            "",
            None if surface == text else surface,
        )
        heads.append(int(head))
        flags = SPACE_AFTER * (space or position == length) + SENTENCE_START * (position == 1)
        tokens.append((form, label, start + heads[-1] - 1 if heads[-1] else NO_TOKEN, flags))
    if not tokens:
        raise InputError(f"line {rows[0][0]}: the sentence has no words")
    if all(token[1] == "_" for token in tokens):
        raise InputError(
            f"line {rows[0][0]}: the sentence is not parsed (no HEAD or DEPREL);"
            " run a dependency parser on it, or ingest its plain text"
        )
    if not any(token[0].upos in _UNIVERSAL_TAGS for token in tokens):
        raise InputError(
            f"line {rows[0][0]}: the sentence has no Universal Dependencies tags, such as NOUN,"
            " in its UPOS column"
        )
    if _has_cycle(heads):
        raise InputError(f"line {rows[0][0]}: the sentence's heads go round in a circle")
    return tokens


def _has_cycle(heads: list[int]) -> bool:
    reached_from = [0] * len(heads)
    for origin in range(1, len(heads)):
        token = origin
        while token and not reached_from[token]:
            reached_from[token] = origin
            token = heads[token]
        if token and reached_from[token] == origin:
            return True
    return False
