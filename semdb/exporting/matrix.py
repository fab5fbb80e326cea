"""A space's sparse matrix of words by contexts, with its labels."""

from typing import IO

import numpy as np

from semdb.exporting.destination import binary_output
from semdb.exporting.requests import MatrixExport
from semdb.progress import Progress
from semdb.spaces.catalog import find_space
from semdb.spaces.labelled import labelled_matrix
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace


def export_matrix(store: Store, request: MatrixExport, progress: Progress) -> int:
    with binary_output(request.output, store) as file:
        space = find_space(store, request.space)
        progress.stage("Counting contexts")
        return _write_matrix(file, store, space)


def _write_matrix(file: IO[bytes], store: Store, space: StoredSpace) -> int:
    """`scipy.sparse.save_npz`'s arrays, and beside them the labels. Returns the number of rows."""
    matrix, words, contexts = labelled_matrix(store, space)
    lemmas, parts_of_speech = zip(*words, strict=True)
    relations, directions, fillers, filler_parts = zip(*contexts, strict=True)
    np.savez(
        file,
        format=b"csr",
        _is_array=True,
        shape=matrix.shape,
        data=matrix.data,
        indices=matrix.indices,
        indptr=matrix.indptr,
        words=lemmas,
        pos=parts_of_speech,
        context_relations=relations,
        context_directions=directions,
        context_words=fillers,
        context_pos=filler_parts,
    )
    return len(words)
