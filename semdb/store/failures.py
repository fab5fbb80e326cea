"""Waiting for SQLite's locks, and turning its other errors into semdb's."""

import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from semdb.errors import StoreError
from semdb.messages import naming

Outcome = TypeVar("Outcome")

# Chosen by hand: how long to wait in all, before saying so, and between two tries.
_WAIT_SECONDS, _QUIET_SECONDS, _LONGEST_PAUSE = 120, 2, 0.05

_CAUSES = {
    sqlite3.SQLITE_CANTOPEN: "can't be opened. Check its folder and permissions",
    sqlite3.SQLITE_READONLY: "is read-only. Copy it somewhere writable to change it",
    sqlite3.SQLITE_READONLY_ROLLBACK: "was left in the middle of a write. Run the"
    " interrupted command again, or `semdb check` on it",
    sqlite3.SQLITE_BUSY: "is busy: another program is using it. Try again soon",
    sqlite3.SQLITE_FULL: "can't grow: the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "can't be read or written: the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a copy, or ingest into a new file",
}


class FileError(StoreError):
    """A fault of a database file. `reason` leaves out its path, for a list of skipped files."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


def file_error(path: Path, reason: str, advice: str = "") -> FileError:
    return FileError(f"{path} " + reason + "." + advice, reason)


def not_a_store(path: Path) -> FileError:
    advice = naming(" Name another file with {path}.")
    return file_error(path, "is not a semdb database", advice)


def damaged(fault: str) -> FileError:
    reason = "The database is damaged: " + fault
    return FileError(reason + ".", reason)


def reworded(error: sqlite3.DatabaseError, path: Path) -> FileError:
    if (code := _code(error)) == sqlite3.SQLITE_NOTADB:
        return not_a_store(path)
    cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, f"gave an error: {error}")
    return file_error(path, cause)


def when_unlocked(attempt: Callable[[], Outcome], path: Path) -> Outcome:
    """Try until the file is free. SQLite's own waiting is silent, and deaf to Ctrl-C."""
    waited, has_told = 0.0, False
    while True:
        try:
            return attempt()
        except sqlite3.OperationalError as error:
            if _code(error) & 0xFF != sqlite3.SQLITE_BUSY or waited > _WAIT_SECONDS:
                raise
        if waited > _QUIET_SECONDS and not has_told:
            _tell_of_waiting(path)
            has_told = True
        pause = min(waited + 0.001, _LONGEST_PAUSE)
        time.sleep(pause)
        waited += pause


def _tell_of_waiting(path: Path) -> None:
    import logging  # noqa: PLC0415 (it would add 7 ms to every query)

    # Any question may wait, and most have no `Progress`. By default this goes to standard error.
    logging.getLogger("semdb").warning(
        "Waiting up to %d seconds for %s, which another program is using.", _WAIT_SECONDS, path
    )


def _code(error: sqlite3.DatabaseError) -> int:
    return getattr(error, "sqlite_errorcode", 0)
