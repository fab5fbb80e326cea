"""Columns of integers to and from compressed BLOBs.

A BLOB is one Zstandard frame. It holds a byte with the number of columns, a byte with the width
of each, and then the columns one after another, each as planes: all the lowest bytes, all the
second bytes, and so on. Planes compress far better than whole numbers.
"""

import numpy as np
import zstandard

from semdb.arrays import Ints
from semdb.store.failures import damaged

LARGEST_ID = 2**28  # a larger one is taken for damage, before an array is sized by it
_OWN_BLOCK_BYTES = 200  # a longer plane is worth its own code table; chosen by hand


def pack(*columns: Ints) -> bytes:
    """Pack columns of equal length, whose values are not negative."""
    widths = [max(1, (int(column.max(initial=0)).bit_length() + 7) // 8) for column in columns]
    length = len(columns[0])
    header = bytes([len(columns), *widths])
    stream = zstandard.ZstdCompressor(level=1).compressobj(size=len(header) + length * sum(widths))
    parts = [stream.compress(header)]
    for column, width in zip(columns, widths, strict=True):
        for plane in column.astype("<u8").view(np.uint8).reshape(length, 8).T[:width]:
            parts.append(stream.compress(plane.tobytes()))
            if length > _OWN_BLOCK_BYTES:
                parts.append(stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK))
    return b"".join([*parts, stream.flush()])


def unpack(blob: bytes, *, narrow: bool = False, count: int | None = None) -> list[Ints]:
    """64-bit columns; with `narrow`, 32-bit ones where the values allow, which is quicker.

    With `count`, only the first so many.
    """
    try:
        data = zstandard.decompress(blob)
        widths = data[1 : 1 + data[0]]
        planes = np.frombuffer(data, np.uint8, offset=1 + len(widths)).reshape(sum(widths), -1)
    except (zstandard.ZstdError, ValueError, IndexError, TypeError) as error:
        raise damaged("a packed block can't be read") from error
    columns, first = [], 0
    for width in widths[:count]:
        kind = np.int32 if narrow and width < 4 else np.int64
        column: Ints = planes[first + width - 1].astype(kind)
        for plane in planes[first : first + width - 1][::-1]:
            column <<= 8
            column |= plane
        columns.append(column)
        first += width
    return list(columns)


def to_unsigned(values: Ints) -> Ints:
    """0, -1, 1, -2 become 0, 1, 2, 3, so that small numbers stay small."""
    return np.where(values < 0, -2 * values - 1, 2 * values)


def to_signed(values: Ints) -> Ints:
    return (values >> 1) ^ -(values & 1)
