"""The user's cache of fetched models."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import platformdirs

from semdb.errors import ModelError


class Checksum(NamedTuple):
    size: int
    sha256: str


class CondaPackage(NamedTuple):
    """A package of conda-forge that is the same for all systems."""

    file_name: str
    size: int
    sha256: str


def cached_folder(name: str, make: Callable[[Path], Path]) -> Path:
    """A folder in the cache. If it is not there yet, `make` prepares it in a scratch folder."""
    cache = Path(os.environ.get("SEMDB_CACHE") or platformdirs.user_cache_dir("semdb")).expanduser()
    folder = cache / name
    # Not a TemporaryDirectory, whose files stay private to their owner on Windows.
    scratch = cache / f".fetching-{os.urandom(8).hex()}"
    try:
        if not folder.exists():
            scratch.mkdir(parents=True)
            make(scratch).rename(folder)
    except OSError as error:
        if not os.access(folder, os.F_OK):  # else another process got there first
            raise ModelError(
                f"{name} can't be kept in {cache}: {error.strerror or error}."
                " Set $SEMDB_CACHE to a folder that you can write to."
            ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return folder
