"""What can be written out for other programs.

`output` is a path or an open file. A path that ends in .gz, .bz2, .xz or .zst is compressed.
Each export returns how many triples, words, rows or documents it wrote.
"""

from typing import Annotated, Any

from semdb.exporting.formats import NeighborFormat, TableFormat, VectorFormat
from semdb.questions.options import Pos, SpaceName, Where
from semdb.questions.request import Request, about
from semdb.spaces.settings import STORED_NEIGHBORS

Output = Annotated[Any, about("A path or an open file.")]


class TriplesExport(Request, frozen=True):
    """Every triple and its count, in a fixed order."""

    output: Output
    format: Annotated[TableFormat, about("By default csv for a .csv file, else tsv.")] | None = None


class VectorsExport(Request, frozen=True):
    """Vectors as word2vec text, word2vec binary (.bin) or NumPy arrays (.npz).

    With `plain_keys`, a lemma has the vector of its most frequent part of speech.
    """

    output: Output
    format: (
        Annotated[
            VectorFormat,
            about("By default binary for a .bin file, npz for a .npz file, else text."),
        ]
        | None
    ) = None
    space: SpaceName = "default"
    pos: Pos | None = None
    min_count: Annotated[int, about("Leave out rarer words.", ge=1)] = 1
    plain_keys: Annotated[bool, about("Keys like give_up, not give_up_VERB.")] = False


class NeighborsExport(Request, frozen=True):
    """Each word's neighbors, as a table or as Solr synonyms (.txt)."""

    output: Output
    format: (
        Annotated[
            NeighborFormat, about("By default solr for a .txt file, csv for a .csv file, else tsv.")
        ]
        | None
    ) = None
    space: SpaceName = "default"
    pos: Pos | None = None
    min_count: (
        Annotated[int, about("Leave out rarer words: by default none, or 30 for solr.", ge=1)]
        | None
    ) = None
    top: (
        Annotated[
            int,
            about(
                "Neighbors for each word: by default 10, or 3 for solr.", ge=1, le=STORED_NEIGHBORS
            ),
        ]
        | None
    ) = None
    min_score: (
        Annotated[
            float, about("The lowest similarity: by default any, or 0.5 for solr.", ge=-1, le=1)
        ]
        | None
    ) = None


class MatrixExport(Request, frozen=True):
    """A space's weights before reduction, for `scipy.sparse.load_npz`, with their labels."""

    output: Output
    space: SpaceName = "default"


class ConlluExport(Request, frozen=True):
    """The parses, with each document's name and metadata. `ingest` reads them back."""

    output: Output
    where: Where | None = None
