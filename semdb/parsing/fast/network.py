"""The pipeline's neural layers, on OpenBLAS, in tiles that stay in the processor's cache."""

from typing import Any

import numba
import numpy as np

from semdb.arrays import Floats, Ints

# Every product has this many rows. One shape means one BLAS kernel, so that a token's result
# does not depend, even in the last bit, on what else is in the batch.
TILE = 384


def multiply(rows: Floats, weights: Floats) -> Floats:
    count = len(rows)
    product = np.empty((count + TILE, weights.shape[1]), dtype=np.float32)
    for start in range(0, count, TILE):
        tile = rows[start : start + TILE]
        if len(tile) < TILE:
            tile = np.vstack([tile, np.zeros((TILE - len(tile), rows.shape[1]), dtype=np.float32)])
        np.matmul(tile, weights, out=product[start : start + TILE])
    return product[:count]


class Linear:
    def __init__(self, layer: Any) -> None:
        self.weights = np.ascontiguousarray(layer.get_param("W").T)
        self.bias = layer.get_param("b")

    def __call__(self, rows: Floats) -> Floats:
        result = multiply(rows, self.weights)
        result += self.bias
        return result


class MaxoutNorm:
    """A three-piece maxout layer and the layer normalisation after it."""

    def __init__(self, block: Any) -> None:
        layers = {layer.name: layer for layer in block.walk()}
        weights = layers["maxout"].get_param("W")
        # Columns go piece by piece, so that the maximum runs over contiguous memory.
        self.weights = np.ascontiguousarray(weights.transpose(2, 1, 0)).reshape(
            weights.shape[2], -1
        )
        self.bias = np.ascontiguousarray(layers["maxout"].get_param("b").T).ravel()
        self.gain = layers["layernorm"].get_param("G")
        self.shift = layers["layernorm"].get_param("b")

    def __call__(self, rows: Floats) -> Floats:
        result = np.zeros((len(rows), len(self.gain)), dtype=np.float32)
        _add_normalised(multiply(rows, self.weights), self.bias, self.gain, self.shift, result)
        return result


class Encoder:
    """spaCy's MultiHashEmbed and MaxoutWindowEncoder."""

    def __init__(self, tok2vec: Any) -> None:
        extractor, _, tables, mixer, _ = tok2vec.get_ref("embed").layers
        self.attributes: list[str] = extractor.attrs["columns"]
        self._tables = tables.layers[0]
        self._mixer = MaxoutNorm(mixer)
        self.width = len(self._mixer.gain)
        encode = tok2vec.get_ref("encode")
        self._gap: int = encode.attrs["pad"]
        self._layers = [MaxoutNorm(block) for block in encode.layers[0].layers]

    def embed(self, attributes: Ints) -> Floats:
        """A token's embedding depends on its attributes alone, so pass each kind just once."""
        return self._mixer(self._tables.predict(attributes))

    def encode(self, embeddings: Floats, kind: Ints, lengths: Ints) -> Floats:
        """Contextual vectors for paragraphs of these lengths, whose tokens are of these kinds."""
        # As in spaCy, rows of zeros keep each paragraph out of the next one's window.
        row = np.arange(len(kind)) + self._gap * np.repeat(np.arange(len(lengths)) + 1, lengths) + 1
        tiles = (len(kind) + self._gap * (len(lengths) + 1)) // TILE + 1
        state = np.zeros((tiles * TILE + 2, embeddings.shape[1]), dtype=np.float32)
        state[row] = embeddings[kind]
        for layer in self._layers:
            _convolve(state, layer)
        return state[row]


def _convolve(state: Floats, layer: MaxoutNorm) -> None:
    """Add the layer's output for each row's window to that row, in place."""
    width = state.shape[1]
    windows = np.lib.stride_tricks.sliding_window_view(state.ravel(), 3 * width)[::width]
    tile = np.empty((TILE, 3 * width), dtype=np.float32)
    product = np.empty((TILE, layer.weights.shape[1]), dtype=np.float32)
    previous_row = state[0].copy()
    for start in range(0, len(windows), TILE):
        tile[:] = windows[start : start + TILE]
        tile[0, :width] = previous_row  # as it was before the last tile overwrote it
        previous_row[:] = state[start + TILE]
        np.matmul(tile, layer.weights, out=product)
        rows = state[start + 1 : start + TILE + 1]
        _add_normalised(product, layer.bias, layer.gain, layer.shift, rows)


@numba.njit(cache=True, fastmath=True)
def _add_normalised(pieces: Floats, bias: Floats, gain: Floats, shift: Floats, out: Floats) -> None:
    width = len(gain)
    best = np.empty(width, dtype=np.float32)
    for row in range(len(pieces)):
        piece = pieces[row]
        total = np.float32(0)
        for i in range(width):
            j, k = np.uint64(i + width), np.uint64(i + 2 * width)  # unsigned, to vectorise
            best[i] = max(piece[i] + bias[i], piece[j] + bias[j], piece[k] + bias[k])
            total += best[i]
        mean = total / np.float32(width)
        squares = np.float32(0)
        for i in range(width):
            squares += (best[i] - mean) * (best[i] - mean)
        scale = np.float32(1) / np.sqrt(squares / np.float32(width) + np.float32(1e-8))
        target = out[row]
        for i in range(width):
            target[i] += (best[i] - mean) * scale * gain[i] + shift[i]
