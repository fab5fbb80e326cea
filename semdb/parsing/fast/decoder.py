"""Greedy arc-eager parsing with the weights of a spaCy parser."""

from typing import Any

import numpy as np

from semdb.arrays import Floats, Ints, encode
from semdb.kernels import kernel
from semdb.parsing.fast.network import Linear
from semdb.parsing.fast.products import multiply, panels_of

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_MOVES = "SDLRB"
_STATE_TOKENS = 8
_NONE = -1
_VECTOR_WIDTH = 32


class Decoder:
    def __init__(self, parser: Any) -> None:
        projection, lower, upper = parser.model.layers
        self._project = Linear(projection.layers[-1])
        # Weights come as (state token, unit, piece, input); pieces go first for contiguous maxima.
        weights = lower.get_param("W").transpose(3, 0, 2, 1)
        self._panels = panels_of(weights.reshape(len(weights), -1))
        self._absent = np.ascontiguousarray(lower.get_param("pad")[0].transpose(0, 2, 1)).ravel()
        self._bias = np.ascontiguousarray(lower.get_param("b").T).ravel()
        # Spare columns make whole vectors of a row, so that no slow loop takes the remainder.
        scorer = Linear(upper)
        spare = -len(scorer.bias) % _VECTOR_WIDTH
        self._upper = np.pad(scorer.weights, [(0, 0), (0, spare)]), np.pad(scorer.bias, (0, spare))

        actions = [parser.moves.get_class_name(i) for i in range(parser.moves.n_moves)]
        self._move = np.array([_MOVES.index(action[0]) for action in actions])
        # A label "x||y" marks a crossing arc x whose true head has the label y.
        names = [action[2:].partition("||") for action in actions]
        self.labels, codes = encode(["ROOT", *(name[i] for i in (0, 2) for name in names)])
        self._label = codes[1 : len(names) + 1]
        self._true_head_label = np.where(
            [bool(name[1]) for name in names], codes[-len(names) :], _NONE
        )

    def decode(self, vectors: Floats, lengths: Ints) -> tuple[Ints, Ints]:
        """Each token's head (or -1) and label, for paragraphs of the given lengths."""
        features = multiply(self._project(vectors), self._panels)
        head = np.full(len(vectors), _NONE)
        action = np.full(len(vectors), _NONE)
        _parse_all(
            features, self._absent, self._bias, *self._upper, self._move, lengths, head, action
        )
        label = np.where(head == _NONE, 0, self._label[action])
        wanted = np.where(head == _NONE, _NONE, self._true_head_label[action])
        _restore_crossing_arcs(head, label, wanted)
        return head, label


@kernel(fastmath=True)
def _score(
    features: Floats,
    absent: Floats,
    bias: Floats,
    upper: Floats,
    upper_bias: Floats,
    tokens: Ints,
    hidden: Floats,
    scores: Floats,
) -> None:
    size = len(bias)
    for i in range(size):
        hidden[i] = bias[i]
    for slot in range(_STATE_TOKENS):
        token, first = tokens[slot], np.uint64(slot * size)  # unsigned, to vectorise
        if token == _NONE:
            for i in range(size):
                hidden[i] += absent[first + np.uint64(i)]
        else:
            for i in range(size):
                hidden[i] += features[token, first + np.uint64(i)]
    units = size // 2
    for i in range(units):
        hidden[i] = max(hidden[i], hidden[np.uint64(i + units)])
    for i in range(len(scores)):
        scores[i] = upper_bias[i]
    for u in range(0, units, 4):  # four units for each pass over the scores
        a, b, c, d = hidden[u], hidden[u + 1], hidden[u + 2], hidden[u + 3]
        for i in range(len(scores)):
            scores[i] += (
                a * upper[u, i] + b * upper[u + 1, i] + c * upper[u + 2, i] + d * upper[u + 3, i]
            )


