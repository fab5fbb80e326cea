"""Comparing the text of a file with stored text: is it cut short, and how much do they share?"""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from semdb.arrays import Ints, Mask, expand_ranges
from semdb.corpus.checksums import is_truncated
from semdb.corpus.documents import Document, Passage
from semdb.corpus.passages import cut_passages
from semdb.errors import InputError
from semdb.ingestion.identity.matches import Matches, grouped, is_namesake
from semdb.ingestion.inputs import Input
from semdb.ingestion.planning import text_digest
from semdb.ingestion.run_log import RunLog
from semdb.ingestion.shards import ShardFile
from semdb.parsing.conllu import read_conllu
from semdb.parsing.version import RULES_VERSION
from semdb.store import text
from semdb.store.connection import Store
from semdb.store.files import StoredFile
from semdb.store.shards import input_errors, open_shard

HALF = 0.5  # of a file's sentences, or of a folder's files; chosen by hand
_SENTENCE_END = re.compile(r"[.!?\n]")
# A cut through a tag, an entity or a note mark can leave this many stray characters at the end.
_RAGGED_END = 40
# Chosen by hand, like that: they are at most 1/20 of the text, and 5 times as much must be lost.
_RAGGED_PARTS, _LOST_PER_RAGGED = 20, 5


class Overlap(NamedTuple):
    """The shares of a stored file's sentences, and of a new file's, that both have.

    A sentence that the stored file repeats is boilerplate, which any new file of its kind may have.
    So it counts for nothing in `of_new`.
    """

    file: StoredFile
    of_stored: float
    of_new: float


def is_cut_short(store: Store, given: Input, file: StoredFile) -> bool:
    """Whether the file is what the store has, less its end."""
    size, starts = given.size_and_starts
    if size and file.size and size > file.size:
        return False
    if starts and file.starts and is_truncated(starts, file.starts):
        return True
    stored = deque(text.documents_in_order(store, file.id))
    ends_early = False
    for digest, read_text in _versions(given):
        if stored and digest == stored[0].digest and not ends_early:
            stored.popleft()
        elif new := _bare(read_text()):
            if ends_early or not stored:
                return False
            document = stored.popleft()
            old = _bare(text.document_text(store, document.id))
            ends_early = new != old
            if ends_early and not _stops_early(
                new, old, same_rules=document.rules == RULES_VERSION
            ):
                return False
    return ends_early or bool(stored)


