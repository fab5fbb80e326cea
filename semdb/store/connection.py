"""The open file: transactions, the writer's lock, and SQLite's errors in plain words."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import Any
from weakref import WeakSet

import semdb.store
from semdb.errors import StoreError, UsageError
from semdb.messages import naming, option
from semdb.store.failures import FileError, file_error, reworded, when_unlocked
from semdb.store.schema import bring_up_to_date, check_sqlite

_WRITER_CACHE_MIB, _LARGE_CACHE_MIB = 64, 448  # chosen by hand


class Store:
    """One connection. The other modules of this package hold the statements that run on it."""

    def __init__(self, path: Path, *, create: bool = False, read_only: bool = False) -> None:
        check_sqlite()
        self.path, self._read_only = path, read_only
        if path.is_dir():
            raise file_error(path, naming("is a folder. Give {path} the path of a database file"))
        if not create and not path.exists():
            reason = f"There is no database {path}. Make one with `semdb ingest FOLDER`, or name"
            reason += " yours with " + option("path")
            raise FileError(reason + ".", reason)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        self._is_closed = False
        with self.plain_errors():
            self._connection = sqlite3.connect(
                file_uri(path.resolve(), "ro" if read_only else "rwc"),
                uri=True,
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self.run("PRAGMA trusted_schema = OFF")
            upgrade = partial(
                bring_up_to_date, self._db, path, create=create, writable=self.is_writable
            )
            with self.plain_errors():
                when_unlocked(upgrade, path)
            # Only now, or a step that rebuilds a table would empty those that refer to it.
            self.run("PRAGMA foreign_keys = ON")
        except BaseException:
            self.close()
            raise
        self.path = path.absolute()  # the working directory may change

    def close(self) -> None:
        for cursor in self._cursors:  # one that is half read would keep the file locked
            cursor.close()
        self._cursors.clear()
        self._connection.close()
        self._is_closed = True

    def check_open(self) -> None:
        if self._is_closed:
            raise StoreError(f"{self.path} has been closed. Open it again with `semdb.open`.")

    @property
    def _db(self) -> sqlite3.Connection:
        self.check_open()
        return self._connection

    @property
    def is_writable(self) -> bool:
        places = self.path, self.path.resolve().parent
        return not self._read_only and all(os.access(place, os.W_OK) for place in places)

    @property
    def own_files(self) -> list[Path]:
        """The file, and those that lie beside it during a write."""
        return [Path(f"{self.path.resolve()}{suffix}") for suffix in ("", "-journal", "-lock")]

    def revision(self) -> tuple[int, int]:
        """Changes whenever anyone, through any connection, changes the file."""
        return self.value("PRAGMA data_version"), self._db.total_changes

    def run(self, sql: str, *parameters: Any) -> sqlite3.Cursor:
        try:
            cursor = when_unlocked(partial(self._db.execute, sql, parameters), self.path)
        except OverflowError:
            raise UsageError("A number that you gave is too large. Keep it under 2**63.") from None
        except sqlite3.DatabaseError as error:
            raise reworded(error, self.path) from error
        self._cursors.add(cursor)
        return cursor

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.transaction(), self.plain_errors():  # `rows` can't be tried twice, so lock first
            self._db.executemany(sql, rows)

    def replace_rows(self, table: str, rows: Iterable[dict[str, Any]]) -> None:
        """For a small table that the user edits. `run_many` is about three times as fast."""
        with self.transaction():
            semdb.store.replace_rows(self._db, table, rows)

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        row = self.run(sql, *parameters).fetchone()
        return row[0] if row else None

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return [row[0] for row in self.run(sql, *parameters)]

    def insert(self, sql: str, *parameters: Any) -> int:
        return self.run(sql, *parameters).lastrowid or 0

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. Without `write`, a consistent view for several reads."""
        if self._db.in_transaction:
            yield
            return
        with self.plain_errors():
            self.run("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                when_unlocked(self._db.commit, self.path)
            finally:
                self._db.rollback()

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Keep other writers out for a job of many transactions."""
        import filelock  # noqa: PLC0415 (it imports asyncio, and only writers need it)

        self.check_open()
        if not self.is_writable:
            raise StoreError(f"{self.path} is read-only. Copy it somewhere writable to change it.")
        lock_path = Path(f"{self.path.resolve()}-lock")
        lock = filelock.FileLock(lock_path)
        try:
            lock.acquire(timeout=1)
        except filelock.Timeout:
            raise StoreError(
                f"Another semdb is writing to {self.path}. Try again when it has finished."
            ) from None
        try:
            self._use_cache(_WRITER_CACHE_MIB)
            # A file that is shared later must give no removed text away.
            self.run("PRAGMA secure_delete = ON")
            with self.plain_errors():
                yield
        finally:
            if os.name == "posix":  # Windows can't unlink an open file; there filelock does it
                lock_path.unlink(missing_ok=True)
            lock.release()

    @contextmanager
    def large_cache(self) -> Iterator[None]:
        """For a writer that changes pages all over the file. It takes only what it needs."""
        self._use_cache(_LARGE_CACHE_MIB)
        try:
            yield
        finally:
            self._use_cache(_WRITER_CACHE_MIB)

    def _use_cache(self, mebibytes: int) -> None:
        self.run(f"PRAGMA cache_size = -{mebibytes * 1024}")

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            self.check_open()
            raise reworded(error, self.path) from error


def file_uri(path: PurePath, mode: str) -> str:
    """SQLite refuses a URI with a host, so a Windows network drive's goes into the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest if rest.startswith('/') else f'//{rest}'}?mode={mode}"


def as_list(values: Iterable[Any]) -> str:
    """A parameter for `json_each(?)`, which has no limit on the number of values."""
    return json.dumps(list(values))
