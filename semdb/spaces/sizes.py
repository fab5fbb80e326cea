"""Amounts of memory, as people write them."""

import re
from fractions import Fraction

from semdb.errors import UsageError

MB = 1000**2
GB = 1000**3

_SIZE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) *([kmgt])(i?)b?", re.IGNORECASE)


def size_in_bytes(size: str | int) -> int:
    """`2GB` and `2G` are powers of 1000, and `2GiB` of 1024."""
    if isinstance(size, int):
        return size
    if not (match := _SIZE.fullmatch(str(size).strip())):
        raise UsageError(
            f"{size!r} is no amount of memory. Write it like 2GB, 1.5GiB or 800MB.", value=size
        )
    number, prefix, binary = match.groups()
    return int(Fraction(number) * (1024 if binary else 1000) ** "_kmgt".index(prefix.lower()))


def written_size(size: int) -> str:
    return f"{round(size / GB, 2):g}GB" if size >= GB else f"{size / MB:.3g}MB"
