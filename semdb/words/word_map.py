"""Words in a plane, the alike ones close together."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from scipy.stats import rankdata
from sklearn.manifold import smacof

from semdb.spaces.plane import plane_of
from semdb.spaces.space import Space
from semdb.store.lookup import find_word
from semdb.words.requests import WordMapRequest
from semdb.words.results import MappedWord, WordMap

_GROUPS = 4


def map_words(space: Space, request: WordMapRequest) -> WordMap:
    entries = dict.fromkeys(find_word(space.store, text, request.pos) for text in request.words)
    words = list(filter(space.has, entries))
    if len(words) < 3:
        return WordMap([])
    vectors = space.vectors([space.row(word) for word in words]).astype(np.float64)
    # In hundreds of dimensions all distances are much the same. Their ranks spread the words out.
    distances = np.sqrt(rankdata(pdist(vectors, "cosine")))
    start = plane_of([vectors]).places(vectors)
    places = smacof(squareform(distances / distances.max()), init=start, n_init=1, max_iter=40)[0]
    groups = fcluster(linkage(vectors, "ward"), _GROUPS, "maxclust").tolist()
    order = list(dict.fromkeys(groups))
    return WordMap(
        [
            MappedWord(word.lemma, word.pos, x, y, order.index(group))
            for word, (x, y), group in zip(words, places.round(4).tolist(), groups, strict=True)
        ]
    )
