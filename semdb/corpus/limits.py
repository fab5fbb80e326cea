"""Limits on input, chosen by hand far above real use. Past one, a file or record is refused."""

from semdb.errors import InputError

# One line, one record, or a file whose format has to be read whole.
RECORD_SIZE = 256_000_000
RECORD_DEPTH = 100
# From A1 to the last filled row and column of a sheet, empty ones included.
SHEET_CELLS = 50_000_000
# Compressed data may expand to the larger of these.
EXPANDED_BYTES = 256_000_000
EXPANSION_RATIO = 200
BLOCK_BYTES = 1 << 20  # read at once


def too_large(what: str) -> InputError:
    return InputError(f"{what} is over the limit of {RECORD_SIZE // 10**6:,} MB; split it up")


def allowed_expansion(packed_bytes: int) -> int:
    return max(EXPANDED_BYTES, EXPANSION_RATIO * packed_bytes)


def check_expansion(packed_bytes: int, expanded_bytes: int) -> None:
    if expanded_bytes > allowed_expansion(packed_bytes):
        raise InputError(
            f"expands to over {EXPANDED_BYTES // 10**6:,} MB and over {EXPANSION_RATIO} times its"
            " size, which is past the limit; if that is meant, store it uncompressed"
        )
