"""A space's sparse matrix of words by contexts, with its labels."""

from typing import IO

import numpy as np

from semdb.spaces.labelled import labelled_matrix
from semdb.store.connection import Store
from semdb.store.spaces import StoredSpace


def write_matrix(file: IO[bytes], store: Store, space: StoredSpace) -> int:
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
