"""A linear layer that multiplies bytes, at about three times the rate of float32.

`kgplatform.int8` keeps activations at 16 bits, which text generation needs. An encoder gets by with 8, and
x86 multiplies twice as many of those at once (`pmaddubsw`, written here in portable LLVM vectors). The
weights' unit is chosen so that eight products always add up within 16 bits, which saves widening them.
"""

from __future__ import annotations

from typing import Any

import numba
import numpy as np
import torch
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from torch import Tensor

# Both sizes of a weight matrix must be multiples of this.
BLOCK = 16
_ROWS, _LANES = 4, 8
_ROWS_IN_CACHE = 64
# The most that the positive, or the negative, weights of one 16-bit sum may total: 255 * 128 < 2 ** 15.
_WEIGHT_TOTAL = 128


@intrinsic
def _multiply_tile(_: Any, inputs: Any, weights: Any, sums: Any, blocks: Any, stride: Any) -> Any:
    """sums[r, c] = inputs[r, :] . column c of weights, for 4 rows and 16 columns, in 32-bit integers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        i8, i16, i32 = (ir.IntType(bits) for bits in (8, 16, 32))
        count, index = arguments[3], arguments[3].type

        def vector(element: Any, lanes: int) -> Any:
            return ir.VectorType(element, lanes * _LANES)

        def pointer(argument: int, element: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, arguments[argument])
            return builder.bitcast(array.data, element.as_pointer())

        def pick(values: Any, lanes: Any) -> Any:
            return builder.shuffle_vector(
                values, values, ir.Constant(ir.VectorType(i32, len(lanes)), list(lanes))
            )

        def halves(values: Any) -> list[Any]:
            return [pick(values, range(first, values.type.count, 2)) for first in (0, 1)]

        def multiply_pairs(unsigned: Any, signed: Any) -> Any:
            wide = vector(i32, 2)
            even, odd = (
                builder.mul(builder.zext(a, wide), builder.sext(b, wide))
                for a, b in zip(halves(unsigned), halves(signed), strict=True)
            )
            total = builder.add(even, odd)
            # Never reached, but the instruction saturates, and LLVM only picks it for exactly that.
            for comparison, limit in (
                (">", wide([-(2**15)] * wide.count)),
                ("<", wide([2**15 - 1] * wide.count)),
            ):
                total = builder.select(builder.icmp_signed(comparison, total, limit), total, limit)
            return builder.trunc(total, vector(i16, 2))

        quads, columns, totals = pointer(0, i32), pointer(1, vector(i8, 4)), pointer(2, vector(i32, 1))
        rows = [builder.gep(totals, [builder.mul(arguments[4], index(row))]) for row in range(_ROWS)]
        places = [builder.gep(row, [index(half)]) for row in rows for half in (0, 1)]
        for place in places:
            builder.store(vector(i32, 1)(None), place, align=4)
        with cgutils.for_range(builder, count) as loop:
            partial = [vector(i16, 2)(None)] * len(places)
            for step in range(4):
                quad = builder.add(builder.mul(loop.index, index(4)), index(step))
                pair = builder.gep(columns, [builder.mul(quad, index(2))])
                loaded = [builder.load(builder.gep(pair, [index(half)]), align=1) for half in (0, 1)]
                for row in range(_ROWS):
                    at = builder.add(builder.mul(count, index(4 * row)), quad)
                    four = builder.load(builder.gep(quads, [at]), align=1)
                    repeated = pick(builder.insert_element(vector(i32, 1)(None), four, i32(0)), [0] * _LANES)
                    for place, column in enumerate(loaded, 2 * row):
                        products = multiply_pairs(builder.bitcast(repeated, vector(i8, 4)), column)
                        partial[place] = builder.add(partial[place], products)
            for place, narrow in zip(places, partial, strict=True):
                widened = builder.add(*halves(builder.sext(narrow, vector(i32, 2))))
                builder.store(builder.add(builder.load(place, align=4), widened), place, align=4)

    return numba.void(inputs, weights, sums, numba.intp, numba.intp), generate


@numba.njit(cache=True, fastmath=True, nogil=True)
def _round_row(row: np.ndarray, rounded: np.ndarray) -> tuple[np.float32, np.float32]:
    """Fills `rounded` so that row = low + unit * rounded, and returns low and unit."""
    # Floats of one sign are ordered as their bits are, and an integer maximum vectorises.
    signed, unsigned = row.view(np.int32), row.view(np.uint32)
    top, bottom = np.int32(0), np.uint32(2**31)
    for index in range(len(row)):
        top, bottom = max(top, signed[index]), max(bottom, unsigned[index])
    low = np.uint32(bottom).view(np.float32)
    unit = max(np.int32(top).view(np.float32) - low, np.float32(1e-20)) / np.float32(255)
    inverse = np.float32(1) / unit
    for index in range(len(row)):
        rounded[index] = np.int32((row[index] - low) * inverse + np.float32(0.5))
    return low, unit


@numba.njit(cache=True, fastmath=True, nogil=True)
def _linear(
    inputs: np.ndarray,
    packed: np.ndarray,
    units: np.ndarray,
    totals: np.ndarray,
    bias: np.ndarray,
    out: np.ndarray,
) -> None:
    blocks, stride = inputs.shape[1] // BLOCK, len(units) // _LANES
    sums = np.empty((_ROWS_IN_CACHE, len(units)), np.int32)
    rounded = np.zeros((_ROWS_IN_CACHE, inputs.shape[1]), np.uint8)
    lows, row_units = np.empty((2, _ROWS_IN_CACHE), np.float32)
    for start in range(0, len(inputs), _ROWS_IN_CACHE):
        count = min(_ROWS_IN_CACHE, len(inputs) - start)
        for row in range(count):
            lows[row], row_units[row] = _round_row(inputs[start + row], rounded[row])
        for panel in range(len(packed)):
            for top in range(0, count, _ROWS):
                _multiply_tile(rounded[top], packed[panel], sums[top, panel * BLOCK :], blocks, stride)
        for row in range(count):
            low, unit, exact, result = lows[row], row_units[row], sums[row], out[start + row]
            for column in range(len(result)):
                result[column] = (
                    np.float32(exact[column]) * unit * units[column] + low * totals[column] + bias[column]
                )


class ByteLinear:
    """inputs [rows, in] -> inputs @ weight.T + bias, on one thread. Each row's result depends on it alone."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        outputs, width = weight.shape

        def largest_total(values: Tensor) -> Tensor:
            # A 16-bit sum takes the same two of every four weights in a block.
            grouped = values.view(outputs, width // BLOCK, 4, 2, 2)
            return (grouped.abs().sum((2, 4)) + grouped.sum((2, 4)).abs()).amax((1, 2)) / 2

        # Rounding adds at most a half to each of the eight.
        units = (largest_total(weight) / (_WEIGHT_TOTAL - 4)).clamp(min=1e-20)
        rounded = (weight / units[:, None]).round()
        packed = rounded.to(torch.int8).view(outputs // BLOCK, BLOCK, width // 4, 4).transpose(1, 2)
        parts = (packed, units, rounded.sum(1) * units, bias)
        self._parts = [part.contiguous().numpy() for part in parts]

    def __call__(self, inputs: Tensor) -> Tensor:
        out = torch.empty(len(inputs), len(self._parts[-1]))
        _linear(inputs.contiguous().numpy(), *self._parts, out.numpy())
        return out
