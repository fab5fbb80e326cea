"""A worker's task: parsing one batch of passages."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

import semdb.parsing
from semdb.arrays import Ints
from semdb.corpus.documents import Passage
from semdb.ingestion.gc_tuning import less_frequent_gc
from semdb.parsing.conllu import read_conllu
from semdb.parsing.models import Model
from semdb.parsing.parses import Parses

# A process has one parser, whose vocabulary and caches change as it works.
_PARSING = threading.Lock()


class Task(NamedTuple):
    passages: list[Passage]
    model: Model | None  # None for CoNLL-U
    language: str | None


class Parsed(NamedTuple):
    parses: Parses
    lengths: Ints  # tokens in each passage
    problems: list[tuple[int, str]]  # (passage, reason) for each sentence left out


def parse_task(task: Task) -> Parsed:
    with _PARSING, less_frequent_gc():
        if task.model is None:
            return Parsed(*read_conllu(task.passages, task.language))
        paragraphs = [passage.text.split("\n") for passage in task.passages]
        parser = _parser(task.model)
        with threadpool_limits(1):
            parses, lengths = parser.parse([text for texts in paragraphs for text in texts])
    firsts = np.cumsum([0, *map(len, paragraphs[:-1])])
    return Parsed(parses, np.add.reduceat(lengths, firsts), [])


@lru_cache(maxsize=1)
def _parser(model: Model) -> "semdb.parsing.Parser":
    return semdb.parsing.Parser(model, fast=True)
