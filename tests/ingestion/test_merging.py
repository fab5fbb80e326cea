"""Another semdb file as the input of an ingest."""

import gzip
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest
from ingest_support import check, clause, ingest, json_lines, names, sql, triples, words, write

import semdb
from semdb.errors import InputError, UsageError
from semdb.ingestion import merging, storing
from semdb.parsing.version import RULES_VERSION
from semdb.progress import Progress
from semdb.store.packing import pack

DOG, FOX, OWL = (clause(animal, "chase", "cat") for animal in ("dog", "fox", "owl"))


def shard(name, files, collection="corpus", **options):
    """What one job of an array makes of its part of a collection."""
    paths = [write(f"texts/{name}/{file}", text) for file, text in files.items()]
    Path("shards").mkdir(exist_ok=True)
    ingest(paths, f"shards/{name}.db", collection=collection, **options)
    return Path(f"shards/{name}.db")


def contents(db):
    statements = (
        "SELECT collection, name, digest FROM files",
        "SELECT collection, name, digest, sentences, tokens, counted FROM documents",
        "SELECT name, field, value FROM metadata JOIN documents ON id = document_id",
        "SELECT text, lemma, particle, frequency FROM forms",
        "SELECT * FROM settings WHERE name IN ('language', 'model', 'model_version', 'tokens')",
        "SELECT * FROM triples",
    )
    return [sorted(sql(statement, db), key=repr) for statement in statements]


def test_merged_shards_equal_the_texts_ingested_directly():
    parts = {
        "a.jsonl": json_lines({"id": 1, "text": "She gave up the plan.", "year": 1900}),
        "b.jsonl": json_lines({"id": 1, "text": "Mice were eaten by cats."}, {"text": "He ran."}),
        "c  ‘d’.conllu": DOG,
    }
    table = write("table.csv", "file,author\nb,Keats\n")
    shards = [shard(n, {f: t}, metadata=table) for n, (f, t) in enumerate(parts.items())]
    before = [path.read_bytes() for path in shards]
    for file, text in parts.items():
        write(f"corpus/{file}", text)
    ingest("corpus", "direct.db", metadata=table)

    assert ingest("shards").added == 4
    assert contents("semdb.db") == contents("direct.db")
    assert check().ok
    for again in ("shards", "corpus"):
        report = ingest(again)
        assert (report.unchanged, report.added, report.removed, report.tokens) == (4, 0, 0, 0)
        assert contents("semdb.db") == contents("direct.db")
    assert [path.read_bytes() for path in sorted(Path("shards").iterdir())] == before


def test_a_document_keeps_the_rules_that_it_was_parsed_by():
    old = shard(1, {"a.conllu": DOG, "b.conllu": FOX})
    sql("UPDATE documents SET rules = 1", old)
    ingest("texts/1/a.conllu", collection="corpus")
    ingest(old)
    rules = dict(sql("SELECT name, rules FROM documents"))
    assert rules == {"a.conllu": RULES_VERSION, "b.conllu": 1}


def test_shards_merged_one_by_one_keep_each_others_text_and_ids():
    ingest(shard(1, {"a.conllu": f"# newdoc id = 1\n{DOG}"}), prune=True)
    second = shard(2, {"b.conllu": f"# newdoc id = 1\n{FOX}"})
    assert ingest(second, prune=True).added == 1
    assert ingest(second, prune=True).unchanged == 1
    assert names() == ["1", "1 (b.conllu)"]


def test_pruning_with_a_folder_of_shards_keeps_the_rest_of_the_collection():
    ingest(write("first.conllu", DOG), collection="corpus")
    shard(1, {"b.conllu": FOX})
    assert ingest("shards", collection="corpus", prune=True).removed == 0
    assert {"dog", "fox"} <= words().keys()


def test_an_old_store_in_the_corpus_does_not_bring_deleted_text_back():
    write("corpus/a.conllu", DOG)
    secret = write("corpus/secret.conllu", FOX)
    ingest("corpus", "corpus/old.db")
    ingest("corpus")
    secret.unlink()
    assert "among text files" in ingest("corpus", prune=True).problems[0]
    assert "fox" not in words()


def test_a_strict_merge_stops_at_a_job_that_stored_nothing():
    shard(1, {"a.conllu": DOG})
    semdb.open("shards/2.db").close()
    with pytest.raises(InputError, match="holds no text"):
        ingest("shards", strict=True)


