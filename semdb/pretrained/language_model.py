"""Running a masked language model, such as RoBERTa, on CTranslate2.

A text is a sequence of pieces: whole words, or parts of rarer ones. For a place in the text the
model gives an expectation, a vector whose product with a piece's embedding scores that piece there.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from semdb.arrays import Floats, unit_rows
from semdb.errors import ModelError
from semdb.pretrained.hub import ModelFiles

Pieces = tuple[int, ...]

# More texts at once, or more workers, were no quicker or not measured.
_TEXTS_AT_ONCE, _MOST_WORKERS = 8, 4


class LanguageModel:
    def __init__(self, files: ModelFiles) -> None:
        self.name, self._folder = files
        try:
            self._tokenizer = load_tokenizer(self._folder / "tokenizer.json")
            self._head = dict(np.load(self._folder / "head.npz"))
            self._embeddings = np.load(self._folder / "embeddings.npy", mmap_mode="r")
            self._word_vectors = np.load(self._folder / "words.npy", mmap_mode="r")
            # The words that are one piece, those in lower case first.
            self.words = (self._folder / "words.txt").read_text(encoding="utf-8").split()
        except Exception as error:  # the tokenizer's errors have no class of their own
            raise self._damaged(error) from None
        self.start, self.end = self._tokenizer.encode("").ids
        self.mask = self._tokenizer.token_to_id("<mask>") or self._tokenizer.token_to_id("[MASK]")
        self.pieces = lru_cache(100_000)(self._pieces)
        self.embedding = lru_cache(20_000)(self._embedding)
        self._encoder = cache(self._load_encoder)
        self._workers = min(os.cpu_count() or 1, _MOST_WORKERS)

    def _pieces(self, text: str) -> Pieces:
        """A word within a text starts with its space."""
        plain = text.replace("<", "< ").replace("[", "[ ")  # a typed <mask> stays text
        return tuple(self._tokenizer.encode(plain, add_special_tokens=False).ids)

    def encode(self, texts: Sequence[Pieces], *, middle: bool = False) -> Iterator[Floats]:
        """Each text's vectors in the last layer, or a `middle` one. Later texts are worked on
        while the caller uses the first.

        Padding changes the rounding, so only texts of one length go together. Then a text's
        vectors do not depend on the others.
        """
        encoder = self._encoder("middle" if middle else "whole")
        by_length: dict[int, list[Pieces]] = defaultdict(list)
        size = min(_TEXTS_AT_ONCE, -(-len(texts) // self._workers))
        batches: list[list[Pieces]] = []
        for text in dict.fromkeys(texts):
            if len(same := by_length[len(text)]) % size == 0:
                by_length[len(text)] = same = []
                batches.append(same)
            same.append(text)

        def run(batch: list[Pieces]) -> Floats:
            return np.array(encoder.forward_batch([*map(list, batch)]).last_hidden_state)

        pool = ThreadPoolExecutor(self._workers)
        try:
            jobs: dict[Pieces, tuple[Future[Floats], int]] = {}
            for batch in batches:
                job = pool.submit(run, batch)
                jobs |= {text: (job, number) for number, text in enumerate(batch)}
            for job, number in map(jobs.__getitem__, texts):
                yield job.result()[number]
        finally:
            pool.shutdown(cancel_futures=True)

    def expectations(self, vectors: Floats) -> Floats:
        """From rows of the last layer."""
        head = self._head
        x = vectors @ head["dense"].T + head["dense_bias"]
        x *= (1 + np.tanh(0.7978846 * (x + 0.044715 * x**3))) / 2  # GELU, without SciPy's erf
        x -= x.mean(axis=-1, keepdims=True)
        x /= np.sqrt(x.var(axis=-1, keepdims=True) + head["epsilon"])
        return np.asarray(x * head["scale"] + head["shift"], dtype=np.float32)

    def piece_logits(self, pieces: Sequence[int], expectations: Floats) -> Floats:
        """A row for each piece, and a column for each expectation."""
        embeddings = self._embeddings[list(pieces)].astype(np.float32)
        return np.asarray(embeddings @ expectations.T + self._head["bias"][list(pieces), None])

    def score_words(
        self, expectations: Floats, like: Floats, *, lower_case: bool
    ) -> tuple[Floats, Floats]:
        """For each of `words`, or of those in lower case: its logits, and its cosine to `like`."""
        head = self._head
        rows = slice(int(head["lower_case_words"]) if lower_case else None)
        products = self._word_vectors[rows] @ np.vstack([expectations, like]).T
        cosines = (products[:, -1] - head["mean_embedding"] @ like) / head["word_lengths"][rows]
        return products[:, :-1] + head["bias"][head["word_pieces"][rows], None], cosines

    def _embedding(self, word: str) -> Floats:
        """A word out of context: the direction of its pieces, from the middle of all words."""
        rows = self._embeddings[list(self.pieces(f" {word}")) or [self.mask]]
        return unit_rows(unit_rows(rows - self._head["mean_embedding"]).sum(axis=0))

    def _load_encoder(self, part: str) -> ctranslate2.Encoder:
        try:
            return ctranslate2.Encoder(
                str(self._folder / part), inter_threads=self._workers, intra_threads=1
            )
        except RuntimeError as error:
            raise self._damaged(error) from None

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(f"{self.name} can't be loaded ({error}). Delete {self._folder}.")


def load_tokenizer(file: Path) -> Any:
    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()
