"""Any history of ordinary acts: text goes only when its file changed or the user asked, and
nothing counts twice.

Every record has a noun of its own, so the store's word list says which records it counts. The
model knows what the user did to the disk, and nothing of how semdb recognises files.
"""

import io
import os
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, product
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule
from ingest_support import check, clause, ingest, sql, triples, words, write

import semdb
from semdb.errors import InputError, UsageError
from semdb.store import counting

FOLDERS = st.sampled_from(["2019/texts", "2020/texts", "books", "books/old"])
NAMES = st.sampled_from(["a.conllu", "b.conllu", "c.conllu"])
COLLECTIONS = st.sampled_from([None, None, None, "texts"])
CHOICE = st.integers(0, 11)
EDITS = {
    "rewrite": lambda old, new: new,
    "append": lambda old, new: old + new,
    "prepend": lambda old, new: new + old,
    "change the last": lambda old, new: old[:-1] + new,
    "drop the first": lambda old, new: old[1:],
    "truncate": lambda old, new: old[:-1],
    "empty": lambda old, new: [],
}


def written(records):
    return "".join(
        f"# newdoc{f' id = {number}' if number else ''}\n{clause(noun, 'chase', 'cat')}"
        for number, noun in records
    )


def nouns(records):
    return {noun for _, noun in records}


