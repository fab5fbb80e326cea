"""The pipeline's neural layers, in tiles that stay in the processor's cache."""

from typing import Any

import numpy as np

from semdb.arrays import Floats, Ints
from semdb.kernels import kernel
from semdb.parsing.fast.products import ROWS, multiply, multiply_into, panels_of

_TILE = 32 * ROWS  # pairs of rows that a convolution takes at once
_PAIRS_AT_ONCE = 8


class Linear:
    def __init__(self, layer: Any) -> None:
        self.weights = np.ascontiguousarray(layer.get_param("W").T)
        self.bias = layer.get_param("b")
        self._panels = panels_of(self.weights)

    def __call__(self, rows: Floats) -> Floats:
        return np.asarray(multiply(rows, self._panels)[:, : len(self.bias)] + self.bias)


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
        self._panels = panels_of(self.weights)
        self.gain = layers["layernorm"].get_param("G")
        self.shift = layers["layernorm"].get_param("b")

    def __call__(self, rows: Floats) -> Floats:
        result = np.zeros((len(rows), len(self.gain)), dtype=np.float32)
        _add_normalised(multiply(rows, self._panels), self.bias, self.gain, self.shift, result)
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
        self._layers = [Convolution(block) for block in encode.layers[0].layers]

    def embed(self, attributes: Ints) -> Floats:
        """A token's embedding depends on its attributes alone, so pass each kind just once."""
        return self._mixer(self._tables.predict(attributes))

    def encode(self, embeddings: Floats, kind: Ints, lengths: Ints) -> Floats:
        """Contextual vectors for paragraphs of these lengths, whose tokens are of these kinds."""
        # As in spaCy, rows of zeros keep each paragraph out of the next one's window. Each also
        # starts a pair of rows, so that its tokens are paired alike whatever comes before it.
        gaps = self._gap + (self._gap + np.append(0, lengths[:-1])) % 2
        row = 1 + np.arange(len(kind)) + np.repeat(np.cumsum(gaps), lengths)
        tiles = (row[-1] + self._gap) // (2 * _TILE) + 1
        state: Floats = np.zeros((2 * _TILE * tiles + 2, self.width), dtype=np.float32)
        state[row] = embeddings[kind]
        for layer in self._layers:
            state = layer(state)
        return np.asarray(state[row])


class Convolution:
    """A residual `MaxoutNorm` over windows of three rows.

    Two neighboring windows take four products in place of six, by Winograd's F(2, 3).
    """

    def __init__(self, block: Any) -> None:
        self._layer = MaxoutNorm(block)
        left, middle, right = np.split(self._layer.weights.astype(np.float64), 3)
        combined = [left, (left + middle + right) / 2, (left - middle + right) / 2, right]
        self._panels = list(map(panels_of, combined))

    def __call__(self, state: Floats) -> Floats:
        """The state has whole tiles of pairs of rows, between a first and a last row of zeros."""
        layer, result = self._layer, state.copy()
        inputs = np.empty((4, _TILE, state.shape[1]), dtype=np.float32)
        products = np.empty((4, _TILE, len(layer.bias)), dtype=np.float32)
        for start in range(1, len(state) - 1, 2 * _TILE):
            _combine_rows(state[start - 1 :], inputs)
            for rows, panels, product in zip(inputs, self._panels, products, strict=True):
                multiply_into(rows, panels, product)
            _add_pairs(products, layer.bias, layer.gain, layer.shift, result[start:])
        return result


@kernel()
def _combine_rows(rows: Floats, out: Floats) -> None:
    for pair in range(out.shape[1]):
        a, b, c, d = rows[2 * pair], rows[2 * pair + 1], rows[2 * pair + 2], rows[2 * pair + 3]
        for i in range(len(a)):
            out[0, pair, i] = a[i] - c[i]
            out[1, pair, i] = b[i] + c[i]
        for i in range(len(a)):
            out[2, pair, i] = c[i] - b[i]
            out[3, pair, i] = b[i] - d[i]


@kernel()
def _add_pairs(products: Floats, bias: Floats, gain: Floats, shift: Floats, out: Floats) -> None:
    pieces = np.empty((2 * _PAIRS_AT_ONCE, len(bias)), dtype=np.float32)
    for first in range(0, products.shape[1], _PAIRS_AT_ONCE):
        for n in range(_PAIRS_AT_ONCE):
            a, b = products[0, first + n], products[1, first + n]
            c, d = products[2, first + n], products[3, first + n]
            upper, lower = pieces[2 * n], pieces[2 * n + 1]
            for i in range(len(bias)):
                upper[i] = a[i] + b[i] + c[i]
                lower[i] = b[i] - c[i] - d[i]
        _add_normalised(pieces, bias, gain, shift, out[2 * first :])


@kernel(fastmath=True)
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
