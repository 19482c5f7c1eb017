"""Stochastic gradient ascent on LINE's objective.

For an edge (i, j) and negatives n, with u the rows of `vertices` and c those of `contexts`:

    log σ(u_i · c_j) + Σ_n log σ(-u_i · c_n)

First-order proximity passes one array as both. Threads share the arrays without locks.
"""

from __future__ import annotations

import numpy as np
from numba import njit

from kgplatform.embed.line.sampling import Sampler, draw_negatives, draw_pairs
from kgplatform.embed.line.simd import (
    CACHE_LINE_BYTES,
    LANES,
    load,
    multiply_add,
    prefetch,
    repeat,
    store,
    total,
)

# Samples drawn at a time, and how far ahead of its use a row is fetched.
BLOCK = 512
_AHEAD = 4
_FLOATS_PER_LINE = CACHE_LINE_BYTES // 4

_SCORE_LIMIT = np.float32(8)
_STEPS_PER_UNIT = np.float32(64)
_SCORES = np.arange(-_SCORE_LIMIT, _SCORE_LIMIT + 1, 1 / _STEPS_PER_UNIT, dtype=np.float32)
_SIGMOID = 1 / (1 + np.exp(-_SCORES))


def aligned_rows(count: int, dimensions: int) -> np.ndarray:
    """Zeros whose rows begin on a cache line, padded to whole `LANES`. Training keeps the padding 0."""
    width = -(-dimensions // LANES) * LANES
    memory = np.zeros(count * width + _FLOATS_PER_LINE, np.float32)
    skip = -memory.ctypes.data % CACHE_LINE_BYTES // memory.itemsize
    return memory[skip : skip + count * width].reshape(count, width)


@njit(inline="always")
def _sigmoid(score: np.float32) -> np.float32:
    # Written so that NaN, from a run that diverges, still lands inside the table.
    score = score if score > -_SCORE_LIMIT else -_SCORE_LIMIT
    score = score if score < _SCORE_LIMIT else _SCORE_LIMIT
    return _SIGMOID[np.uint32((score + _SCORE_LIMIT) * _STEPS_PER_UNIT + np.float32(0.5))]


@njit(inline="always")
def _prefetch_row(array: np.ndarray, row: int) -> None:
    for line in range(array.shape[1] // _FLOATS_PER_LINE):
        prefetch(array, row, line * _FLOATS_PER_LINE)


# Without Numba's runtime (_nrt) the inlined helpers count no references, which threads would fight over.
@njit(_nrt=False)
def _ascend(
    vertices: np.ndarray,
    contexts: np.ndarray,
    pairs: np.ndarray,
    negatives: np.ndarray,
    sharing: int,
    rate: np.float32,
    steps: np.ndarray,
) -> None:
    """One update for each pair. A row of `negatives` serves `sharing` pairs, staying in cache meanwhile."""
    parts = vertices.shape[1] // LANES
    for group in range(len(negatives)):
        for k in range(negatives.shape[1]):
            _prefetch_row(contexts, negatives[min(group + 1, len(negatives) - 1), k])
        for i in range(group * sharing, min((group + 1) * sharing, len(pairs))):
            ahead = min(i + _AHEAD, len(pairs) - 1)
            _prefetch_row(vertices, pairs[ahead, 0])
            _prefetch_row(contexts, pairs[ahead, 1])
            source, target = pairs[i, 0], pairs[i, 1]

            for k in range(len(steps)):
                other = negatives[group, k - 1] if k else target
                products = repeat(0)
                for part in range(parts):
                    at = part * LANES
                    products = multiply_add(load(vertices, source, at), load(contexts, other, at), products)
                steps[k] = rate * (np.float32(k == 0) - _sigmoid(total(products)))

            for part in range(parts):
                at = part * LANES
                vertex = updated = load(vertices, source, at)
                for k in range(len(steps)):
                    other = negatives[group, k - 1] if k else target
                    step, context = repeat(steps[k]), load(contexts, other, at)
                    updated = multiply_add(step, context, updated)
                    store(contexts, other, at, multiply_add(step, vertex, context))
                store(vertices, source, at, updated)


@njit(nogil=True, cache=True)
def train_samples(
    vertices: np.ndarray,
    contexts: np.ndarray,
    sampler: Sampler,
    samples: int,
    negatives: int,
    sharing: int,
    hops: int,
    first_rate: float,
    last_rate: float,
    counter: int,
) -> None:
    """Trains on `samples` pairs while the rate falls linearly. `counter` seeds the draws."""
    pairs = np.empty((BLOCK, 2), np.int32)
    groups = -(-BLOCK // sharing)
    drawn = np.empty(groups * negatives, np.int32)
    steps = np.empty(1 + negatives, np.float32)
    for done in range(0, samples, BLOCK):
        block = pairs[: samples - done]
        counter = draw_pairs(sampler, hops, counter, block)
        counter = draw_negatives(sampler, counter, drawn)
        rate = np.float32(first_rate + (last_rate - first_rate) * done / samples)
        _ascend(vertices, contexts, block, drawn.reshape(groups, negatives), sharing, rate, steps)
