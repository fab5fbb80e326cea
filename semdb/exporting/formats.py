"""The formats of each export, and which one a file's name asks for. Imports nothing heavy."""

import os
from pathlib import Path
from typing import IO, Any, Literal, get_args

Destination = str | os.PathLike[str] | IO[Any]

TableFormat = Literal["tsv", "csv"]
VectorFormat = Literal["text", "binary", "npz"]
NeighborFormat = Literal["tsv", "csv", "solr"]

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_OF_SUFFIX = {".csv": "csv", ".bin": "binary", ".npz": "npz", ".txt": "solr"}


def format_of(output: Destination, formats: Any) -> Any:
    """Of one export's formats, that of the output's suffix, or else the first."""
    name = output if isinstance(output, str | os.PathLike) else getattr(output, "name", "")
    suffixes = [s for s in Path(str(name).lower()).suffixes if s not in _COMPRESSED]
    asked = _OF_SUFFIX.get("".join(suffixes[-1:]))
    return asked if asked in get_args(formats) else get_args(formats)[0]