def test_one_path_can_feed_several_collections():
    for month, text in (("jan", DOG), ("feb", FOX)):
        assert ingest(write("batch.conllu", text), collection=month).added == 1
    assert {"dog", "fox"} <= words().keys()


@pytest.mark.parametrize("collection", [None, "corpus"])
def test_another_stores_namesakes_stay_beside_ours(collection):
    ingest(write("mine/corpus/a.conllu", DOG).parent)
    ingest(write("theirs/corpus/a.conllu", FOX).parent, "theirs.db")
    assert ingest("theirs.db", collection=collection).added == 1
    assert ingest("theirs.db", collection=collection).unchanged == 1
    write("mine/corpus/a.conllu", OWL)
    assert ingest("mine/corpus", prune=True).replaced == 1
    assert names() == ["a.conllu", "theirs/a.conllu"]
    assert words() == {"owl": 1, "fox": 1, "chase": 2, "cat": 2}


@pytest.mark.parametrize(("option", "left"), [("replace", {"dog"}), ("keep_both", {"dog", "fox"})])
def test_an_older_store_of_the_same_folder_replaces_nothing_unasked(option, left):
    ingest(write("corpus/a.conllu", DOG).parent, "old.db")
    ingest(write("corpus/a.conllu", FOX).parent)
    before = contents("semdb.db")
    with pytest.raises(UsageError, match=r"`replace=True`.*`keep_both=True`"):
        ingest("old.db")
    assert contents("semdb.db") == before
    ingest("old.db", **{option: True})
    assert ingest("old.db").unchanged == 1
    assert words().keys() - {"chase", "cat"} == left


def test_a_shard_made_again_from_a_file_cut_short_removes_nothing():
    first, second = f"# newdoc id = x\n{DOG}", f"# newdoc id = y\n{FOX}"
    ingest(made := shard(1, {"a.conllu": first + second}))
    made.unlink()
    assert "cut short" in ingest(shard(1, {"a.conllu": first})).problems[0]
    assert "fox" in words()
    assert ingest(made, prune=True).removed == 1


def test_words_removed_during_an_unfinished_ingest_go_when_it_ends(monkeypatch):
    monkeypatch.setattr(storing, "TASK_CHARACTERS", 1)
    ingest(write("secret.conllu", OWL))
    interrupted(long := write("a.conllu", FOX * 9000), "semdb.db")
    with semdb.open() as database:
        database.remove("secret.conllu")
    ingest(long)
    assert b"owl" not in Path("semdb.db").read_bytes()


def test_a_remade_shard_replaces_and_removes_its_own_documents():
    ingest(shard(1, {"a.conllu": f"# newdoc id = x\n{DOG}# newdoc id = y\n{FOX}"}))
    report = ingest(shard(1, {"a.conllu": f"# newdoc id = x\n{OWL}"}))
    assert (report.replaced, report.removed) == (1, 1)
    assert words() == {"owl": 1, "chase": 1, "cat": 1}


def test_jobs_that_read_from_the_same_path_stay_apart():
    for job, text in enumerate([DOG, FOX]):
        ingest(write("scratch/in.conllu", text), f"{job}.db", collection=f"part{job}")
        ingest(f"{job}.db")
    assert triples()["obj(chase, cat)"] == 2


def test_a_file_in_two_shards_counts_once_and_a_namesake_stays():
    shard(1, {"a.conllu": DOG})
    shard(2, {"a.conllu": DOG, "copy.conllu": DOG}, allow_duplicates=True)
    shard(3, {"a.conllu": FOX})
    report = ingest("shards")
    assert (report.added, report.skipped) == (2, 2)
    assert ingest("shards").unchanged == 2
    assert words() == {"dog": 1, "fox": 1, "chase": 2, "cat": 2}


def test_text_on_disk_overrules_an_old_store_beside_it():
    write("corpus/a.conllu", DOG)
    ingest("corpus", "corpus/old.db")
    write("corpus/a.conllu", FOX)
    ingest("corpus")
    assert ingest("corpus").tokens == 0
    assert "dog" not in words()


