"""The one interface to a spaCy pipeline, and its plain implementation."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

from semdb.arrays import Ints, encode
from semdb.errors import ModelError
from semdb.parsing.models import Model
from semdb.parsing.parses import NO_TOKEN, PARAGRAPH_START, SENTENCE_START, SPACE_AFTER, Parses
from semdb.parsing.words import Form


class Pipeline(Protocol):
    def parse(self, paragraphs: Sequence[str]) -> tuple[Parses, Ints]:
        """The model's own analysis, unrepaired, and the number of tokens in each paragraph."""


def load_language(model: Model) -> Language:
    try:
        nlp = spacy.load(model.folder, exclude=["ner", "senter"])
    except (OSError, ValueError, ImportError) as error:
        raise ModelError(f"spaCy can't load the model in {model.folder}: {error}") from error
    if not any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise ModelError(f"The model {model.name} has no dependency parser, which semdb needs.")
    return nlp


class PlainPipeline:
    """Any model, through `nlp.pipe`."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp

    def parse(self, paragraphs: Sequence[str]) -> tuple[Parses, Ints]:
        return parses_of_docs(list(self._nlp.pipe(paragraphs, batch_size=64)))


def parses_of_docs(docs: Sequence[Doc | Span]) -> tuple[Parses, Ints]:
    lengths = np.array([len(doc) for doc in docs], dtype=np.int64)
    tokens = [token for doc in docs for token in doc]
    forms, form = encode(
        Form(token.text, token.lemma_ or token.text, token.pos_, token.tag_, str(token.morph))
        for token in tokens
    )
    labels, label = encode(token.dep_ for token in tokens)
    offset = np.array([token.head.i - token.i for token in tokens], dtype=np.int64)
    flags = [
        SPACE_AFTER * bool(token.whitespace_)
        + SENTENCE_START * bool(token.is_sent_start)
        + PARAGRAPH_START * (token.i == 0)
        for token in tokens
    ]
    head = np.where(offset == 0, NO_TOKEN, np.arange(len(tokens)) + offset)
    return Parses(forms, labels, form, label, head, np.array(flags, dtype=np.int64)), lengths
