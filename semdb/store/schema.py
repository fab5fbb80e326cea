"""Recognising our files, and applying the numbered steps in `migrations/` to them."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import semdb.store
from semdb.errors import StoreError
from semdb.store.failures import file_error, not_a_store

APPLICATION_ID = int.from_bytes(b"smdb")
OLDEST_SQLITE = (3, 26)

# A wheel carries the steps inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent.parent
MIGRATIONS = next(
    f for f in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if f.is_dir()
)


def check_sqlite() -> None:
    """Python uses the system's SQLite, which on a cluster may be many years old."""
    has = f"This Python's SQLite is {sqlite3.sqlite_version}"
    advice = "Use a Python that brings its own, such as conda's or uv's."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StoreError(f"{has}, and semdb needs {oldest} or later. {advice}")
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise StoreError(f"{has}, built without JSON, which semdb needs. {advice}") from None


def bring_up_to_date(db: sqlite3.Connection, path: Path, *, create: bool, writable: bool) -> None:
    steps = sorted(MIGRATIONS.glob("[0-9]*.sql"))
    owner, version, objects = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or objects):
        raise not_a_store(path)
    if version > len(steps):
        raise file_error(
            path,
            f"was written by a newer semdb (format {version}; this one reads up to {len(steps)})."
            " Upgrade semdb to open it",
        )
    if version == 0 and not create:
        raise file_error(path, "is empty. Fill it with `semdb ingest FOLDER`")
    if 0 < version < len(steps) and not writable:
        _present_as_current(db, steps)
        return
    for number, step in enumerate(steps[version:], version + 1):
        script = f"{step.read_text(encoding='utf-8')}; PRAGMA application_id = {APPLICATION_ID}"
        semdb.store.apply_step(db, script, number)


def _present_as_current(db: sqlite3.Connection, steps: Sequence[Path]) -> None:
    """For a file that can't be upgraded: temporary views supply the tables and columns it lacks."""
    with closing(sqlite3.connect(":memory:")) as current:
        for step in steps:
            current.executescript(step.read_text(encoding="utf-8"))
        tables = current.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        wanted = {table: _column_defaults(current, table) for (table,) in tables}
    for table, defaults in wanted.items():
        if defaults.keys() - (present := _column_defaults(db, table).keys()):
            columns = ", ".join(
                name if name in present else f"{default or 'NULL'} AS {name}"
                for name, default in defaults.items()
            )
            rows = f"FROM main.{table}" if present else "WHERE 0"
            db.execute(f"CREATE TEMP VIEW {table} AS SELECT {columns} {rows}")


def _column_defaults(db: sqlite3.Connection, table: str) -> dict[str, str | None]:
    return dict(db.execute("SELECT name, dflt_value FROM pragma_table_info(?)", [table]))