def _stops_early(new: str, old: str, *, same_rules: bool) -> bool:
    if old.startswith(new):
        return True
    ragged = min(len(new) // _RAGGED_PARTS, _RAGGED_END)
    intact, least_lost = new[: len(new) - ragged], _LOST_PER_RAGGED * ragged
    if len(old) <= len(new) + least_lost:
        return False
    # Text that was cleaned by other rules differs here and there, so only its end is looked for.
    end = -1 if same_rules else old.rfind(intact[-_RAGGED_END:])
    return old.startswith(intact) or 0 <= end < len(old) - _RAGGED_END - least_lost


class _Index(NamedTuple):
    """The stored sentences in order of hash, and how many each file has."""

    hash: Ints
    file: Ints
    is_unique: Mask
    sizes: Ints


class Overlaps:
    """The sentences of some stored files, to look a new file up in."""

    def __init__(self, store: Store, files: Sequence[StoredFile]) -> None:
        self._store, self._files = store, files
        self._indexes: dict[bool, _Index] = {}

    def of(self, given: Input) -> list[Overlap]:
        """Those that share any, the closest first. For a stored file, those that it has gained."""
        try:
            documents = list(_passages(given)) if self._files else []
        except InputError:
            return []  # it is reported when it is read for parsing
        if not documents:
            return []
        by_sentence = documents[0][0].is_conllu
        found = self._look_up(map(_text_of, documents), by_sentence=by_sentence)
        if found and given.stored:
            before = text.file_text(self._store, given.stored.id, by_sentence=by_sentence)
            had = {o.file.id: o.of_stored for o in self._look_up([before], by_sentence=by_sentence)}
            return [o for o in found if o.of_stored - had.get(o.file.id, 0) >= HALF]
        return found

    def _look_up(self, texts: Iterable[str], *, by_sentence: bool) -> list[Overlap]:
        new, _ = _sentence_hashes(texts)
        index = self._index(by_sentence=by_sentence)
        _, shared = expand_ranges(
            index.hash.searchsorted(new), index.hash.searchsorted(new, "right")
        )
        counts = np.bincount(index.file[shared])
        distinctive = np.bincount(index.file[shared], index.is_unique[shared])
        found = [
            Overlap(self._files[i], counts[i] / index.sizes[i], distinctive[i] / len(new))
            for i in np.flatnonzero(counts).tolist()
        ]
        return sorted(found, key=lambda o: (-o.of_stored, -o.of_new, o.file.id))

    def _index(self, *, by_sentence: bool) -> _Index:
        if by_sentence not in self._indexes:
            each = [
                _sentence_hashes([text.file_text(self._store, file.id, by_sentence=by_sentence)])
                for file in self._files
            ]
            sizes = np.array([len(hashes) for hashes, _ in each])
            hashes, is_unique = map(np.concatenate, zip(*each, strict=True))
            order = np.argsort(hashes)
            files = np.repeat(np.arange(len(each)), sizes)
            self._indexes[by_sentence] = _Index(
                hashes[order], files[order], is_unique[order], sizes
            )
        return self._indexes[by_sentence]


def warn_of_edited_copies(matches: Matches, inputs: Sequence[Input], log: RunLog) -> None:
    """An edited copy is another document, but its user may take it for the same."""
    by_name = grouped((file.name, file) for file in matches.unfound())
    for given in inputs:
        if given.place and not given.stored:
            namesakes = [file for file in by_name[given.source.name] if is_namesake(given, file)]
            found = Overlaps(matches.store, list(filter(matches.is_on_disk, namesakes))).of(given)
            if found and found[0].of_stored > HALF:
                log.warn(
                    f"{given.source} has most of the text of the stored {found[0].file}, which is"
                    " still on disk, so both count. `semdb remove` takes one out."
                )
                return


def _sentence_hashes(texts: Iterable[str]) -> tuple[Ints, Mask]:
    """A sentence that occurs again gets another hash each time. Also says which occur once."""
    counts = Counter(
        hash(bare) for text in texts for part in _SENTENCE_END.split(text) if (bare := _bare(part))
    )
    hashes = [hash((key, i)) for key, n in counts.items() for i in range(n)]
    times = np.array(list(counts.values()), dtype=np.int64)
    return np.array(hashes, dtype=np.int64), np.repeat(times == 1, times)


def _bare(text: str) -> str:
    """Without what tokenizing can change, or a cut through a character leaves."""
    return "".join(text.casefold().replace("\ufffd", "").split())


def _passages(given: Input) -> Iterator[list[Passage]]:
    for document in given.reader(given.source, given.reading) if given.reader else ():
        if isinstance(document, Document) and (passages := cut_passages(document, given.reading)):
            yield passages


def _text_of(passages: Sequence[Passage]) -> str:
    if passages[0].is_conllu:
        return "".join(text.lines_of(read_conllu([p])[0], by_sentence=True) for p in passages)
    return "\n".join(passage.text for passage in passages)


def _versions(given: Input) -> Iterator[tuple[str, Callable[[], str]]]:
    """Each document's digest, and a way to get its text."""
    if isinstance(source := given.source, ShardFile):
        with open_shard(source.path) as shard, input_errors(shard):
            for document in text.documents_in_order(shard, source.file.id):
                yield document.digest, partial(_shard_text, shard, document.id)
    else:
        yield from ((text_digest(found), partial(_text_of, found)) for found in _passages(given))


def _shard_text(shard: Store, document_id: int) -> str:
    with input_errors(shard):
        return text.document_text(shard, document_id)
