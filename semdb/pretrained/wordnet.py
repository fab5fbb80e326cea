"""Reading WordNet's database files in place.

Their indexes are sorted and their pointers are byte offsets, so nothing has to be loaded first.
NLTK's reader takes over a second to start.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from semdb.errors import InputError

WORDNET_POS = ("noun", "verb", "adj", "adv")

_POS_OF_LETTER = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_POS_OF_DIGIT = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_POINTERS = {
    "@": "hypernym",
    "~": "hyponym",
    "&": "similar",
    "^": "related",
    "$": "related",
    "!": "antonym",
    "\\": "base",  # the adjective that an adverb is made from
}


class Pointer(NamedTuple):
    relation: str
    pos: str
    offset: int


class Synset(NamedTuple):
    pos: str
    offset: int
    lemmas: tuple[str, ...]  # as they are written, with spaces
    pointers: tuple[Pointer, ...]
    gloss: str
    is_satellite: bool  # an adjective in the cluster of another


class TaggedSense(NamedTuple):
    pos: str
    offset: int
    number: int  # from 1, the commonest
    uses: int  # in the texts that WordNet's makers tagged


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = cache(self._map)
        self.synset = lru_cache(50_000)(self._synset)
        self.senses = lru_cache(50_000)(self._senses)
        self.tagged = lru_cache(50_000)(self._tagged)

    def lemmas(self, pos: str) -> Iterator[str]:
        for line in self._file(f"index.{pos}")[:].decode().splitlines():
            if not line.startswith(" "):  # the licence is indented
                yield line.partition(" ")[0].replace("_", " ")

    def linked(self, synset: Synset, relation: str) -> list[Synset]:
        return [self.synset(p.pos, p.offset) for p in synset.pointers if p.relation == relation]

    def related(self, synset: Synset) -> dict[str, list[Synset]]:
        """By the relations that a lexicon has."""
        similar = self.linked(synset, "similar")
        # An adjective such as "dim" has opposites only through the head of its cluster.
        heads = similar if synset.is_satellite else [synset]
        return {
            "synonym": [synset],
            "similar": similar,
            **{name: self.linked(synset, name) for name in ("related", "hypernym", "hyponym")},
            "antonym": [other for head in heads for other in self.linked(head, "antonym")],
        }

    def _senses(self, lemma: str, pos: str) -> list[Synset]:
        """The commonest first."""
        for fields in self._lines_starting(f"index.{pos}", f"{_key(lemma)} "):
            return [self.synset(pos, int(offset)) for offset in fields[-int(fields[2]) :]]
        return []

    def _tagged(self, lemma: str) -> list[TaggedSense]:
        """All the lemma's senses, of any part of speech. It is quicker than `senses`."""
        return [
            TaggedSense(_POS_OF_DIGIT[key.partition("%")[2][0]], *map(int, numbers))
            for key, *numbers in self._lines_starting("index.sense", f"{_key(lemma)}%")
        ]

    def _synset(self, pos: str, offset: int) -> Synset:
        line = _line_at(self._file(f"data.{pos}"), offset).decode()
        head, _, gloss = line.partition("|")
        try:
            start, _, kind, size, *rest = head.split()
            words, (count, *links) = rest[: 2 * int(size, 16) : 2], rest[2 * int(size, 16) :]
            pointers = tuple(
                Pointer(_POINTERS[sign], _POS_OF_LETTER[letter], int(to))
                for sign, to, letter, _ in (links[4 * n : 4 * n + 4] for n in range(int(count)))
                if sign in _POINTERS
            )
            if int(start) != offset:
                raise ValueError
        except (ValueError, KeyError):
            raise self._unreadable(f"data.{pos} has no synset at byte {offset}") from None
        lemmas = tuple(word.partition("(")[0].replace("_", " ") for word in words)
        return Synset(pos, offset, lemmas, pointers, gloss.strip(), kind == "s")

    def _lines_starting(self, name: str, prefix: str) -> Iterator[list[str]]:
        data, wanted = self._file(name), prefix.encode(errors="replace")
        at = bisect_left(range(len(data)), wanted, key=lambda byte: _line_at(data, byte))
        while at < len(data) and (line := _line_at(data, at)).startswith(wanted) and prefix[1:]:
            yield line.decode().split()
            at += len(line) + 1

    def _map(self, name: str) -> "mmap.mmap | bytes":
        try:
            with (self._folder / name).open("rb") as file:
                is_empty = not file.read(1)  # which can't be mapped
                return b"" if is_empty else mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            raise self._unreadable(f"{name}: {error.strerror}") from None

    def _unreadable(self, cause: str) -> InputError:
        return InputError(f"The WordNet files in {self._folder} can't be read: {cause}.")


def _key(lemma: str) -> str:
    return lemma.lower().replace(" ", "_")


def _line_at(data: "mmap.mmap | bytes", byte: int) -> bytes:
    stop = data.find(b"\n", byte)
    return data[data.rfind(b"\n", 0, byte) + 1 : len(data) if stop < 0 else stop]
