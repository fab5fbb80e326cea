import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from ingest_support import check, clause, ingest, sql, triples, write

import semdb
from semdb.errors import ModelError, StoreError
from semdb.store import schema
from semdb.store.connection import Store

DOG = clause("dog", "chase", "cat")
FORMATS = Path(__file__).with_name("formats")
LATEST = len(list(schema.MIGRATIONS.glob("*.sql")))


def assert_refused_untouched(message):
    before = Path("semdb.db").read_bytes()
    with pytest.raises(StoreError, match=message):
        semdb.open()
    assert Path("semdb.db").read_bytes() == before
    assert len(list(Path().glob("semdb.db*"))) == 1


def test_a_file_that_is_no_database():
    write("semdb.db", "My notes, which I would like to keep. " * 10)
    assert_refused_untouched("not a semdb database")


def test_the_database_of_another_program():
    sql("CREATE TABLE words (word)")
    assert_refused_untouched("not a semdb database")


def test_a_newer_format():
    semdb.open().close()
    sql("PRAGMA user_version = 999")
    assert_refused_untouched("newer semdb")


@pytest.fixture
def next_step(monkeypatch):
    """A store of today's format, and the path of one more migration."""
    ingest(write("a.conllu", DOG))
    steps = Path(shutil.copytree(schema.MIGRATIONS, "steps"))
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    return steps / "9999_next.sql"


def test_a_migration_is_all_or_nothing(next_step):
    write(next_step, "DELETE FROM triple_counts; CREATE TABLE later (x); SELECT no_such_thing;")
    assert_refused_untouched("no_such_thing")
    write(next_step, "CREATE TABLE later (x);")
    assert check().ok
    assert sql("PRAGMA user_version") == [(LATEST + 1,)]


def test_a_migration_that_is_killed(next_step):
    before = triples()
    endless = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"
    filler = "CREATE TABLE later AS SELECT zeroblob(9000000)"  # too much for the cache
    write(next_step, f"DELETE FROM triple_counts; {filler}; {endless};")
    size = Path("semdb.db").stat().st_size
    code = "import semdb, semdb.store.schema as s; s.MIGRATIONS = s.Path('steps'); semdb.open()"
    with subprocess.Popen([sys.executable, "-c", code]) as process:
        while Path("semdb.db").stat().st_size == size:
            assert process.poll() is None
        process.kill()
    write(next_step, "CREATE TABLE later (x);")
    assert check().ok
    assert triples() == before


def test_a_read_only_file_shows_what_a_migration_would_add(next_step, monkeypatch):
    write(next_step, "CREATE TABLE later (x); ALTER TABLE lexemes ADD COLUMN y DEFAULT 'new';")
    before = Path("semdb.db").read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)
    with closing(Store(Path("semdb.db"))) as store:
        assert store.column("SELECT x FROM later") == []
        assert store.column("SELECT y FROM lexemes WHERE lemma = 'dog'") == ["new"]
    assert check().ok
    assert Path("semdb.db").read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX permissions")
def test_a_read_only_file_in_a_read_only_folder(sample_path):
    # Permissions do not bind root, so the child gives that up once it has imported everything.
    code = """
import os, sys, semdb
def ask(database):
    return database.check().ok, database.query("river").neighbors[0].word
with semdb.open(sys.argv[1]) as database:
    expected = ask(database)
import filelock, semdb.ingestion.removal
if os.getuid() == 0:
    os.setuid(65534)
with semdb.open(sys.argv[2]) as database:
    assert ask(database) == expected
    database.remove("rare")
"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(sample_path, folder))
        copy.chmod(0o444)
        copy.parent.chmod(0o555)
        done = subprocess.run([sys.executable, "-c", code, sample_path, copy], capture_output=True)
    assert b"is read-only" in done.stderr.splitlines()[-1]


def test_a_store_cannot_name_a_folder_or_module_to_load():
    ingest(write("a.txt", "Dogs bark."))
    write("planted/__init__.py", "raise SystemExit")
    for name in ("planted", "./planted", "os"):
        with sqlite3.connect("semdb.db") as connection:
            connection.execute("UPDATE settings SET value = ? WHERE name = 'model'", [name])
        connection.close()
        with pytest.raises(ModelError, match="Give that model with `model`"):
            ingest(write("b.txt", "Cats purr."))


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("version", range(1, LATEST + 1))
def test_a_file_of_every_format_opens_whole(version, read_only):
    shutil.copy(FORMATS / f"{version}.db", "semdb.db")
    with semdb.open(read_only=read_only) as database:
        assert database.check().problems == []
        assert database.info().documents == 3
        assert ("manage", "verb", "obj", "company", "noun") in [t[:5] for t in database.triples()]
        assert database.query("river").neighbors
        assert database.query("pupil").word == "pupil"
        assert database.similarity("river", "stream").score > 0
    assert sql("PRAGMA user_version") == [(version if read_only else LATEST,)]
    assert ("genre", "news") in sql("SELECT field, value FROM metadata")
    assert ingest(write("a.conllu", DOG)).added == 1


def test_the_schema_changes_only_by_migration():
    shutil.copy(FORMATS / "1.db", "old.db")
    for name in ("old.db", "new.db"):
        semdb.open(name).close()
    objects = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert sql(objects, "old.db") == sql(objects, "new.db")
