"""Linear layers with 8-bit weights, for the CPU.

Weights are rounded per output row. Activations are rounded per input row to 12 bits or more, so their
outliers do no harm and nothing needs calibrating. The product is written in portable LLVM vectors, which
become `pmaddwd` on x86: twice the rate of float32, from a quarter of the memory.
"""

from __future__ import annotations

import threading
from typing import Any

import numba
import numpy as np
import torch
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from torch import Tensor, nn

# One tile of the output lives in vector registers.
_ROWS, _COLUMNS, _LANES = 4, 16, 8
# Input rows that stay in the cache while the weights stream past.
_ROWS_IN_CACHE = 64
# Numba keeps its number of threads for each calling thread, and is slow to ask.
_current = threading.local()


@intrinsic
def _multiply_tile(_: Any, inputs: Any, weights: Any, sums: Any, pairs: Any) -> Any:
    """sums[r, c] = inputs[r, :] . weights[:, c, :], taking the inner dimension in `pairs` pairs."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        i8, i16, i32 = (ir.IntType(bits) for bits in (8, 16, 32))
        narrow, wide = ir.VectorType(i32, _LANES), ir.VectorType(i32, 2 * _LANES)
        vectors = _COLUMNS // _LANES
        count = arguments[3]

        def pointer(argument: int, element: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, arguments[argument])
            return builder.bitcast(array.data, element.as_pointer())

        def offset(base: Any, major: Any, stride: int, minor: Any) -> Any:
            return builder.gep(base, [builder.add(builder.mul(major, count.type(stride)), minor)])

        def pick(vector: Any, lanes: Any) -> Any:
            return builder.shuffle_vector(vector, vector, ir.Constant(narrow, list(lanes)))

        input_pairs, weight_vectors = pointer(0, i32), pointer(1, ir.VectorType(i8, 2 * _LANES))
        totals = [cgutils.alloca_once_value(builder, narrow(None)) for _ in range(_ROWS * vectors)]
        with cgutils.for_range(builder, count) as loop:
            columns = [
                builder.sext(
                    builder.load(offset(weight_vectors, loop.index, vectors, count.type(v)), align=1), wide
                )
                for v in range(vectors)
            ]
            for row in range(_ROWS):
                pair = builder.load(offset(input_pairs, count, row, loop.index), align=2)
                repeated = pick(builder.insert_element(narrow(None), pair, i32(0)), [0] * _LANES)
                values = builder.sext(builder.bitcast(repeated, ir.VectorType(i16, 2 * _LANES)), wide)
                for column, total in zip(columns, totals[row * vectors :], strict=False):
                    products = builder.mul(values, column)
                    even, odd = (pick(products, range(first, 2 * _LANES, 2)) for first in (0, 1))
                    builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
        for index, total in enumerate(totals):
            builder.store(builder.load(total), builder.gep(pointer(2, narrow), [count.type(index)]), align=4)

    return numba.void(inputs, weights, sums, numba.intp), generate


@numba.njit(cache=True, fastmath=True, nogil=True)
def _round_row(row: np.ndarray, limit: int, rounded: np.ndarray) -> np.float32:
    """Fills `rounded` with integers up to `limit` and returns the size of their unit."""
    # The bits of a float order its magnitudes, and an integer maximum vectorises.
    bits = row.view(np.int32)
    top = np.int32(0)
    for index in range(len(row)):
        top = max(top, np.int32(bits[index] & 0x7FFFFFFF))
    unit = max(np.int32(top).view(np.float32), np.float32(1e-30)) / np.float32(limit)
    inverse = np.float32(1) / unit
    for index in range(len(row)):
        rounded[index] = np.int32(np.rint(row[index] * inverse))
    return unit


@numba.njit(cache=True, nogil=True)
def _pack(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(matrices, out, in) floats -> (matrices, out / 16, in / 2, 16) int8 pairs, and each output's unit."""
    matrices, outputs, pairs = len(weights), weights.shape[1], (weights.shape[2] + 1) // 2
    packed = np.zeros((matrices, -(-outputs // _COLUMNS), pairs, _COLUMNS), np.int16)
    units = np.empty((matrices, outputs), np.float32)
    rounded = np.zeros(2 * pairs, np.int8)
    paired = rounded.view(np.int16)
    for matrix, output in np.ndindex(matrices, outputs):
        units[matrix, output] = _round_row(weights[matrix, output], 127, rounded)
        column = packed[matrix, output // _COLUMNS, :, output % _COLUMNS]
        for pair in range(pairs):
            column[pair] = paired[pair]
    return packed, units


@numba.njit(cache=True, fastmath=True, nogil=True)
def _multiply_panels(
    inputs: np.ndarray,
    packed: np.ndarray,
    units: np.ndarray,
    bias: np.ndarray,
    out: np.ndarray,
    first: int,
    last: int,
) -> None:
    """Fills the columns of `out` that lie in the panels from `first` up to `last`, of 16 columns each."""
    rows, pairs = len(inputs), packed.shape[1]
    # The largest input for which no sum can overflow 32 bits.
    limit = min(2**15 - 1, (2**31 - 1) // (127 * 2 * pairs))
    sums = np.empty((_ROWS, _COLUMNS), np.int32)
    rounded = np.zeros((min(_ROWS_IN_CACHE, rows + _ROWS), 2 * pairs), np.int16)
    input_units = np.empty(_ROWS_IN_CACHE, np.float32)
    for start in range(0, rows, _ROWS_IN_CACHE):
        count = min(_ROWS_IN_CACHE, rows - start)
        for row in range(count):
            input_units[row] = _round_row(inputs[start + row], limit, rounded[row])
        for panel in range(first, last):
            # Unsigned indices need no check for wrapping around, so the last loop vectorises.
            left = np.uint64(panel * _COLUMNS)
            width = np.uint64(min(_COLUMNS, len(units) - panel * _COLUMNS))
            for top in range(0, count, _ROWS):
                _multiply_tile(rounded[top], packed[panel], sums, pairs)
                for row in range(min(_ROWS, count - top)):
                    unit, result = input_units[top + row], out[start + top + row]
                    for column in range(width):
                        at = left + column
                        result[at] = np.float32(sums[row, column]) * unit * units[at] + bias[at]


@numba.njit(cache=True, nogil=True, parallel=True)
def _multiply(
    inputs: np.ndarray, packed: np.ndarray, units: np.ndarray, bias: np.ndarray, out: np.ndarray, threads: int
) -> None:
    matrices, panels = packed.shape[:2]
    for thread in numba.prange(threads):
        first, last = matrices * panels * thread // threads, matrices * panels * (thread + 1) // threads
        for m in range(first // panels, -(-last // panels)):
            own = max(first - m * panels, 0), min(last - m * panels, panels)
            _multiply_panels(inputs[m], packed[m], units[m], bias[m], out[m], own[0], own[1])


def follow_torch_threads() -> int:
    """Gives Numba as many threads as PyTorch has, and returns that number."""
    threads = min(torch.get_num_threads(), numba.config.NUMBA_NUM_THREADS)
    if getattr(_current, "threads", None) != threads:
        wanted = torch.get_num_threads()
        numba.set_num_threads(threads)
        # They share one OpenMP pool, which Numba resizes as it starts.
        torch.set_num_threads(wanted)
        _current.threads = threads
    return threads


class Int8Linear(nn.Module):
    """Stands in for a `Linear` with this weight (out, in) and bias. It passes no gradient.

    A weight with more dimensions is a stack of matrices, and the input leads with the same dimensions.
    """

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.out_features, self.in_features = weight.shape[-2:]
        matrices = weight.detach().float().reshape(-1, *weight.shape[-2:]).contiguous()
        self.packed, self.units = _pack(matrices.numpy())
        offsets = torch.zeros(weight.shape[:-1]) + (0 if bias is None else bias.detach().float())
        self.offsets = offsets.numpy().reshape(self.units.shape)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = np.ascontiguousarray(inputs.numpy(force=True)).reshape(len(self.units), -1, self.in_features)
        out = torch.empty((*inputs.shape[:-1], self.out_features))
        results = out.numpy().reshape(*rows.shape[:2], self.out_features)
        _multiply(rows, self.packed, self.units, self.offsets, results, follow_torch_threads())
        return out


class FrozenProduct:
    """x -> W x for training around a matrix W that stays as it is: the gradient passes, in 8 bits too."""

    def __init__(self, weight: Tensor) -> None:
        self._directions = Int8Linear(weight, None), Int8Linear(weight.T, None)

    def __call__(self, inputs: Tensor) -> Tensor:
        return _Product.apply(inputs, *self._directions)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, matrix: Int8Linear, transposed: Int8Linear) -> Tensor:
        context.transposed = transposed
        return matrix(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed(gradient), None, None


def quantize_linears(module: nn.Module) -> None:
    """Replaces every `Linear` under `module`."""
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child.weight, child.bias))
        else:
            quantize_linears(child)
