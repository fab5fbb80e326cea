"""Changes that sqlite-utils makes. It is slow to import, so reach these through `semdb.store`."""

import sqlite3
from collections.abc import Iterable
from typing import Any

import sqlite_utils


def apply_step(db: sqlite3.Connection, script: str, version: int) -> None:
    """Run a schema step and record the format that it leads to, in one transaction."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Another process may have applied the step while this one waited.
        if db.execute("PRAGMA user_version").fetchone()[0] < version:
            # Unlike sqlite3's method of this name, it stays in the transaction.
            _wrapped(db).executescript(f"{script}; PRAGMA user_version = {version}")


def replace_rows(db: sqlite3.Connection, table: str, rows: Iterable[dict[str, Any]]) -> None:
    _wrapped(db).table(table).delete_where().insert_all(rows)


def _wrapped(db: sqlite3.Connection) -> sqlite_utils.Database:
    return sqlite_utils.Database(db, recursive_triggers=False, execute_plugins=False)
