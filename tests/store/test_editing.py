"""What sqlite-utils does for the store, and what it must leave alone."""

import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import sqlite_utils
from ingest_support import sql

import semdb
import semdb.store
from semdb.store.connection import Store
from semdb.store.corrections import replace_corrections, stored_corrections

FORMATS = Path(__file__).with_name("formats")


def test_no_plugin_is_loaded_and_no_pragma_or_table_is_added(monkeypatch):
    monkeypatch.setattr(sqlite_utils.db, "ensure_plugins_loaded", None)  # a call would fail
    with closing(Store(Path("semdb.db"), create=True)) as store:
        replace_corrections(store, {("colour", ""): "color"})
        assert store.value("PRAGMA recursive_triggers") == 0
        assert store.value("PRAGMA foreign_keys") == 1
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"
    assert sql(tables) == sql(tables, shutil.copy(FORMATS / "2.db", "sample.db"))


def test_corrections_take_the_place_of_the_last_ones():
    many = {(f"word{number}", "noun"): "word" for number in range(1000)}
    with closing(Store(Path("semdb.db"), create=True)) as store:
        for corrections in (many, {("o'er", ""): "over"}, {}):
            replace_corrections(store, corrections)
            assert stored_corrections(store) == corrections


def test_a_step_that_another_process_has_applied_is_passed_over():
    with closing(Store(Path("semdb.db"), create=True)) as store:
        version = store.value("PRAGMA user_version") + 1
        for _ in range(2):
            semdb.store.apply_step(store._db, "CREATE TABLE later (x)", version)
    assert sql("PRAGMA user_version") == [(version,)]


def test_questions_and_additions_do_not_import_it(own_store):
    shutil.copy(FORMATS / "1.db", "old.db")
    Path("a.txt").write_text("The dog barked.")
    program = """
import sys, semdb
semdb.open("old.db", read_only=True).query("river")
database = semdb.open()
database.rank("She managed the company.", "managed")
database.ingest("a.txt", build=False)
assert "sqlite_utils" not in sys.modules
semdb.open("old.db")
assert "sqlite_utils" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
