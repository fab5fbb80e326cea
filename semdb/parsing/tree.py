"""Questions about, and edits to, all the dependency trees of a batch at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import count
from operator import attrgetter

import numpy as np

from semdb.arrays import Ints, Mask, encode, follow
from semdb.parsing.parses import NO_TOKEN, Parses


class Tree:
    """A mutable view of `Parses`.

    Every array has one extra, last element that stands for "no token". So NO_TOKEN (-1) is a
    valid index, and `verb[tree.head]` asks "is my head a verb?" even of a root.
    """

    def __init__(self, parses: Parses) -> None:
        self._parses = parses
        self._fields: dict[str, tuple[list[str], Ints]] = {}
        self.labels = [*parses.labels, ""]
        self.label = np.append(parses.label, len(parses.labels))
        self.head = np.append(parses.head, NO_TOKEN)
        self.index = np.append(np.arange(len(parses)), NO_TOKEN)

    def field(self, name: str) -> tuple[list[str], Ints]:
        """The distinct values of a field of `Form`, and each token's index among them."""
        if name not in self._fields:
            values, codes = encode(map(attrgetter(name), self._parses.forms))
            self._fields[name] = [*values, ""], np.append(codes[self._parses.form], len(values))
        return self._fields[name]

    def where(self, field: str, test: Callable[[str], bool]) -> Mask:
        values, codes = self.field(field)
        return np.fromiter(map(test, values), bool, len(values))[codes]

    def upos(self, *tags: str) -> Mask:
        return self.where("upos", set(tags).__contains__)

    def xpos(self, *tags: str) -> Mask:
        return self.where("xpos", set(tags).__contains__)

    def lemma(self, *lemmas: str) -> Mask:
        """There are many lemmas and few are asked for, so these are looked up, not searched."""
        wanted = np.zeros(len(self.field("lemma")[0]), dtype=bool)
        wanted[[self._lemma_codes[lemma] for lemma in lemmas if lemma in self._lemma_codes]] = True
        return wanted[self.field("lemma")[1]]

    @cached_property
    def _lemma_codes(self) -> dict[str, int]:
        return dict(zip(self.field("lemma")[0], count()))

    def feature(self, feature: str) -> Mask:
        return self.where("feats", lambda feats: feature in feats)

    def labelled(self, *names: str) -> Mask:
        """Tokens with one of these labels. "obl:*" means obl with any subtype or none."""
        wanted = [name in names or name.partition(":")[0] + ":*" in names for name in self.labels]
        return np.asarray(np.array(wanted)[self.label])

    def child(self, among: Mask, *, last: bool = False) -> Ints:
        """Each token's first (or last) dependent among these, else NO_TOKEN."""
        tokens = np.flatnonzero(among[:-1])
        tokens = tokens if last else tokens[::-1]
        found = np.full(len(self.head), NO_TOKEN)
        found[self.head[tokens]] = tokens
        found[NO_TOKEN] = NO_TOKEN
        return found

    def has(self, among: Mask) -> Mask:
        found = np.zeros(len(self.head), dtype=bool)
        found[self.head[among]] = True
        found[NO_TOKEN] = False
        return found

    def inherited(self, values: Ints, heirs: Mask) -> Ints:
        """`values`, where each heir takes that of its nearest ancestor that is no heir."""
        return values[follow(np.where(heirs, self.head, self.index))]

    def code(self, label: str) -> int:
        if label not in self.labels:
            self.labels.append(label)
        return self.labels.index(label)

    def relabel(self, tokens: Mask | Ints, label: str) -> None:
        self.label[tokens] = self.code(label)

    def rename(self, names: dict[str, str]) -> None:
        codes = [self.code(names.get(label, label)) for label in list(self.labels)]
        self.label = np.array(codes)[self.label]

    def promote(self, successor: Ints, label: str) -> None:
        """Let each token's successor, one of its dependents, take over its place and dependents.

        The token then depends on its successor with `label`. NO_TOKEN leaves a token alone.
        """
        demoted = successor != NO_TOKEN
        promoted = np.zeros_like(demoted)
        promoted[successor[demoted]] = True
        final = follow(np.where(demoted, successor, self.index))
        origin = self.inherited(self.index, promoted)
        self.head = np.where(demoted, final, final[self.head[origin]])
        self.label = np.where(demoted, self.code(label), self.label[origin])

    def parses(self) -> Parses:
        return replace(self._parses, labels=self.labels, label=self.label[:-1], head=self.head[:-1])