def test_the_stores_own_corrections_apply():
    made = shard(1, {"a.conllu": DOG})
    with semdb.open(made) as database:
        database.correct(write("theirs.csv", "from,to\ndog,hound\n"))
    ingest(write("first.conllu", FOX))
    with semdb.open() as database:
        database.correct(write("ours.csv", "from,to\ncat,kitten\n"))
    assert "stay behind" in ingest(made).notes[0]
    assert words() == {"dog": 1, "fox": 1, "chase": 2, "kitten": 2}


class Interrupting(Progress):
    def advance(self, amount, tokens=0):
        if tokens:
            raise KeyboardInterrupt


def interrupted(path, db):
    with semdb.open(db, progress=Interrupting()) as database, pytest.raises(KeyboardInterrupt):
        database.ingest(path, workers=1)


def test_an_interrupted_merge_goes_on(monkeypatch):
    monkeypatch.setattr(merging, "COMMIT_TOKENS", 1)
    made = shard(1, {"a.conllu": FOX * 9000})
    interrupted(made, "semdb.db")
    assert 0 < ingest(made).tokens < 27_000
    assert contents("semdb.db") == contents(made)


def test_a_shard_of_a_killed_job_is_reported(monkeypatch):
    monkeypatch.setattr(storing, "TASK_CHARACTERS", 1)
    interrupted(write("a.conllu", FOX * 9000), "half.db")
    with pytest.raises(InputError, match="its ingest has not finished 1 of 1 files"):
        ingest("half.db")


def test_a_shard_left_inside_a_write_is_not_touched():
    made = shard(1, {"a.conllu": DOG})
    connection = sqlite3.connect(made)
    connection.execute("PRAGMA cache_size = 1")
    connection.execute("INSERT INTO models VALUES ('big', zeroblob(5000000))")
    shutil.copy(made, "hot.db")
    shutil.copy(f"{made}-journal", "hot.db-journal")
    connection.close()
    with pytest.raises(InputError, match="in the middle of a write"):
        ingest("hot.db")
    assert Path("hot.db-journal").exists()


def test_a_shard_is_known_by_its_content_under_any_name():
    assert ingest(shard(1, {"a.conllu": DOG}).rename("job #7?.out")).added == 1


def test_the_store_itself_is_refused_by_name_and_passed_over_in_a_folder():
    shard(1, {"a.conllu": DOG})
    assert ingest("shards", "shards/all.db").skipped == 0
    with pytest.raises(UsageError, match="is the store itself"):
        ingest("shards/all.db", "shards/all.db")


def parse_of(form, label, distance, flags):
    blob = pack(*(np.array([value]) for value in (form, label, distance, flags)))
    return f"UPDATE passages SET parse = x'{blob.hex()}'"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "written by a newer semdb"),
        ("PRAGMA application_id = 1", "is not a semdb database"),
        ("DROP TABLE files", "no such table"),
        ("UPDATE passages SET parse = x'00'", "is damaged"),
        ("DELETE FROM passages", "is damaged"),
        ("DELETE FROM forms WHERE text = 'chase'", "is damaged"),
        (parse_of(99, 1, 0, 2), "is damaged"),
        (parse_of(1, 99, 0, 2), "is damaged"),
        (parse_of(1, 1, 8, 2), "is damaged"),
        ("REPLACE INTO settings VALUES ('language', 'de')", "its language is 'de'"),
        ("INSERT INTO settings VALUES ('model', 'x'), ('model_version', 2)", "parsed with x 2"),
    ],
)
def test_a_bad_shard_is_refused_and_harms_nothing(change, message):
    ingest(write("first.txt", "The owl sang."))
    before = contents("semdb.db")
    made = shard(1, {"a.conllu": DOG})
    sql(change, made)
    with pytest.raises(InputError, match=message):
        ingest(made)
    assert contents("semdb.db") == before
    assert (check().ok, check().notes) == (True, [])


def test_bad_shards_in_a_folder_are_named_and_the_rest_merged(cli):
    whole = shard(1, {"a.conllu": DOG}).read_bytes()
    write("shards/cut.db", whole[: len(whole) // 2])
    write("shards/prose.db", "Not a database at all. " * 50)
    write("shards/packed.db.gz", gzip.compress(whole))
    outcome = cli("ingest", "shards", "--no-build", "--format=json")
    assert outcome.json()["added"] == 1
    for line in ("cut.db: is damaged", "prose.db: is not a semdb", "packed.db.gz: is a packed"):
        assert line in outcome.err
    assert cli("ingest", "shards", "--strict").status == 1
