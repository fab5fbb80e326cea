"""Methods that lay words and sentences out for drawing."""

from collections.abc import Iterable

from semdb.api.session import Session
from semdb.uses.results import Tokens
from semdb.words.results import WordMap


class Maps(Session):
    def tokens(self, sentence: str) -> Tokens:
        """A sentence's tokens, each with its word, its triples and the offset that `rank` takes."""
        from semdb.uses.tokens import read_tokens

        with self._reading() as loaded:
            return read_tokens(loaded, sentence)

    def word_map(
        self, words: Iterable[str], *, pos: str | None = None, space: str = "default"
    ) -> WordMap:
        """Those of the words that have vectors in a plane, the alike ones close together."""
        from semdb.words.word_map import map_words

        texts = [words] if isinstance(words, str) else list(words)
        with self._reading() as loaded:
            return map_words(loaded.space(space), texts, pos)
