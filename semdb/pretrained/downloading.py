"""Downloading a file, or a package of conda-forge.

It is plain blocking code, so it also runs inside an event loop, such as a notebook's.
"""

import hashlib
import ssl
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

import truststore
from rattler import Channel
from rattler.package_streaming import extract

from semdb.errors import DownloadError
from semdb.pretrained.cache import Checksum, CondaPackage
from semdb.progress import Progress

_SILENCE_SECONDS = 30
_BLOCK_BYTES = 1 << 16


def _url(package: CondaPackage) -> str:
    return f"{Channel('conda-forge').base_url}noarch/{package.file_name}"


def fetch_package(package: CondaPackage, scratch: Path, progress: Progress) -> Path:
    """The folder of its files, none of which is run. A `DownloadError` says just the cause."""
    path = scratch / package.file_name
    fetch_file(_url(package), path, Checksum(package.size, package.sha256), progress)
    extract(path, scratch / "files")
    return scratch / "files"


def fetch_file(url: str, path: Path, expected: Checksum | None, progress: Progress) -> None:
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for block in _blocks(url):
            digest.update(block)
            file.write(block)
            progress.advance(len(block))
            if expected and file.tell() > expected.size:
                break
        if expected and file.tell() < expected.size:
            raise DownloadError(f"only {file.tell():,} of its {expected.size:,} bytes came")
    if expected and digest.hexdigest() != expected.sha256:
        raise DownloadError("what came has the wrong checksum")


def _blocks(url: str) -> Iterator[bytes]:
    """Through the system's proxy, and trusting the system's certificates."""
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
