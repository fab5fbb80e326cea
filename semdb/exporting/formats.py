"""The formats of each export, and which one a file's name asks for. Imports nothing heavy."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Literal, TypeVar, get_args

Destination = str | os.PathLike[str] | IO[Any]

TableFormat = Literal["tsv", "csv"]
VectorFormat = Literal["text", "binary", "npz"]
NeighborFormat = Literal["tsv", "csv", "solr"]

Name = TypeVar("Name", bound=str)

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def table_format(given: TableFormat | None, output: Destination) -> TableFormat:
    return _chosen(given, get_args(TableFormat), output, {".csv": "csv"})


def vector_format(given: VectorFormat | None, output: Destination) -> VectorFormat:
    return _chosen(given, get_args(VectorFormat), output, {".bin": "binary", ".npz": "npz"})


def neighbor_format(given: NeighborFormat | None, output: Destination) -> NeighborFormat:
    return _chosen(given, get_args(NeighborFormat), output, {".csv": "csv", ".txt": "solr"})


def _chosen(
    given: Name | None, names: tuple[Name, ...], output: Destination, by_suffix: Mapping[str, Name]
) -> Name:
    """The given format, else that of the output's suffix, else the first."""
    if given is None:
        name = output if isinstance(output, str | os.PathLike) else getattr(output, "name", "")
        suffixes = [s for s in Path(str(name).lower()).suffixes if s not in _COMPRESSED]
        return by_suffix.get(suffixes[-1], names[0]) if suffixes else names[0]
    return given
