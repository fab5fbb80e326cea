"""What can be written out for other programs.

`output` is a path or an open file. A path that ends in .gz, .bz2, .xz or .zst is compressed.
Each export returns how many triples, words, rows or documents it wrote.
"""

from typing import Any

from semdb.exporting.formats import NeighborFormat, TableFormat, VectorFormat
from semdb.parsing.words import PartOfSpeech
from semdb.questions.options import about
from semdb.questions.request import Request
from semdb.spaces.settings import STORED_NEIGHBORS


class TriplesExport(Request):
    """Every triple and its count, in a fixed order."""

    output: Any
    format: TableFormat | None = about("By default csv for a .csv file, else tsv.")


class VectorsExport(Request):
    """Vectors as word2vec text, word2vec binary (.bin) or NumPy arrays (.npz).

    With `plain_keys`, a lemma has the vector of its most frequent part of speech.
    """

    output: Any
    format: VectorFormat | None = about(
        "By default binary for a .bin file, npz for a .npz file, else text."
    )
    space: str = "default"
    pos: PartOfSpeech | None = None
    min_count: int = about("Leave out rarer words.", 1, ge=0)
    plain_keys: bool = about("Keys like give_up, not give_up_VERB.", False)


class NeighborsExport(Request):
    """Each word's neighbors, as a table or as Solr synonyms (.txt)."""

    output: Any
    format: NeighborFormat | None = about(
        "By default solr for a .txt file, csv for a .csv file, else tsv."
    )
    space: str = "default"
    pos: PartOfSpeech | None = None
    min_count: int | None = about("Leave out rarer words: by default none, or 30 for solr.", ge=0)
    top: int | None = about(
        "Neighbors for each word: by default 10, or 3 for solr.", ge=1, le=STORED_NEIGHBORS
    )
    min_score: float | None = about(
        "The lowest similarity: by default any, or 0.5 for solr.", ge=-1, le=1
    )


class MatrixExport(Request):
    """A space's weights before reduction, for `scipy.sparse.load_npz`, with their labels."""

    output: Any
    space: str = "default"


class ConlluExport(Request):
    """The parses, with each document's name and metadata. `ingest` reads them back."""

    output: Any
    where: str | None = None
