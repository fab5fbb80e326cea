"""Parsing text into Universal Dependencies trees, with any spaCy model."""

import gc
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import semdb.parsing
from semdb.arrays import Ints
from semdb.errors import ModelError
from semdb.parsing.english.parsing import parse_english
from semdb.parsing.lemmas import repair_lemmas
from semdb.parsing.models import Model
from semdb.parsing.parses import SPACE_AFTER, Parses
from semdb.parsing.phrasal import attach_particles
from semdb.parsing.pipelines import Pipeline, PlainPipeline, load_language
from semdb.parsing.schemes import clearnlp, tiger, universal

# spaCy keeps every string that it has seen, so a long run starts afresh after this many.
_MAX_STRINGS = 400_000


class Parser:
    """`fast` pays a start-up cost that only bulk text earns back."""

    def __init__(self, model: Model, *, fast: bool) -> None:
        self._model, self._fast = model, fast
        self._load()
        labels = {label for labels in self._nlp.pipe_labels.values() for label in labels}
        schemes = [scheme for scheme in (clearnlp, tiger, universal) if labels >= scheme.SIGNATURE]
        if not schemes:
            raise ModelError(
                f"{model.name} uses dependency labels that semdb can't map to Universal"
                " Dependencies. Parse the text with a UD parser, and ingest its CoNLL-U."
            )
        self._to_universal = schemes[0].to_universal

    def _load(self) -> None:
        self._nlp = load_language(self._model)
        self._strings_at_start = len(self._nlp.vocab.strings)
        self._pipeline: Pipeline = PlainPipeline(self._nlp)
        if self._fast:
            self._pipeline = semdb.parsing.FastPipeline.if_supported(self._nlp) or self._pipeline

    def parse(self, paragraphs: Sequence[str]) -> tuple[Parses, Ints]:
        """Parse cleaned paragraphs. Also returns the number of tokens in each."""
        if len(self._nlp.vocab.strings) - self._strings_at_start > _MAX_STRINGS:
            self._load()
            gc.collect()  # the old pipeline is full of cycles
        if self._model.language == "en":
            parses, lengths = parse_english(self._pipeline, paragraphs)
        else:
            parses, lengths = self._pipeline.parse(paragraphs)
            parses = replace(parses, forms=repair_lemmas(parses.forms, self._model.language))
        parses.flags[np.cumsum(lengths)[lengths > 0] - 1] |= SPACE_AFTER
        return attach_particles(self._to_universal(parses), self._model.language), lengths