@dataclass
class Reading:
    """What a file held when it was ingested, and where the user has since taken it."""

    path: Path
    records: list
    taken_to: set = field(default_factory=set)


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.top = Path(tempfile.mkdtemp()).resolve()
        self.db = self.top / "store.db"
        semdb.open(self.db).close()
        self.numbers = count()
        self.disk, self.readings = {}, []
        # A copy is another document once it, or the file that it was made from, has been edited.
        self.copied, self.edited = set(), set()
        self.may_repeat = set()

    def teardown(self):
        try:
            assert check(self.db).problems == []
        finally:
            shutil.rmtree(self.top)

    def fresh(self, size, *, ids):
        return [(n + 1 if ids else None, f"n{next(self.numbers)}") for n in range(size)]

    def put(self, path, records):
        if path in self.disk:
            self.edited |= nouns(self.disk[path]) | nouns(records)
        for reading in self.readings:
            # With another file in its place, a file that has moved can't be told from a copy.
            if reading.path == path and path not in self.disk:
                self.may_repeat |= nouns(reading.records)
        self.disk[path] = records
        write(path, written(records))

    def pick(self, choice):
        return sorted(self.disk)[choice % len(self.disk)]

    def carry(self, old, new, *, keep):
        for reading in self.readings:
            for path in {reading.path, *reading.taken_to}:
                if path == old:
                    reading.taken_to.add(new)
                elif old.name == new.name and old.parent in path.parents:  # so may its folder be
                    reading.taken_to.add(new.parent / path.relative_to(old.parent))
        self.put(new, self.disk[old])
        if keep:
            self.copied |= nouns(self.disk[old])
        else:
            del self.disk[old]
            old.unlink()

    @initialize(files=st.lists(st.tuples(FOLDERS, NAMES, st.booleans()), min_size=2, max_size=6))
    def start(self, files):
        for folder, name, ids in files:
            self.put(self.top / folder / name, self.fresh(3, ids=ids))
        self.read(self.pick(0).parent)

    @rule(folder=FOLDERS, name=NAMES, size=st.integers(1, 3), ids=st.booleans())
    def create(self, folder, name, size, ids):
        self.put(self.top / folder / name, self.fresh(size, ids=ids))

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE, edit=st.sampled_from(sorted(EDITS)), ids=st.booleans())
    def edit(self, choice, edit, ids):
        path = self.pick(choice)
        self.put(path, EDITS[edit](self.disk[path], self.fresh(1, ids=ids)))

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE)
    def delete(self, choice):
        del self.disk[path := self.pick(choice)]
        path.unlink()

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE, folder=FOLDERS, name=NAMES, keep=st.booleans())
    def rename_or_copy(self, choice, folder, name, keep):
        if (old := self.pick(choice)) != (new := self.top / folder / name):
            self.carry(old, new, keep=keep)

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE, name=st.sampled_from(["texts", "other"]), keep=st.booleans())
    def move_or_copy_folder(self, choice, name, keep):
        old, new = self.pick(choice).parent, self.top / f"to{next(self.numbers)}" / name
        for path in [path for path in self.disk if old in path.parents]:
            self.carry(path, new / path.relative_to(old), keep=keep)

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE, up=st.integers(0, 2), prune=st.booleans(), answer=st.booleans())
    def ingest(self, choice, up, prune, answer):
        path = self.pick(choice)
        self.read([path, *path.parents][up], prune=prune, is_same=answer)

    @precondition(lambda self: self.disk)
    @rule(choice=CHOICE, answer=st.booleans())
    def ingest_folder(self, choice, answer):
        self.read(self.pick(choice).parent, is_same=answer)

    @precondition(lambda self: self.disk)
    @rule(
        choice=CHOICE,
        edit=st.sampled_from(sorted(EDITS)),
        to=st.none() | st.tuples(FOLDERS, NAMES),
        answer=st.booleans(),
    )
    def revise_between_two_ingests(self, choice, edit, to, answer):
        """The single acts seldom come in this order by chance."""
        self.read((path := self.pick(choice)).parent, is_same=answer)
        self.edit(choice, edit, ids=False)
        if to:
            self.rename_or_copy(choice, *to, keep=False)
        self.read(self.top / to[0] if to else path.parent, is_same=answer)

    @rule(collection=COLLECTIONS, times=st.integers(1, 2))
    def pipe(self, collection, times):
        records, before = self.fresh(2, ids=True), self.counted()
        for _ in range(times):
            with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(written(records).encode()))):
                ingest("-", self.db, collection=collection)
        assert self.counted() == before + Counter(nouns(records))

    @rule(name=NAMES, collection=COLLECTIONS, times=st.integers(1, 2))
    def merge(self, name, collection, times):
        records, before = self.fresh(2, ids=True), self.counted()
        theirs = self.top / f"colleague{next(self.numbers)}"
        ingest(write(theirs / "texts" / name, written(records)).parent, theirs / "their.db")
        for _ in range(times):
            ingest(theirs / "their.db", self.db, collection=collection)
        assert self.counted() == before + Counter(nouns(records))

    def counted(self):
        return Counter({word: n for word, n in words(self.db).items() if word[1:].isdigit()})

    def read(self, root, *, prune=False, is_same=False):
        given = {p: records for p, records in self.disk.items() if root in (p, *p.parents)}
        before, rows = self.counted(), sql("SELECT * FROM files", self.db)
        away = [reading for reading in self.readings if reading.path not in self.disk]
        for reading, records in product(away, given.values()):
            # A file that has moved and has lost most of its text is another file.
            if 2 * len(kept := nouns(reading.records) & nouns(records)) < len(reading.records):
                self.may_repeat |= kept
        may_go = {
            noun for reading in self.readings for noun in self.may_go(reading, given, root, prune)
        }
        try:
            self.run(root, given, prune=prune)
        except UsageError:
            assert away, "there is nothing to ask while every file is where it was"
            assert (self.counted(), sql("SELECT * FROM files", self.db)) == (before, rows)
            if is_same:
                may_go |= set(before) - self.piped_or_merged(before)
            self.may_repeat |= {noun for records in given.values() for noun in nouns(records)}
            self.run(root, given, prune=prune, **{"replace" if is_same else "keep_both": True})
        after = self.counted()
        assert before.keys() - after.keys() <= may_go
        assert {noun for records in given.values() for noun in nouns(records)} <= after.keys()
        assert {noun for noun, n in after.items() if n > 1} <= self.may_repeat | (
            self.copied & self.edited
        )
        assert triples(self.db).get("obj(chase, cat)", 0) == after.total()
        self.readings += [Reading(path, records) for path, records in given.items()]
        self.run(root, given, prune=prune)
        assert self.counted() == after

    def piped_or_merged(self, counted):
        return set(counted) - {n for reading in self.readings for n in nouns(reading.records)}

    def run(self, root, given, **options):
        try:
            with mock.patch.object(counting, "SEGMENT_TOKENS", 10):
                ingest(root, self.db, **options)
        except InputError:
            assert not any(given.values())

    def may_go(self, reading, given, root, prune):
        places = {reading.path} | (set() if reading.path in self.disk else reading.taken_to)
        for path in places:
            if path in given:
                now = given[path]
                if prune or nouns(now) != nouns(reading.records[: len(now)]):
                    yield from nouns(reading.records) - nouns(now)
            elif prune and root in path.parents:
                yield from nouns(reading.records)


TestHistory = History.TestCase
TestHistory.settings = settings(
    max_examples=int(os.environ.get("SEMDB_HISTORIES", "25")),
    stateful_step_count=20,
    derandomize=True,
    database=None,
    report_multiple_bugs=False,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
