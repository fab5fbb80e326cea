"""The open file: transactions, the writer's lock, and SQLite's errors in plain words."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semdb.errors import StoreError, UsageError
from semdb.store.schema import bring_up_to_date

_WAIT_SECONDS = 120
_WRITER_CACHE_MIB = 64
_LARGE_CACHE_MIB = 448


class Store:
    """One connection. The other modules of this package hold the statements that run on it."""

    def __init__(self, path: Path, *, create: bool = False, read_only: bool = False) -> None:
        self.path, self._read_only = path, read_only
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Give --db the path of a database file.")
        if not create and not path.exists():
            raise StoreError(
                f"There is no database {path}. Make one with `semdb ingest FOLDER`,"
                " or name yours with --db."
            )
        with self.plain_errors():
            self._db = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode=ro" if read_only else path,
                uri=read_only,
                timeout=_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            with self.plain_errors():
                self._db.execute("PRAGMA trusted_schema = OFF")
                bring_up_to_date(self._db, path, create=create, writable=self.is_writable)
                # Only now, or a step that rebuilds a table would empty those that refer to it.
                self._db.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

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
            return self._db.execute(sql, parameters)
        except OverflowError:
            raise UsageError("A number that you gave is too large. Keep it under 2**63.") from None
        except sqlite3.DatabaseError as error:
            raise self._reworded(error) from error

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.plain_errors():
            self._db.executemany(sql, rows)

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
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._db.commit()
            finally:
                self._db.rollback()

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Keep other writers out for a job of many transactions."""
        import filelock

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
            raise self._reworded(error) from error

    def _reworded(self, error: sqlite3.DatabaseError) -> StoreError:
        causes = {
            sqlite3.SQLITE_NOTADB: "is not a semdb database. Name another file with --db.",
            sqlite3.SQLITE_CANTOPEN: "can't be opened. Check its folder and permissions.",
            sqlite3.SQLITE_READONLY: "is read-only. Copy it somewhere writable to change it.",
            sqlite3.SQLITE_READONLY_ROLLBACK: "was left in the middle of a write. Run the"
            " interrupted command again, or `semdb check` on it.",
            sqlite3.SQLITE_BUSY: "is busy: another program is writing to it. Try again soon.",
            sqlite3.SQLITE_FULL: "can't grow: the disk is full. Free some space and try again.",
            sqlite3.SQLITE_IOERR: "can't be read or written: the disk is full or failing.",
            sqlite3.SQLITE_CORRUPT: "is damaged. Restore a copy, or ingest into a new file.",
        }
        code = getattr(error, "sqlite_errorcode", 0)
        cause = causes.get(code) or causes.get(code & 0xFF, f"gave an error: {error}.")
        return StoreError(f"{self.path} {cause}")


def as_list(values: Iterable[Any]) -> str:
    """A parameter for `json_each(?)`, which has no limit on the number of values."""
    return json.dumps(list(values))
