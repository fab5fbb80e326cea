"""Fetching a file once into the user's cache.

It is plain blocking code, so it also runs inside an event loop, such as a notebook's.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from semdb.errors import DownloadError, ModelError
from semdb.progress import Progress

_SILENCE_SECONDS = 30
_BLOCK_BYTES = 1 << 16


class CondaPackage(NamedTuple):
    """A package of conda-forge that is the same for all systems."""

    file_name: str
    size: int
    sha256: str

    @property
    def url(self) -> str:
        from rattler import Channel

        return f"{Channel('conda-forge').base_url}noarch/{self.file_name}"

    def unpack(self, scratch: Path, progress: Progress) -> Path:
        """The folder of its files. None of them is run."""
        from rattler.package_streaming import extract

        download(self.url, scratch / self.file_name, self.size, self.sha256, progress)
        extract(scratch / self.file_name, scratch / "files")
        return scratch / "files"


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


def download(url: str, path: Path, size: int, sha256: str, progress: Progress) -> None:
    """`progress` advances by bytes. The message of a `DownloadError` is just its cause."""
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for block in _blocks(url):
            digest.update(block)
            file.write(block)
            progress.advance(len(block))
            if file.tell() > size:
                break
        if file.tell() < size:
            raise DownloadError(f"only {file.tell():,} of its {size:,} bytes came")
    if digest.hexdigest() != sha256:
        raise DownloadError("what came has the wrong checksum")


def _blocks(url: str) -> Iterator[bytes]:
    """Through the system's proxy, and trusting the system's certificates."""
    import ssl
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    import truststore

    request = Request(url, headers={"User-Agent": "semdb"})
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urlopen(request, timeout=_SILENCE_SECONDS, context=context) as response:
            while block := response.read1(_BLOCK_BYTES):
                yield block
    except (OSError, ValueError, HTTPException) as error:
        reason = getattr(error, "reason", None)
        cause = reason if isinstance(reason, OSError) else error
        if isinstance(cause, TimeoutError):
            raise DownloadError(f"nothing came for {_SILENCE_SECONDS} seconds") from error
        raise DownloadError(getattr(cause, "strerror", None) or str(cause)) from error