@kernel()
def _parse_all(
    features: Floats,
    absent: Floats,
    bias: Floats,
    upper: Floats,
    upper_bias: Floats,
    move: Ints,
    lengths: Ints,
    head: Ints,
    action: Ints,
) -> None:
    # Arrays by token have a spare last element, which index -1 reads as "none".
    size = len(head) + 1
    left_child = np.full(size, _NONE)
    right_child = np.full(size, _NONE)
    right_sibling = np.full(size, _NONE)
    starts_sentence = np.zeros(size, dtype=np.bool_)
    put_back = np.zeros(size, dtype=np.bool_)
    # Both are stacks, over a floor of three "none" so that looking into them needs no test.
    stack = np.full(size + 3, _NONE)
    buffer = np.full(size + 3, _NONE)
    tokens = np.empty(_STATE_TOKENS, dtype=np.int64)
    allowed = np.empty(5, dtype=np.bool_)
    hidden = np.empty(len(bias), dtype=np.float32)
    scores = np.empty(len(upper_bias), dtype=np.float32)

    start = 0
    for length in lengths:
        for i in range(length):
            buffer[3 + i] = start + length - 1 - i
        depth, waiting = 0, length
        starts_sentence[start] = True
        while depth or waiting:
            s0, b0, b1 = stack[depth + 2], buffer[waiting + 2], buffer[waiting + 1]
            tokens[0], tokens[1] = b0, b1
            tokens[2], tokens[3], tokens[4] = s0, stack[depth + 1], stack[depth]
            tokens[5], tokens[6], tokens[7] = left_child[b0], left_child[s0], right_child[s0]
            if waiting:  # else all that is left is to reduce
                _score(features, absent, bias, upper, upper_bias, tokens, hidden, scores)

            can_attach = depth > 0 and waiting > 0 and not starts_sentence[b0]
            allowed[_SHIFT] = depth == 0 or (can_attach and waiting > 1 and not put_back[b0])
            allowed[_REDUCE] = depth > 0
            allowed[_LEFT] = allowed[_RIGHT] = can_attach
            allowed[_BREAK] = waiting > 1 and b1 == b0 + 1 and not starts_sentence[b1]
            best, best_score = _NONE, np.float32(-np.inf)
            for i in range(len(move)):
                if scores[i] > best_score and allowed[move[i]]:
                    best, best_score = i, scores[i]

            if move[best] == _BREAK:
                starts_sentence[b1] = True
            elif move[best] == _REDUCE:
                if head[s0] == _NONE and depth > 1:
                    put_back[s0] = True
                    waiting += 1
                    buffer[waiting + 2] = s0
                depth -= 1
            elif move[best] == _LEFT:
                if head[s0] != _NONE:
                    right_child[head[s0]] = right_sibling[s0]
                head[s0], action[s0], left_child[b0], put_back[b0] = b0, best, s0, False
                depth -= 1
            else:
                if move[best] == _RIGHT:
                    head[b0], action[b0] = s0, best
                    right_sibling[b0], right_child[s0] = right_child[s0], b0
                depth += 1
                waiting -= 1
                stack[depth + 2] = b0
        start += length


def _restore_crossing_arcs(head: Ints, label: Ints, wanted: Ints) -> None:
    """Move each marked token to the nearest descendant of its head that has the wanted label."""
    marked = np.flatnonzero(wanted != _NONE).tolist()
    if not marked:
        return
    by_head = np.argsort(head, kind="stable")
    bounds = np.searchsorted(head[by_head], np.arange(len(head) + 1))
    for token in marked:
        queue = [head[token]]
        for parent in queue:
            children = [c for c in by_head[bounds[parent] : bounds[parent + 1]] if c != token]
            children = [c for c in children if head[c] == parent]
            found = [
                c
                for c in children
                if label[c] == wanted[token] and (c < token or wanted[c] == _NONE)
            ]
            if found:
                head[token] = found[0]
                break
            queue += children
