"""Matrix products in which a row's result depends, to the last bit, on that row alone.

BLAS does not promise that. Its usual AVX2 kernel adds in another order for every other six rows,
so a near tie between two tags would fall by a token's place in its batch. Here each result is
one chain of multiply-adds, in order.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from semdb.arrays import Floats
from semdb.kernels import kernel

# A block of this many rows and columns of the result just fits in AVX2's sixteen registers.
ROWS, COLUMNS = 6, 16
_ROWS_IN_CACHE = 32 * ROWS


def panels_of(weights: Floats) -> Floats:
    """The weights in strips of COLUMNS columns, the last one filled up with zeros."""
    padded = np.pad(weights, [(0, 0), (0, -weights.shape[1] % COLUMNS)])
    strips = padded.reshape(len(weights), -1, COLUMNS).transpose(1, 0, 2)
    return np.ascontiguousarray(strips, dtype=np.float32)


def multiply(rows: Floats, panels: Floats) -> Floats:
    """The product has the panels' columns of zeros too."""
    whole = np.zeros((len(rows) + -len(rows) % ROWS, rows.shape[1]), dtype=np.float32)
    whole[: len(rows)] = rows
    product = np.empty((len(whole), len(panels) * COLUMNS), dtype=np.float32)
    multiply_into(whole, panels, product)
    return product[: len(rows)]


def _block_code(_: Any, rows: Any, panel: Any, out: Any, row: Any, column: Any) -> Any:
    """ROWS rows from `row` on, times one panel, into `out` at (`row`, `column`).

    It is written in LLVM's vector instructions, since numba keeps no array in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        left, right, result = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), COLUMNS)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{COLUMNS}f32"
        )
        zero = ir.Constant(vector, None)
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), COLUMNS), None)

        def element(array: Any, row: Any, column: Any) -> Any:
            width = builder.extract_value(array.shape, 1)
            return builder.gep(array.data, [builder.add(builder.mul(row, width), column)])

        def elements(array: Any, row: Any, column: Any) -> Any:
            return builder.bitcast(element(array, row, column), vector.as_pointer())

        numbers = [builder.add(arguments[3], cgutils.intp_t(i)) for i in range(ROWS)]
        sums = [cgutils.alloca_once_value(builder, zero) for _ in numbers]
        with cgutils.for_range(builder, builder.extract_value(left.shape, 1)) as loop:
            weights = builder.load(elements(right, loop.index, cgutils.intp_t(0)), align=4)
            for number, total in zip(numbers, sums, strict=True):
                value = builder.load(element(left, number, loop.index))
                lanes = builder.insert_element(zero, value, cgutils.int32_t(0))
                lanes = builder.shuffle_vector(lanes, zero, first_lane)
                updated = builder.call(multiply_add, [lanes, weights, builder.load(total)])
                builder.store(updated, total)
        for number, total in zip(numbers, sums, strict=True):
            builder.store(builder.load(total), elements(result, number, arguments[4]), align=4)

    if not rows.layout == panel.layout == out.layout == "C":
        return None
    return types.void(rows, panel, out, types.intp, types.intp), generate


_multiply_block: Any = intrinsic(_block_code)


@kernel()
def multiply_into(rows: Floats, panels: Floats, out: Floats) -> None:
    """The rows are a multiple of ROWS, and `out` has exactly the panels' columns."""
    for start in range(0, len(rows), _ROWS_IN_CACHE):
        for number in range(len(panels)):
            panel = panels[number]
            for row in range(start, min(start + _ROWS_IN_CACHE, len(rows)), ROWS):
                _multiply_block(rows, panel, out, row, number * COLUMNS)
