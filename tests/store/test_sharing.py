"""Locks, closing, and what may change around an open store."""

import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from ingest_support import clause, write

import semdb
from semdb.errors import StoreError
from semdb.store import failures, schema
from semdb.store.connection import file_uri


@pytest.fixture
def other(own_store):
    """Another program's connection, which never waits."""
    options = {"timeout": 0, "isolation_level": None, "check_same_thread": False}
    with closing(sqlite3.connect(own_store, **options)) as connection:
        yield connection


def test_closing_frees_a_file_whose_triples_are_half_read(other):
    with semdb.open() as database:
        triples = database.triples()
        next(triples)
    other.execute("BEGIN EXCLUSIVE")
    with pytest.raises(StoreError, match="has been closed"):
        next(triples)


@pytest.mark.parametrize(
    "call",
    [
        lambda db: db.query("follow"),
        lambda db: db.language,
        lambda db: db.triples(),
        lambda db: db.check(),
        lambda db: db.build(),
        lambda db: db.ingest("semdb.db"),
        lambda db: db.regions.stored(),
        lambda db: db.export_triples("triples.tsv"),
        lambda db: db.rank("She ran the company.", "ran"),
    ],
)
def test_a_closed_store_says_so(own_store, call):
    with semdb.open() as database:
        database.close()
    with pytest.raises(StoreError, match="has been closed"):
        call(database)
    assert list(Path().iterdir()) == [Path("semdb.db")]


def test_the_working_directory_may_change(own_store, monkeypatch):
    text = write("elsewhere/a.conllu", clause("dog", "chase", "cat"))
    with semdb.open("semdb.db") as database:
        before = database.info()
        monkeypatch.chdir(text.parent)
        assert database.info() == before
        assert database.ingest(text.name, build=False).added == 1
        assert database.path.samefile(own_store)
    assert list(Path().iterdir()) == [Path(text.name)]


@pytest.mark.parametrize(
    ("lock", "call"),
    [
        ("BEGIN EXCLUSIVE", lambda db: db.info().documents),
        ("BEGIN EXCLUSIVE", lambda db: semdb.open().close() is None),
        ("BEGIN IMMEDIATE", lambda db: db.remove("rare", build=False).removed),
        (
            "BEGIN; SELECT * FROM files",
            lambda db: db.remove("rare", build=False).removed,
        ),
    ],
)
def test_a_locked_store_is_waited_for(other, monkeypatch, lock, call):
    waited = threading.Event()
    monkeypatch.setattr(failures, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(failures, "_tell_of_waiting", lambda _: (waited.set(), other.rollback()))
    with semdb.open() as database:
        other.executescript(lock)
        assert call(database)
    assert waited.is_set()


def test_waiting_has_an_end(other, monkeypatch):
    monkeypatch.setattr(failures, "_WAIT_SECONDS", 0.01)
    other.execute("BEGIN EXCLUSIVE")
    with pytest.raises(StoreError, match="is busy"):
        semdb.open()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_waiting_command_says_so_and_hears_ctrl_c(other):
    other.execute("BEGIN EXCLUSIVE")
    with subprocess.Popen(
        [sys.executable, "-m", "semdb.cli", "info"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith(b"Waiting up to 120 seconds for semdb.db")
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in process.stderr.read()


def test_an_sqlite_that_is_too_old(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 7, 17))
    with pytest.raises(StoreError, match=r"needs 3\.\d+ or later"):
        semdb.open()
    assert not list(Path().iterdir())


def test_an_sqlite_without_json(monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, sql):
            return super().execute(sql.replace("json_each", "not_compiled_in"))

    monkeypatch.setattr(schema.sqlite3, "connect", WithoutJson)
    with pytest.raises(StoreError, match="without JSON"):
        semdb.open()


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\My texts\#1.db", "file:///C:/My%20texts/%231.db?mode=ro"),
        (r"\\server\share\semdb.db", "file:////server/share/semdb.db?mode=ro"),
    ],
)
def test_windows_paths_as_uris(path, uri):
    assert file_uri(PureWindowsPath(path), "ro") == uri


@pytest.mark.skipif(sys.platform == "win32", reason="there //tmp is not /tmp")
def test_sqlite_takes_the_uri_of_a_network_drive(own_store):
    uri = file_uri(PureWindowsPath(f"/{own_store}"), "ro")
    assert uri.startswith("file:////")
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM documents").fetchone()[0]
