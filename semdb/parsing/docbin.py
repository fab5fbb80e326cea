"""spaCy's DocBin files. Parsed documents keep their parse; the others are parsed like any text."""

import zlib
from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from semdb.corpus import limits
from semdb.corpus.cleaning import clean_word
from semdb.corpus.documents import Document, ReadOptions
from semdb.corpus.sources import Source, plain_errors
from semdb.errors import InputError
from semdb.parsing.lemmas import repair_lemmas
from semdb.parsing.parses import NO_TOKEN, SPACE_AFTER, Parses
from semdb.parsing.pipelines import parses_of_docs
from semdb.parsing.schemes import clearnlp, tiger, universal

_FEW_LABELS = 5  # so few may all be unusual ones; chosen by hand


def read_docbin(source: Source, options: ReadOptions) -> Iterator[Document]:
    with plain_errors("can't be read as a spaCy DocBin"):
        data = source.whole_bytes()
        room = limits.allowed_expansion(len(data))
        limits.check_expansion(len(data), len(zlib.decompressobj().decompress(data, room + 1)))
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            fields = {
                name: value
                for name, value in doc.user_data.items()
                if isinstance(name, str) and isinstance(value, str | int | float)
            }
            name = str(fields.pop("id", "")) or None
            parsed = len(doc) > 0 and all(map(doc.has_annotation, ("DEP", "POS", "LEMMA")))
            text = conllu_of(doc, {token.dep_ for token in doc}) if parsed else doc.text
            yield Document(text, name, number, fields, parsed, place=f"document {number}")


def conllu_of(tokens: Doc | Span, labels: set[str]) -> str:
    """Whole sentences in Universal Dependencies. `labels` show which scheme their parser has."""
    return _as_conllu(_universal(tokens, labels))


def _universal(tokens: Doc | Span, labels: set[str]) -> Parses:
    parses, _ = parses_of_docs([tokens])
    # One short document may lack a scheme's usual labels, so any label of its own decides.
    if labels & tiger.OWN_LABELS:
        return tiger.to_universal(replace(parses, forms=repair_lemmas(parses.forms, "de")))
    if labels & clearnlp.OWN_LABELS:
        return clearnlp.to_universal(replace(parses, forms=repair_lemmas(parses.forms, "en")))
    if len(labels) > _FEW_LABELS and not labels & {
        "nsubj",
        "obj",
        "case",
        "obl",
        "nmod",
        "det",
        "amod",
    }:
        raise InputError("has dependency labels that semdb can't map to Universal Dependencies")
    return universal.to_universal(parses)


def _as_conllu(parses: Parses) -> str:
    """Rows for every token but white space, whose dependents pass to its head."""
    forms = [parses.form_at(token) for token in range(len(parses))]
    texts = [clean_word(form.text) for form in forms]
    heads, spaces = parses.head.tolist(), parses.flagged(SPACE_AFTER).tolist()
    sentences: dict[int, dict[int, int]] = {}
    for token, sentence in enumerate(parses.sentence_numbers().tolist()):
        if texts[token]:
            ids = sentences.setdefault(sentence, {})
            ids[token] = len(ids) + 1

    def row(token: int, ids: dict[int, int]) -> str:
        form, head = forms[token], heads[token]
        for _ in texts:  # bounded, in case the heads go round in a circle
            if head == NO_TOKEN or texts[head]:
                break
            head = heads[head]
        spaced = spaces[token] or token + 1 == len(texts) or not texts[token + 1]
        fields = (
            *(ids[token], texts[token], form.lemma, form.upos, form.xpos, form.feats),
            *(ids.get(head, 0), parses.labels[parses.label[token]], ""),
            "" if spaced else "SpaceAfter=No",
        )
        return "\t".join(clean_word(str(field)) or "_" for field in fields) + "\n"

    return "\n".join("".join(row(token, ids) for token in ids) for ids in sentences.values())
