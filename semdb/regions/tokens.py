"""A vector for one use of a word, from type vectors."""

import numpy as np

from semdb.arrays import Floats


def token_vectors(method: str, words: Floats, companions: Floats) -> Floats:
    """Combine each word's vector with the mean vector of its companions, row by row.

    The companions are its syntactic neighbors. For "sentence", which is Schütze's method, they are
    the other words of its sentence, and the word itself plays no part.
    """
    if method == "mult":
        return words * companions
    if method == "min":
        return np.minimum(words, companions)
    return (words + companions) / 2 if method == "avg" else companions
