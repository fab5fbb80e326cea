"""Checksums of ever longer prefixes of a file, by which a truncated copy is recognised."""

import zlib

from semdb.corpus.limits import BLOCK_BYTES
from semdb.corpus.sources import Source

_SHORTEST, _GROWTH = 32, 1.25  # of the prefixes, chosen by hand
_WIDTH = 4  # bytes in a CRC-32
# A file with this many fewer has lost a third or more.
_STEPS_LOST = 3


def start_checksums(source: Source) -> bytes:
    checksums, running, done, stop = bytearray(), 0, 0, _SHORTEST
    with source.open() as stream:
        while block := stream.read(min(stop - done, BLOCK_BYTES)):
            running, done = zlib.crc32(block, running), done + len(block)
            if done == stop:
                checksums += running.to_bytes(_WIDTH)
                stop = int(stop * _GROWTH)
    return bytes(checksums)


def is_truncated(new: bytes, old: bytes) -> bool:
    """Whether a file has lost much of its end, and begins as it did. It may now read otherwise."""
    return bool(new) and old.startswith(new) and len(old) - len(new) >= _STEPS_LOST * _WIDTH
